"""Games as rows of the journal's tables. The caller holds the connection and the transaction."""

import hashlib
import json
import secrets
import sqlite3
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from companion.errors import Refusal
from companion.storage.entries import Entry, Header, StoredGame, status_json
from companion.storage.textfiles import parse_json
from companion.table.questions import Doubts

TAPES_KEPT = 5
"""Only this many games, those watched last, keep their tapes."""
TAPE_BYTES = 8_000_000
"""Of all tapes together. The oldest changes make room."""


class Head(NamedTuple):
    """Where the table stands."""

    seq: int
    game_id: int | None
    """The game on the table."""
    stamp: str
    """New with every write, so two files with the same head have had the same writes."""


def dump(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def new_stamp() -> str:
    return secrets.token_hex(8)


def mark_of(secret: bytes) -> str:
    """What is kept of a deleted game, so that it is known again."""
    return hashlib.sha256(secret).hexdigest()[:32]


def is_deleted(db: sqlite3.Connection, secret: bytes) -> bool:
    return bool(db.execute("SELECT 1 FROM deleted WHERE mark = ?", (mark_of(secret),)).fetchone())


def head(db: sqlite3.Connection) -> Head:
    return Head(*db.execute("SELECT seq, game_id, stamp FROM head").fetchone())


def exists(db: sqlite3.Connection, game_id: int) -> bool:
    query = "SELECT 1 FROM games WHERE id = ? AND last_seq IS NOT NULL"
    return bool(db.execute(query, (game_id,)).fetchone())


def put_on_table(db: sqlite3.Connection, game_id: int | None) -> int:
    """Returns the new sequence number. None empties the table."""
    db.execute("UPDATE head SET seq = seq + 1, game_id = ?", (game_id,))
    db.execute("UPDATE games SET last_seq = (SELECT seq FROM head) WHERE id = ?", (game_id,))
    return head(db).seq


def insert(db: sqlite3.Connection, game: StoredGame, wanted_id: int | None = None) -> int:
    """Adds a game, hidden until it has a `last_seq`. It gets an id that no other game has ever had here."""
    taken, highest = db.execute(
        "SELECT EXISTS (SELECT 1 FROM games WHERE id = :id) OR EXISTS (SELECT 1 FROM deleted WHERE game_id = :id),"
        " max((SELECT coalesce(max(id), 0) FROM games), (SELECT coalesce(max(game_id), 0) FROM deleted))",
        {"id": wanted_id},
    ).fetchone()
    game_id: int = highest + 1 if wanted_id is None or taken else wanted_id
    header = game.header
    db.execute(
        "INSERT INTO games (id, secret, game, players, started, header) VALUES (?, ?, ?, '[]', ?, ?)",
        (game_id, header.secret.hex(), header.lineup.game, header.started, dump(header.as_json())),
    )
    append(db, game_id, game.entries)
    if game.doubts != Doubts():
        set_doubts(db, game_id, game.doubts)
    return game_id


def append(db: sqlite3.Connection, game_id: int, entries: Sequence[Entry]) -> None:
    (last,) = db.execute(
        "SELECT coalesce(max(place), 0) FROM entries WHERE game_id = ?", (game_id,)
    ).fetchone()
    db.executemany(
        "INSERT INTO entries (game_id, place, body) VALUES (?, ?, ?)",
        ((game_id, place, dump(entry.as_json())) for place, entry in enumerate(entries, last + 1)),
    )
    status, names = entries[-1].status, entries[-1].names
    db.execute(
        "UPDATE games SET status = ?, over = ?, players = coalesce(?, json_extract(header, '$.players'))"
        " WHERE id = ?",
        (dump(status_json(status)), status.over, dump(names) if names else None, game_id),
    )


def set_doubts(db: sqlite3.Connection, game_id: int, doubts: Doubts) -> None:
    db.execute("REPLACE INTO doubts VALUES (?, ?)", (game_id, dump(doubts.as_json())))


def set_started(db: sqlite3.Connection, game_id: int, started: str) -> None:
    db.execute(
        "UPDATE games SET started = :at, header = json_set(header, '$.started', :at) WHERE id = :id",
        {"at": started, "id": game_id},
    )


def extend_tape(db: sqlite3.Connection, game_id: int, changes: Sequence[Mapping[str, Any]]) -> None:
    """A change's `position` is the number of bytes ever taped up to its end, so trimming needs no sums."""
    latest = db.execute("SELECT position, game_id FROM changes ORDER BY position DESC LIMIT 1").fetchone()
    position, last_taped = latest or (0, None)
    for body in map(dump, changes):
        position += len(body.encode())
        db.execute("INSERT INTO changes VALUES (?, ?, ?)", (position, game_id, body))
    db.execute("DELETE FROM changes WHERE position <= ?", (position - TAPE_BYTES,))
    if changes and last_taped != game_id:
        db.execute(
            "DELETE FROM changes WHERE game_id NOT IN"
            " (SELECT game_id FROM changes GROUP BY game_id ORDER BY max(position) DESC LIMIT ?)",
            (TAPES_KEPT,),
        )


def erase(db: sqlite3.Connection, game_id: int) -> None:
    for table in ("entries", "doubts", "changes"):
        db.execute(f"DELETE FROM {table} WHERE game_id = ?", (game_id,))
    db.execute("DELETE FROM games WHERE id = ?", (game_id,))


def header(db: sqlite3.Connection, game_id: int) -> Header:
    row = db.execute(
        "SELECT header FROM games WHERE id = ? AND last_seq IS NOT NULL", (max(0, min(game_id, 2**62)),)
    ).fetchone()
    if row is None:
        raise Refusal("no_such_game", number=game_id)
    return Header.from_json(parse_json(row[0]))


def load(db: sqlite3.Connection, game_id: int) -> StoredGame:
    found = header(db, game_id)
    bodies = db.execute("SELECT body FROM entries WHERE game_id = ? ORDER BY place", (game_id,))
    game = StoredGame(found, tuple(Entry.from_json(json.loads(body)) for (body,) in bodies)).checked()
    for (body,) in db.execute("SELECT body FROM doubts WHERE game_id = ?", (game_id,)):
        game = replace(game, doubts=Doubts.from_json(json.loads(body)))
    return game
