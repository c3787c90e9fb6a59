"""The journal's SQLite file: its tables, how it is opened, and how format 1 becomes format 2."""

import errno
import os
import shutil
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from companion.errors import Refusal
from companion.storage.disk import sync
from companion.storage.entries import FORMAT, UNREADABLE

# `games` repeats what its last entry says, so that a list of games reads no entries. Its `last_seq` orders
# that list, and is null while a restore is still adding the game, which hides it.
# `place` counts within a game, which shows a gap when entries are saved from a damaged file.
_FORMAT_1 = (
    """CREATE TABLE games (
        id INTEGER PRIMARY KEY, secret TEXT NOT NULL UNIQUE, game TEXT NOT NULL, players TEXT NOT NULL,
        started TEXT NOT NULL, status TEXT, over INTEGER, last_seq INTEGER, header TEXT NOT NULL
    )""",
    "CREATE INDEX games_by_recency ON games (last_seq)",
    """CREATE TABLE entries (
        seq INTEGER PRIMARY KEY AUTOINCREMENT, game_id INTEGER NOT NULL REFERENCES games,
        place INTEGER NOT NULL, body TEXT NOT NULL, UNIQUE (game_id, place)
    )""",
)
# Format 2 only adds tables, so a file of format 1 that cannot be written is read with temporary ones.
_FORMAT_2 = (
    "head (seq INTEGER NOT NULL, game_id INTEGER, stamp TEXT NOT NULL, restore TEXT NOT NULL)",
    "doubts (game_id INTEGER PRIMARY KEY, body TEXT NOT NULL)",
    "changes (position INTEGER PRIMARY KEY, game_id INTEGER NOT NULL, body TEXT NOT NULL)",
    "deleted (mark TEXT PRIMARY KEY, game_id INTEGER)",
    "spellings (old TEXT PRIMARY KEY, new TEXT NOT NULL)",
)
_FIRST_HEAD = "INSERT INTO head SELECT coalesce(max(last_seq), 0), id, '', '' FROM games"
_ROOM_FOR_MOVES = 1_000_000
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)


def is_damage(error: Exception) -> bool:
    if isinstance(error, sqlite3.Error):
        return getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF in _DAMAGE
    return isinstance(error, UNREADABLE)


def log_of(path: Path) -> Path:
    return path.with_name(f"{path.name}-wal")


def files_of(path: Path) -> tuple[Path, ...]:
    """A database and the two files that SQLite keeps beside it, in the order in which they may be removed."""
    return path.with_name(f"{path.name}-shm"), log_of(path), path


def remove(path: Path) -> None:
    for file in files_of(path):
        file.unlink(missing_ok=True)


def format_of(db: sqlite3.Connection) -> int:
    """0 for a file with no tables yet."""
    (version,) = db.execute("PRAGMA user_version").fetchone()
    if version > FORMAT:
        raise Refusal("newer_format")
    return int(version)


def add_tables(db: sqlite3.Connection, *, temporary: bool = False) -> None:
    """Gives an empty file, or one of format 1, the tables that it lacks."""
    if format_of(db) == 0:
        for statement in _FORMAT_1:
            db.execute(statement)
    for table in _FORMAT_2:
        db.execute(f"CREATE {'TEMP' if temporary else ''} TABLE {table}")
    db.execute(_FIRST_HEAD)
    if not temporary:
        db.execute(f"PRAGMA user_version = {FORMAT}")


def open_for_writing(path: Path, *, synced: bool = True) -> sqlite3.Connection:
    """A new file gets its tables. One of format 1 is left for `migration.upgrade`."""
    db = sqlite3.connect(path, timeout=2, isolation_level=None, check_same_thread=False)
    try:
        found = format_of(db)
        # With NORMAL, a power cut can take back a committed move.
        db.execute(f"PRAGMA synchronous = {'FULL' if synced else 'NORMAL'}")
        db.execute("PRAGMA journal_mode = WAL")
        db.execute("PRAGMA secure_delete = ON")  # a deleted game's names do not linger in free pages
        with db:
            db.execute("BEGIN IMMEDIATE")
            if found == 0:
                add_tables(db)
            # SQLite opens a read-only file without a word, and would stay so after the disk came back.
            db.execute("UPDATE games SET id = id WHERE 0")
    except BaseException:
        db.close()
        raise
    return db


def open_read_only(path: Path) -> sqlite3.Connection:
    """Needs no room on the disk and no right to write. A missing or empty file reads as having no games."""
    if path.is_file() and path.stat().st_size:
        try:
            db = _reader(path, "mode=ro")
        except sqlite3.OperationalError:  # the usual way needs a shared-memory file, and room for it
            unshared = f"mode=ro&vfs={'win32' if os.name == 'nt' else 'unix'}-none"
            db = _reader(path, unshared if log_of(path).is_file() else "immutable=1")
        if format_of(db):
            return db
        db.close()
    db = sqlite3.connect(":memory:", isolation_level=None)
    add_tables(db)
    return db


def _reader(path: Path, flags: str) -> sqlite3.Connection:
    db = sqlite3.connect(f"{path.resolve().as_uri()}?{flags}", uri=True, isolation_level=None)
    try:
        if "vfs" in flags:
            db.execute("PRAGMA locking_mode = EXCLUSIVE")  # which keeps the log's index in this process
        # Lets a file that was cut short be read as far as it goes.
        db.execute("PRAGMA writable_schema = ON")
        db.execute("PRAGMA temp_store = MEMORY")
        if format_of(db) == 1:
            add_tables(db, temporary=True)
    except BaseException:
        db.close()
        raise
    return db


def copy_beside(db: sqlite3.Connection, path: Path) -> Path:
    """Copies a database to a synced file that is ready to be renamed to `path`, and returns that."""
    partial = path.with_name(f"{path.name}.part")
    try:
        remove(partial)
        (size,) = db.execute(
            "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
        ).fetchone()
        if shutil.disk_usage(path.parent).free < size + _ROOM_FOR_MOVES:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        with closing(sqlite3.connect(partial)) as copy:
            db.backup(copy)
        sync(partial)
    except BaseException:
        with suppress(OSError):
            remove(partial)
        raise
    return partial
