"""Keeps a spare copy of the journal, and rebuilds the journal when it is damaged."""

import json
import shutil
import sqlite3
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing, suppress
from itertools import count
from pathlib import Path
from typing import Any

from companion.games.base import Refusal
from companion.table.entries import Entry, StoredGame
from companion.table.journal import UNREADABLE, Journal

_PARTS = ("", "-wal", "-shm")
_LOST_RUN = 2000
"""How many unreadable rows in a row are taken for the end of a table."""


def _spare(journal: Journal) -> Path:
    return journal.path.with_suffix(".spare")


def check_and_copy(journal: Journal) -> bool:
    """False if the file is damaged. A sound one becomes the spare. Slow, so not for the table's thread."""
    partial = _spare(journal).with_suffix(".part")
    try:
        with closing(sqlite3.connect(f"{journal.path.resolve().as_uri()}?mode=ro", uri=True)) as db:
            if db.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
                return False
            partial.unlink(missing_ok=True)
            db.execute("VACUUM INTO ?", (str(partial),))
        partial.replace(_spare(journal))
    except (sqlite3.OperationalError, OSError):
        with suppress(OSError):
            partial.unlink()
    except sqlite3.DatabaseError:
        return False
    return True


def rebuild(journal: Journal) -> Path:
    """Moves the damaged file into a new folder, which it returns, and saves what can be read."""
    journal.close()
    folder = next(path for n in count(1) if not (path := journal.path.with_name(f"damaged-{n}")).exists())
    # SQLite may write to a file that it opens, so the games are read from a copy.
    scratch = folder / "scratch"
    try:
        scratch.mkdir(parents=True)
        parts = [path for part in _PARTS if (path := Path(f"{journal.path}{part}")).exists()]
        for path in parts:
            shutil.copy(path, scratch)
        games, last_seq = _readable_games([_spare(journal), scratch / journal.path.name])
        for path in reversed(parts):
            path.rename(folder / path.name)
    except OSError as error:
        raise Refusal("storage_failed", cause=error.strerror) from error
    finally:
        shutil.rmtree(scratch, ignore_errors=True)
    for game in games:
        game_id, _ = journal.create(game.header, game.entries)
    if games:
        journal.skip_to(last_seq + _LOST_RUN)
        journal.append(game_id, [Entry("open", games[-1].entries[-1].status)])
    return folder


def _readable_games(paths: list[Path]) -> tuple[list[StoredGame], int]:
    """Each game up to its first lost entry, the last played last, and the highest sequence number."""
    headers: dict[str, dict[str, Any]] = {}
    bodies: dict[str, dict[int, dict[str, Any]]] = defaultdict(dict)
    latest: dict[str, int] = defaultdict(int)
    secrets: dict[int, str] = {}
    for path in filter(Path.is_file, paths):
        with closing(sqlite3.connect(path)) as db:
            for game_id, text in _rows(db, "games", "header"):
                with suppress(*UNREADABLE):
                    header = json.loads(text)
                    secrets[game_id] = header["secret"]
                    headers[header["secret"]] = header
            for seq, game_id, place, text in _rows(db, "entries", "game_id, place, body"):
                with suppress(*UNREADABLE):
                    body = json.loads(text)
                    Entry.from_json(body)
                    bodies[secrets[game_id]][place] = body
                    latest[secrets[game_id]] = max(latest[secrets[game_id]], seq)
    games = []
    for secret in sorted(headers, key=lambda secret: latest[secret]):
        whole = next(place for place in count(1) if place not in bodies[secret])
        with suppress(*UNREADABLE):
            entries = [bodies[secret][place] for place in range(1, whole)]
            games.append(StoredGame.from_json(headers[secret] | {"entries": entries}))
    return games, max(latest.values(), default=0)


def _rows(db: sqlite3.Connection, table: str, columns: str) -> Iterator[Any]:
    """Every row that can be read, stepping over damaged pages."""
    after = failures = 0
    while failures < _LOST_RUN:
        try:
            row = db.execute(
                f"SELECT rowid, {columns} FROM {table} WHERE rowid > ? LIMIT 1", (after,)
            ).fetchone()
        except sqlite3.DatabaseError:
            after, failures = after + 1, failures + 1
            continue
        if row is None:
            return
        after, failures = max(row[0], after + 1), 0
        yield row
