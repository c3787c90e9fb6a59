"""The owner's care of what is stored: backups, and the bin."""

from dataclasses import dataclass, field
from typing import IO

from companion.access.rights import Actor, Right
from companion.actions.dispatch import Action
from companion.station import Station
from companion.storage.backup import backup_name, make_backup
from companion.storage.bin import empty_bins
from companion.storage.restore import Restored, restore_backup
from companion.storage.shelves import Archive


@dataclass(frozen=True)
class MakeBackup(Action[tuple[str, IO[bytes]]]):
    """Gives a name for the file, and the file."""

    right = Right.OWNER
    slow = True

    def run(self, station: Station, actor: Actor) -> tuple[str, IO[bytes]]:
        packed = make_backup(station.data, station.table.journal, station.preferences)
        return backup_name(station.party.table_name), packed


@dataclass(frozen=True)
class RestoreBackup(Action[Restored]):
    right = Right.OWNER
    slow = True
    packed: IO[bytes] = field(repr=False)

    def run(self, station: Station, actor: Actor) -> Restored:
        return restore_backup(station.data, station.table, station.preferences, self.packed)


@dataclass(frozen=True)
class EmptyBin(Action[None]):
    """Removes the decks and boards that were replaced or removed, for good. Every stored game keeps its photo."""

    right = Right.OWNER
    slow = True

    def run(self, station: Station, actor: Actor) -> None:
        empty_bins(station.data)
        for option, shelf in station.table.shelves.items():
            if isinstance(shelf, Archive):
                shelf.forget_unused(station.table.journal.documents(option))
