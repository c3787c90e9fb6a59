"""Brings what format 1 stored up to format 2, once.

A game whose rules have been mended since may have a `migration.py`, whose `migrate(lineup, entries)` is given
the standing moves of a game, and returns the moves that today's rules take for them. Unfinished games are
migrated during the upgrade. A finished one waits until it is opened, since there may be thousands.
"""

import logging
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import takewhile
from pathlib import Path

from companion.device.notify import with_patience
from companion.games import game_module, has_part
from companion.storage import database, rows
from companion.storage.dates import CLOCK_SET_AFTER
from companion.storage.disk import sync
from companion.storage.entries import UNREADABLE, Entry, StoredGame, standing
from companion.table.lineup import Lineup
from companion.table.records import Move, recorded_outcome

log = logging.getLogger(__name__)

_FIRST_TRUE_TIME = """
SELECT game_id, min(json_extract(body, '$.at')) FROM entries
WHERE game_id IN (SELECT id FROM games WHERE started < :set)
    AND CASE WHEN json_valid(body) THEN json_extract(body, '$.at') >= :set END
GROUP BY game_id
"""


def upgrade(db: sqlite3.Connection, path: Path) -> None:
    """Keeps a copy of the file as it was, and then changes it in one transaction."""
    old = path.with_name(f"{path.stem}.format-1{path.suffix}")
    database.copy_beside(db, old).replace(old)
    sync(path.parent)
    with db:
        db.execute("BEGIN IMMEDIATE")
        database.add_tables(db)
        _upgrade_games(db)


def _upgrade_games(db: sqlite3.Connection) -> None:
    for game_id, started in db.execute(_FIRST_TRUE_TIME, {"set": CLOCK_SET_AFTER}).fetchall():
        rows.set_started(db, game_id, started)
    for (game_id,) in with_patience(db.execute("SELECT id FROM games WHERE NOT over").fetchall()):
        with suppress(*UNREADABLE):  # damage, which the check of the file will find
            game = rows.load(db, game_id)
            if added := _additions(game):
                rows.append(db, game_id, added)
                if game_id == rows.head(db).game_id:
                    rows.put_on_table(db, game_id)


def upgraded(game: StoredGame) -> StoredGame:
    """A game of format 1 as the upgrade leaves it."""
    return game if game.entries[-1].status.over else replace(game, entries=(*game.entries, *_additions(game)))


def postponed(game: StoredGame) -> list[Entry]:
    """What the upgrade left to be added when the game is opened."""
    return _additions(game) if game.entries[-1].status.over else []


def _additions(game: StoredGame) -> list[Entry]:
    """The undos and moves that bring a game up to today's rules. None, if they would change how it ended."""
    lineup, old, last = game.header.lineup, standing(game.entries), game.entries[-1]
    try:
        new = list(_remade(lineup, old, _moves_today(lineup, old)))
    except Exception as error:  # whatever it is, the game stays as it was stored, and can be looked at
        log.warning("A stored game cannot be brought up to today's rules: %r", error)
        return []
    if last.status.over:
        if not new or _outcome(new[-1])[1:] != _outcome(last)[1:]:
            return []
        new[-1] = replace(new[-1], status=last.status)  # which is what History counts
    pairs = zip(old, new, strict=False)
    kept = len(list(takewhile(lambda pair: _outcome(pair[0]) == _outcome(pair[1]), pairs)))
    statuses = [game.entries[0].status, *(entry.status for entry in old)]
    return [*(Entry("undo", status, at=last.at) for status in reversed(statuses[kept:-1])), *new[kept:]]


def _outcome(entry: Entry) -> tuple[object, ...]:
    return entry.move, entry.status.scores, entry.status.winners


def _moves_today(lineup: Lineup, entries: Sequence[Entry]) -> Sequence[Move]:
    if not has_part(lineup.game, "migration"):
        return [entry.move for entry in entries if entry.move]
    moves: Sequence[Move] = game_module(lineup.game, "migration").migrate(lineup, entries)
    return moves


def _remade(lineup: Lineup, old: Sequence[Entry], moves: Sequence[Move]) -> Iterator[Entry]:
    """A move that the game's migration handed back as it was keeps its time and its source."""
    originals = {id(entry.move): entry for entry in old}
    state, at = lineup.opening(), old[0].at if old else ""
    for move in moves:
        lineup, outcome = recorded_outcome(lineup, state, move)
        state, status = outcome.state, lineup.rules.status(outcome.state)
        entry = originals.get(id(move), Entry("move", status, at=at))
        at = entry.at
        yield replace(entry, status=status, move=replace(move, words=outcome.words), events=outcome.events)
