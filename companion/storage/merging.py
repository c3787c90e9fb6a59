"""Adds a backup's games to the journal, all at once and without stopping the game on the table."""

import sqlite3
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from enum import Enum, auto
from functools import partial

from companion.storage import rows
from companion.storage.entries import Entry, StoredGame, standing
from companion.storage.journal import Journal

_FORK = b"+"
"""A game that went on differently in two places is kept twice, and this is added to the second one's secret."""


class Fate(Enum):
    ADDED = auto()
    LENGTHENED = auto()
    FORKED = auto()
    KEPT = auto()
    """The table has it already, or a later state of it."""
    DELETED = auto()


class GameMerge:
    """`stage` writes each game hidden, in a short transaction of its own. `commit` shows them all in one."""

    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self._staged: list[tuple[int, int]] = []
        """The rank and the id of each hidden game."""
        self._longer: list[tuple[int, StoredGame]] = []
        self._fates: Counter[Fate] = Counter()

    def stage(self, game: StoredGame, wanted_id: int, rank: int) -> None:
        """`rank` is the game's place in the order in which they were last played."""
        with self._journal.reading() as db:
            fate = _compare(db, game)[0]
        if fate is Fate.LENGTHENED:  # it may be played on meanwhile, so it is compared again at the commit
            self._longer.append((rank, game))
            return
        self._fates[fate] += 1
        if fate in (Fate.ADDED, Fate.FORKED):
            self._staged.append((rank, self._journal.write(lambda db: _insert(db, game, wanted_id))))

    def commit(
        self, restore: str, on_table: int | None, deleted: Collection[str], spellings: Mapping[str, str]
    ) -> Counter[Fate]:
        """`on_table` is the rank of the game that a table with no games of its own is to show."""

        def commit(db: sqlite3.Connection) -> Counter[Fate]:
            fates, staged = self._fates.copy(), self._staged.copy()
            for rank, game in self._longer:
                fate, game_id, later = _compare(db, game)
                fates[fate] += 1
                if fate is Fate.LENGTHENED:
                    _lengthen(db, game_id, later, game)
                elif fate in (Fate.ADDED, Fate.FORKED):
                    staged.append((rank, _insert(db, game, None)))
            (earliest,) = db.execute("SELECT min(last_seq) FROM games").fetchone()
            # They are listed after the table's own, which have the positive numbers.
            for back, (_rank, game_id) in enumerate(sorted(staged, reverse=True), 1):
                db.execute(
                    "UPDATE games SET last_seq = ? WHERE id = ?", (min(earliest or 0, 0) - back, game_id)
                )
            if earliest is None and on_table in dict(staged):
                rows.put_on_table(db, dict(staged)[on_table])
            _add_markers(db, deleted)
            db.executemany(
                "INSERT OR IGNORE INTO spellings SELECT :old, :new"
                " WHERE :old NOT IN (SELECT new FROM spellings) AND :new NOT IN (SELECT old FROM spellings)",
                [{"old": old, "new": new} for old, new in spellings.items()],
            )
            db.execute("UPDATE head SET restore = ?", (restore,))
            return fates

        return self._journal.write(commit)


def last_restore(journal: Journal) -> str:
    """The name that was given to the last commit."""
    with journal.reading() as db:
        return str(db.execute("SELECT restore FROM head").fetchone()[0])


def discard_staged(journal: Journal) -> None:
    with journal.reading() as db:
        hidden = db.execute("SELECT id FROM games WHERE last_seq IS NULL").fetchall()
    for (game_id,) in hidden:
        journal.write(partial(rows.erase, game_id=game_id))


def _compare(db: sqlite3.Connection, theirs: StoredGame) -> tuple[Fate, int, Sequence[Entry]]:
    """What becomes of a backup's game. With `LENGTHENED` come the id of ours, and the entries that it lacks."""
    root = theirs.header.secret.rstrip(_FORK)
    found = db.execute(
        "SELECT id, secret FROM games WHERE secret >= ? AND secret < ? AND last_seq IS NOT NULL ORDER BY secret",
        (root.hex(), (root + _FORK).hex() + "z"),
    )
    versions = [game_id for game_id, secret in found if bytes.fromhex(secret).rstrip(_FORK) == root]
    lacking = {game_id: _lacking(rows.load(db, game_id), theirs) for game_id in versions}
    if () in lacking.values():
        return Fate.KEPT, 0, ()
    if rows.is_deleted(db, theirs.header.secret):
        return Fate.DELETED, 0, ()
    for game_id, later in lacking.items():
        if later:
            return Fate.LENGTHENED, game_id, later
    if rows.is_deleted(db, _free_secret(db, theirs.header.secret)):
        return Fate.DELETED, 0, ()
    return Fate.FORKED if versions else Fate.ADDED, 0, ()


def _lacking(ours: StoredGame, theirs: StoredGame) -> tuple[Entry, ...] | None:
    """What takes our copy to theirs: nothing if ours is as far on, and None if they went different ways."""
    if ours.header.lineup.names != theirs.header.lineup.names:
        return None
    # The whole history first, so that an undo here is not undone by an older backup.
    for pick in (_history, standing):
        here, there = pick(ours.entries), pick(theirs.entries)
        if all(one.move == other.move for one, other in zip(here, there, strict=False)):
            return tuple(there[len(here) :])
    return None


def _history(entries: Sequence[Entry]) -> list[Entry]:
    return [entry for entry in entries if entry.kind != "open"]


def _free_secret(db: sqlite3.Connection, secret: bytes) -> bytes:
    while db.execute("SELECT 1 FROM games WHERE secret = ?", (secret.hex(),)).fetchone():
        secret += _FORK
    return secret


def _insert(db: sqlite3.Connection, game: StoredGame, wanted_id: int | None) -> int:
    header = replace(game.header, secret=_free_secret(db, game.header.secret))
    return rows.insert(db, replace(game, header=header), wanted_id)


def _lengthen(db: sqlite3.Connection, game_id: int, later: Sequence[Entry], theirs: StoredGame) -> None:
    rows.append(db, game_id, later)
    rows.set_doubts(db, game_id, theirs.doubts)
    if rows.head(db).game_id == game_id:
        rows.put_on_table(db, game_id)


def _add_markers(db: sqlite3.Connection, marks: Collection[str]) -> None:
    """A game that is here stays, even if it was deleted where the backup was made."""
    here = {rows.mark_of(bytes.fromhex(secret)) for (secret,) in db.execute("SELECT secret FROM games")}
    db.executemany("INSERT OR IGNORE INTO deleted VALUES (?, NULL)", [(m,) for m in marks if m not in here])
