"""Taking a backup away, and putting one back."""

from dataclasses import dataclass, field

from companion.access.rights import Actor, Right
from companion.actions.dispatch import Action
from companion.station import Station
from companion.storage.backup import backup_name, make_backup
from companion.storage.restore import Restored, restore_backup


@dataclass(frozen=True)
class MakeBackup(Action[tuple[str, bytes]]):
    """Gives a name for the file, and its content."""

    right = Right.OWNER
    slow = True

    def run(self, station: Station, actor: Actor) -> tuple[str, bytes]:
        packed = make_backup(station.data, station.table.journal, station.preferences)
        return backup_name(station.party.table_name), packed


@dataclass(frozen=True)
class RestoreBackup(Action[Restored]):
    right = Right.OWNER
    slow = True
    packed: bytes = field(repr=False)

    def run(self, station: Station, actor: Actor) -> Restored:
        return restore_backup(station.data, station.table, station.preferences, self.packed)
