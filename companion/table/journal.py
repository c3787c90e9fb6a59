"""The SQLite file that every game lives in. Each write is one transaction, synced before it returns."""

import json
import sqlite3
import threading
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from companion.games.base import Refusal, Status
from companion.table.entries import FORMAT, Entry, Header, StoredGame, status_from_json

FILE_NAME = "games.sqlite3"

# `games` repeats what its last entry says, so that a list of games reads no entries.
# `place` counts within a game, which shows a gap when entries are saved from a damaged file.
_SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE games (
    id INTEGER PRIMARY KEY, secret TEXT NOT NULL UNIQUE, game TEXT NOT NULL, players TEXT NOT NULL,
    started TEXT NOT NULL, status TEXT, over INTEGER, last_seq INTEGER, header TEXT NOT NULL
);
CREATE INDEX games_by_recency ON games (last_seq);
CREATE TABLE entries (
    seq INTEGER PRIMARY KEY AUTOINCREMENT, game_id INTEGER NOT NULL REFERENCES games,
    place INTEGER NOT NULL, body TEXT NOT NULL, UNIQUE (game_id, place)
);
PRAGMA user_version = {FORMAT};
COMMIT;
"""
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)
UNREADABLE = (KeyError, TypeError, ValueError, AttributeError)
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
        self._lock = threading.RLock()
        self._open: sqlite3.Connection | None = None

    def close(self) -> None:
        """The next use opens the file again."""
        with self._lock:
            if self._open:
                with suppress(sqlite3.Error):
                    self._open.close()
            self._open = None

    def create(self, header: Header, entries: Sequence[Entry]) -> tuple[int, int]:
        """Returns the game's id and the new sequence number."""
        lineup = header.lineup
        with self._writing() as db:
            game_id = db.execute(
                "INSERT INTO games (secret, game, players, started, header) VALUES (?, ?, ?, ?, ?) RETURNING id",
                (
                    header.secret.hex(),
                    lineup.game,
                    _dump(lineup.names),
                    header.started,
                    _dump(header.as_json()),
                ),
            ).fetchall()[0][0]
            return game_id, self._add(db, game_id, entries)

    def append(self, game_id: int, entries: Sequence[Entry]) -> int:
        """Returns the new sequence number."""
        with self._writing() as db:
            return self._add(db, game_id, entries)

    def skip_to(self, seq: int) -> None:
        """Makes later sequence numbers greater than `seq`."""
        with self._writing() as db:
            db.execute("UPDATE sqlite_sequence SET seq = max(seq, ?) WHERE name = 'entries'", (seq,))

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
            return StoredGame.from_json(
                json.loads(row[0]) | {"entries": [json.loads(body) for (body,) in bodies]}
            )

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

    def _add(self, db: sqlite3.Connection, game_id: int, entries: Sequence[Entry]) -> int:
        (last,) = db.execute(
            "SELECT coalesce(max(place), 0) FROM entries WHERE game_id = ?", (game_id,)
        ).fetchone()
        db.executemany(
            "INSERT INTO entries (game_id, place, body) VALUES (?, ?, ?)",
            [(game_id, place, _dump(entry.as_json())) for place, entry in enumerate(entries, last + 1)],
        )
        seq: int = db.execute("SELECT max(seq) FROM entries").fetchone()[0]
        status = entries[-1].status
        db.execute(
            "UPDATE games SET status = ?, over = ?, last_seq = ? WHERE id = ?",
            (_dump(asdict(status)), status.over, seq, game_id),
        )
        return seq

    @contextmanager
    def _writing(self) -> Iterator[sqlite3.Connection]:
        with self._using() as db, db:
            db.execute("BEGIN IMMEDIATE")
            yield db

    @contextmanager
    def _using(self) -> Iterator[sqlite3.Connection]:
        with self._lock:
            try:
                self._open = self._open or self._connect()
                yield self._open
            except (sqlite3.Error, *UNREADABLE) as error:
                # A fresh connection is what notices that the disk has come back.
                self.close()
                if _is_damage(error):
                    raise Damaged(error) from error
                raise Refusal("storage_failed", cause=str(error)) from error

    def _connect(self) -> sqlite3.Connection:
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            return _prepared(sqlite3.connect(self.path, 2, isolation_level=None, check_same_thread=False))
        except (OSError, sqlite3.Error) as error:
            if _is_damage(error):
                raise
        return self._connect_read_only()

    def _connect_read_only(self) -> sqlite3.Connection:
        """On a full or read-only disk the games can still be looked at, and each write says why it failed."""
        if not self.path.is_file() or not self.path.stat().st_size:
            db = _prepared(sqlite3.connect(":memory:", isolation_level=None, check_same_thread=False))
            db.execute("PRAGMA query_only = ON")
            return db
        log = self.path.with_name(self.path.name + "-wal")
        # `immutable` needs no shared-memory file but ignores the log, so it is only for when there is none.
        flags = "mode=ro" if log.is_file() and log.stat().st_size else "immutable=1"
        uri = f"{self.path.resolve().as_uri()}?{flags}"
        return sqlite3.connect(uri, uri=True, isolation_level=None, check_same_thread=False)


def _is_damage(error: Exception) -> bool:
    if isinstance(error, sqlite3.Error):
        return getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF in _DAMAGE
    return isinstance(error, UNREADABLE)


def _prepared(db: sqlite3.Connection) -> sqlite3.Connection:
    try:
        (version,) = db.execute("PRAGMA user_version").fetchone()
        if version > FORMAT:
            raise Refusal("newer_format")
        db.execute("PRAGMA journal_mode = WAL")
        db.execute("PRAGMA synchronous = FULL")  # with NORMAL, a power cut can take back a committed move
        if version == 0:
            db.executescript(_SCHEMA)
    except BaseException:
        with closing(db):
            raise
    return db
