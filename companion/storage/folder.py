"""Opens a data folder for the one program that may write games into it."""

from contextlib import suppress
from pathlib import Path

from companion.storage.journal import FILE_NAME, Journal
from companion.storage.lock import FolderLock
from companion.storage.shelves import open_shelves
from companion.table.table import Table


def open_table(data: Path) -> Table:
    """Raises `Refusal` if another program has the folder, or its games are of a newer format."""
    lock = FolderLock(data)
    with suppress(OSError):  # a folder that cannot be made yet is locked before its first write
        data.mkdir(parents=True, exist_ok=True)
        lock.take()
    journal = Journal(data / FILE_NAME, lock)
    try:
        return Table(journal, open_shelves(data))
    except BaseException:
        journal.release()
        raise
