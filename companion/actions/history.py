"""The owner's changes to History."""

from dataclasses import dataclass

from companion.access.rights import Actor, Right
from companion.actions.dispatch import Action
from companion.station import Station
from companion.table.table import Snapshot


@dataclass(frozen=True)
class DeleteGame(Action[Snapshot]):
    right = Right.OWNER
    game_id: int

    def run(self, station: Station, actor: Actor) -> Snapshot:
        return station.table.delete(self.game_id)


@dataclass(frozen=True)
class MergeNames(Action[None]):
    """Has History count the spelling `old` as the person `new`."""

    right = Right.OWNER
    old: str
    new: str

    def run(self, station: Station, actor: Actor) -> None:
        station.table.merge_names(self.old, self.new)


@dataclass(frozen=True)
class SeparateName(Action[None]):
    right = Right.OWNER
    old: str

    def run(self, station: Station, actor: Actor) -> None:
        station.table.separate_name(self.old)
