"""A second copy of the journal, from which a damaged one is rebuilt."""

import sqlite3
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path

from companion.errors import Refusal
from companion.storage import database, rows
from companion.storage.entries import FORMAT

_FAILURES = (sqlite3.Error, OSError, Refusal, TypeError)


def last_seq(path: Path) -> int:
    """0 for a file that is missing, empty or unreadable."""
    with suppress(*_FAILURES), closing(database.open_read_only(path)) as db:
        return rows.head(db).seq
    return 0


class Spare:
    """Repeats each write of the journal, so that damage to either file loses nothing.

    It never fails a move. Once it has missed a write it stays as it was, until a new copy takes its place.
    """

    def __init__(self, journal: Path) -> None:
        self.path = journal.with_suffix(".spare")
        self._db: sqlite3.Connection | None = None

    @property
    def current(self) -> bool:
        return self._db is not None

    def follow(self, head: rows.Head) -> None:
        """Takes up the journal's writes, if it has had all of them up to `head`."""
        self.close()
        if head.seq and not self.path.is_file():
            return
        with suppress(*_FAILURES):
            # Not synced: after a power cut it may be behind, but the journal is not.
            self._db = database.open_for_writing(self.path, synced=False)
        with suppress(*_FAILURES):
            if self._db and database.format_of(self._db) == FORMAT and rows.head(self._db) == head:
                return
        self.close()

    def repeat(self, write: Callable[[sqlite3.Connection], object]) -> None:
        if self._db:
            try:
                write(self._db)
            except _FAILURES:
                self.close()

    def flush(self) -> None:
        """Makes sure that no power cut leaves it as it was before. One that is behind is removed."""
        self.repeat(lambda db: db.execute("PRAGMA wal_checkpoint(TRUNCATE)"))
        if not self.current:
            with suppress(OSError):
                database.remove(self.path)

    def replace_with(self, copy: Path) -> None:
        self.close()
        for old in database.files_of(self.path)[:-1]:
            old.unlink(missing_ok=True)
        copy.replace(self.path)

    def close(self) -> None:
        if self._db:
            with suppress(sqlite3.Error):
                self._db.close()
        self._db = None
