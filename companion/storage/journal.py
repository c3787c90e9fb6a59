"""The SQLite file that every game lives in. Each write is one transaction, synced before it returns."""

import json
import os
import sqlite3
import threading
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

from companion.errors import Refusal
from companion.games.base import Status
from companion.storage.carving import PAGE, log_of
from companion.storage.entries import FORMAT, Entry, Header, StoredGame, status_from_json
from companion.table.questions import Doubts

FILE_NAME = "games.sqlite3"

# `games` repeats what its last entry says, so that a list of games reads no entries.
# `place` counts within a game, which shows a gap when entries are saved from a damaged file.
_FORMAT_1 = """
CREATE TABLE games (
    id INTEGER PRIMARY KEY, secret TEXT NOT NULL UNIQUE, game TEXT NOT NULL, players TEXT NOT NULL,
    started TEXT NOT NULL, status TEXT, over INTEGER, last_seq INTEGER, header TEXT NOT NULL
);
CREATE INDEX games_by_recency ON games (last_seq);
CREATE TABLE entries (
    seq INTEGER PRIMARY KEY AUTOINCREMENT, game_id INTEGER NOT NULL REFERENCES games,
    place INTEGER NOT NULL, body TEXT NOT NULL, UNIQUE (game_id, place)
);
"""
# `changes` is each game's tape: what its watcher was told, in order.
_FORMAT_2 = """
CREATE TABLE doubts (game_id INTEGER PRIMARY KEY REFERENCES games, body TEXT NOT NULL);
CREATE TABLE changes (id INTEGER PRIMARY KEY, game_id INTEGER NOT NULL REFERENCES games, body TEXT NOT NULL);
CREATE INDEX changes_by_game ON changes (game_id);
"""
_UPGRADES = (_FORMAT_1, _FORMAT_2)
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)
UNREADABLE = (KeyError, TypeError, ValueError, AttributeError, OverflowError, RecursionError)
"""What parsing raises when stored JSON is not what was written."""


class Damaged(Refusal):
    def __init__(self, cause: object) -> None:
        super().__init__("storage_failed", cause=str(cause))


@dataclass(frozen=True)
class Summary:
    id: int
    game: str
    names: tuple[str, ...]
    started: str
    status: Status


def _dump(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


class Journal:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.damaged = False
        """Set when a read or a write has met damage, until the file is rebuilt."""
        self._lock = threading.RLock()
        self._open: sqlite3.Connection | None = None

    def close(self) -> None:
        """The next use opens the file again."""
        with self._lock:
            if self._open:
                with suppress(sqlite3.Error):
                    self._open.close()
            self._open = None

    @contextmanager
    def held(self) -> Iterator[None]:
        """Keeps the file closed, and every other thread waiting."""
        with self._lock:
            self.close()
            yield

    def create(self, header: Header, entries: Sequence[Entry]) -> tuple[int, int]:
        """Returns the game's id and the new sequence number."""
        with self._writing() as db:
            game_id = _insert(db, header)
            return game_id, _add(db, game_id, entries)

    def append(self, game_id: int, entries: Sequence[Entry]) -> int:
        """Returns the new sequence number."""
        with self._writing() as db:
            return _add(db, game_id, entries)

    def revise(
        self, game_id: int, entries: Sequence[Entry], doubts: Doubts, changes: Sequence[Mapping[str, Any]]
    ) -> int | None:
        """Stores all of it or none. Returns the new sequence number, if there are entries."""
        with self._writing() as db:
            db.execute("REPLACE INTO doubts VALUES (?, ?)", (game_id, _dump(doubts.as_json())))
            db.executemany(
                "INSERT INTO changes (game_id, body) VALUES (?, ?)",
                [(game_id, _dump(one)) for one in changes],
            )
            return _add(db, game_id, entries) if entries else None

    def tape(self, game_id: int) -> list[dict[str, Any]]:
        with self._using() as db:
            rows = db.execute("SELECT body FROM changes WHERE game_id = ? ORDER BY id", (game_id,))
            return [json.loads(body) for (body,) in rows]

    def fill(self, games: Iterable[tuple[int, StoredGame]], after_seq: int) -> None:
        """Writes games under the ids given into an empty journal, numbering their entries from `after_seq`."""
        with self._writing() as db:
            db.execute("INSERT INTO sqlite_sequence VALUES ('entries', ?)", (after_seq,))
            for game_id, game in games:
                _add(db, _insert(db, game.header, game_id), game.entries)

    def latest(self) -> tuple[int, int] | None:
        """The id of the game on the table, and the last sequence number."""
        with self._using() as db:
            row = db.execute("SELECT game_id, seq FROM entries ORDER BY seq DESC LIMIT 1").fetchone()
        return (row[0], row[1]) if row else None

    def find(self, secret: bytes) -> int | None:
        with self._using() as db:
            row = db.execute("SELECT id FROM games WHERE secret = ?", (secret.hex(),)).fetchone()
        return int(row[0]) if row else None

    def load(self, game_id: int) -> StoredGame:
        with self._using() as db:
            row = db.execute("SELECT header FROM games WHERE id = ?", (min(game_id, 2**62),)).fetchone()
            if row is None:
                raise Refusal("no_such_game", number=game_id)
            bodies = db.execute("SELECT body FROM entries WHERE game_id = ? ORDER BY place", (game_id,))
            stored = StoredGame.from_json(
                json.loads(row[0]) | {"entries": [json.loads(body) for (body,) in bodies]}
            )
            if _version(db) >= 2:  # a read-only disk cannot be upgraded
                for (body,) in db.execute("SELECT body FROM doubts WHERE game_id = ?", (game_id,)):
                    stored = replace(stored, doubts=Doubts.from_json(json.loads(body)))
            return stored

    def summaries(self, limit: int = -1, offset: int = 0, *, over: bool | None = None) -> list[Summary]:
        """Games, the last played first."""
        with self._using() as db:
            rows = db.execute(
                "SELECT id, game, players, started, status FROM games WHERE :over IS NULL OR over = :over"
                " ORDER BY last_seq DESC LIMIT :limit OFFSET :offset",
                {"over": over, "limit": limit, "offset": offset},
            )
            return [
                Summary(
                    game_id, game, tuple(json.loads(names)), started, status_from_json(json.loads(status))
                )
                for game_id, game, names, started, status in rows
            ]

    @contextmanager
    def _writing(self) -> Iterator[sqlite3.Connection]:
        with self._using(writing=True) as db, db:
            db.execute("BEGIN IMMEDIATE")
            yield db

    @contextmanager
    def _using(self, *, writing: bool = False) -> Iterator[sqlite3.Connection]:
        with self._lock:
            try:
                try:
                    self._open = self._open or _open_for_writing(self.path)
                except (OSError, sqlite3.Error) as error:
                    if writing or is_damage(error):
                        raise
                if self._open:
                    yield self._open
                else:  # on a full or read-only disk the games can still be looked at
                    with closing(open_read_only(self.path)) as db:
                        yield db
            except (OSError, sqlite3.Error, *UNREADABLE) as error:
                self.close()  # a fresh connection is what notices that the disk has come back
                if is_damage(error) and not (writing and isinstance(error, UNREADABLE)):
                    self.damaged = True
                    raise Damaged(error) from error
                raise Refusal("storage_failed", cause=getattr(error, "strerror", "") or str(error)) from error


def _insert(db: sqlite3.Connection, header: Header, game_id: int | None = None) -> int:
    lineup = header.lineup
    (made,) = db.execute(
        "INSERT INTO games (id, secret, game, players, started, header) VALUES (?, ?, ?, ?, ?, ?) RETURNING id",
        (
            game_id,
            header.secret.hex(),
            lineup.game,
            _dump(lineup.names),
            header.started,
            _dump(header.as_json()),
        ),
    ).fetchall()
    return int(made[0])


def _add(db: sqlite3.Connection, game_id: int, entries: Sequence[Entry]) -> int:
    (last,) = db.execute(
        "SELECT coalesce(max(place), 0) FROM entries WHERE game_id = ?", (game_id,)
    ).fetchone()
    db.executemany(
        "INSERT INTO entries (game_id, place, body) VALUES (?, ?, ?)",
        [(game_id, place, _dump(entry.as_json())) for place, entry in enumerate(entries, last + 1)],
    )
    seq: int = db.execute("SELECT max(seq) FROM entries").fetchone()[0]
    status, names = entries[-1].status, entries[-1].names
    db.execute(
        "UPDATE games SET status = ?, over = ?, last_seq = ?,"
        " players = coalesce(?, json_extract(header, '$.players')) WHERE id = ?",
        (_dump(asdict(status)), status.over, seq, _dump(names) if names else None, game_id),
    )
    return seq


def is_damage(error: Exception) -> bool:
    if isinstance(error, sqlite3.Error):
        return getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF in _DAMAGE
    return isinstance(error, UNREADABLE)


def open_read_only(path: Path) -> sqlite3.Connection:
    """Needs no room on the disk and no right to write. A missing or empty file reads as having no games."""
    if path.is_file() and path.stat().st_size:
        for flags in _ways_to_read(path):
            db = sqlite3.connect(f"{path.resolve().as_uri()}?{flags}", uri=True, isolation_level=None)
            try:
                if "vfs" in flags:
                    db.execute("PRAGMA locking_mode = EXCLUSIVE")
                if _version(db):
                    return db
                failure = None
            except (sqlite3.Error, Refusal) as error:
                failure = error
            db.close()
            if not isinstance(failure, sqlite3.OperationalError):
                break
        if failure:
            raise failure
    db = sqlite3.connect(":memory:", isolation_level=None)
    _upgrade(db, 0)
    return db


def _upgrade(db: sqlite3.Connection, version: int) -> None:
    db.executescript(
        f"BEGIN IMMEDIATE; {''.join(_UPGRADES[version:])} PRAGMA user_version = {FORMAT}; COMMIT"
    )


def _ways_to_read(path: Path) -> list[str]:
    """The usual way needs a shared-memory file. Without it, the log's index is kept in this process."""
    if not log_of(path).is_file():
        return ["mode=ro", "immutable=1"]
    return ["mode=ro", f"mode=ro&vfs={'win32' if os.name == 'nt' else 'unix'}-none"]


def _version(db: sqlite3.Connection) -> int:
    (version,) = db.execute("PRAGMA user_version").fetchone()
    if version > FORMAT:
        raise Refusal("newer_format")
    return int(version)


def _open_for_writing(path: Path) -> sqlite3.Connection:
    path.parent.mkdir(parents=True, exist_ok=True)
    db = sqlite3.connect(path, 2, isolation_level=None, check_same_thread=False)
    try:
        version = _version(db)
        db.execute(f"PRAGMA page_size = {PAGE}")
        db.execute("PRAGMA journal_mode = WAL")
        db.execute("PRAGMA synchronous = FULL")  # with NORMAL, a power cut can take back a committed move
        if version < FORMAT:
            _upgrade(db, version)
        # SQLite opens a read-only file without a word, and would stay so after the disk came back.
        db.executescript("BEGIN IMMEDIATE; UPDATE games SET id = id WHERE 0; ROLLBACK")
    except BaseException:
        with closing(db):
            raise
    return db
