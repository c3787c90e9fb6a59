"""Opens a data folder for the one program that may write games into it."""

import logging
from contextlib import suppress
from pathlib import Path

from companion.errors import Refusal
from companion.storage.journal import FILE_NAME, Journal
from companion.storage.lock import FolderLock
from companion.storage.preferences import Preferences
from companion.storage.shelves import Collection, open_shelves
from companion.storage.staging import claim_files, settle_restores
from companion.table.table import Table

log = logging.getLogger(__name__)


def open_table(data: Path) -> Table:
    """Raises `Refusal` if another program has the folder, or its games are of a newer format."""
    lock = FolderLock(data)
    with suppress(OSError):  # a folder that cannot be made yet is locked before its first write
        data.mkdir(parents=True, exist_ok=True)
        lock.take()
    journal = Journal(data / FILE_NAME, lock)
    shelves = open_shelves(data)
    try:
        table = Table(journal, shelves)
    except BaseException:
        journal.release()
        raise
    try:
        settle_restores(data, journal, Preferences(data))
        claim_files(data, (shelf.folder for shelf in shelves.values() if isinstance(shelf, Collection)))
    except (Refusal, OSError) as error:
        log.warning("What a restore left to do must wait for the next start: %r", error)
    return table
