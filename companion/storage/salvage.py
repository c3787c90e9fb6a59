"""Checks the journal for damage, and rebuilds it from what SQLite can still read of it and of its spare."""

import json
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing, suppress
from itertools import count
from pathlib import Path
from typing import Any

from companion.device.notify import with_patience
from companion.storage import database, migration, rows
from companion.storage.disk import not_stored, sync
from companion.storage.entries import FORMAT, UNREADABLE, Entry, Header, StoredGame, standing
from companion.storage.journal import Journal
from companion.storage.spare import Spare, last_seq
from companion.storage.textfiles import parse_json
from companion.table.game import Game
from companion.table.questions import Doubts

_SEQ_GAP = 10_000
"""Changes may be lost, but their sequence numbers must never come round again."""
_GARBLED = """
SELECT 1 FROM games WHERE NOT (json_valid(header) AND json_valid(players) AND json_valid(status))
UNION ALL SELECT 1 FROM entries WHERE NOT json_valid(body)
UNION ALL SELECT 1 FROM doubts WHERE NOT json_valid(body)
UNION ALL SELECT 1 FROM changes WHERE NOT json_valid(body) LIMIT 1
"""
_LOST = (sqlite3.Error, *UNREADABLE)


def is_sound(path: Path) -> bool:
    """A journal that is behind its spare was emptied or lost its log, which is damage too."""
    spared = last_seq(Spare(path).path)
    try:
        with closing(database.open_read_only(path)) as db:
            if db.execute("PRAGMA integrity_check(1)").fetchone()[0] != "ok":
                return False
            return not db.execute(_GARBLED).fetchone() and rows.head(db).seq >= spared
    except (OSError, *_LOST) as error:
        return not database.is_damage(error)


def check_and_copy(journal: Journal) -> bool:
    """False if the file is damaged. A sound one replaces a spare that is behind or damaged. Slow."""
    if journal.damaged or not is_sound(journal.path):
        return False
    if not (journal.spare.current and journal.spare.path.exists() and is_sound(journal.spare.path)):
        journal.renew_spare()
    return True


def rebuild(journal: Journal, playing: Game | None = None, seq: int = 0) -> Path:
    """Saves what can be read, and moves the damaged file into a new folder, which it returns.

    `playing` is the game in memory, which loses no move. Nothing is moved until the new file is whole.
    """
    path, spare = journal.path, journal.spare.path
    folder = next(free for n in count(1) if not (free := path.with_name(f"damaged-{n}")).exists())
    fresh = path.with_suffix(".new")
    try:
        with journal.held(), ExitStack() as cleanup:
            database.remove(fresh)
            cleanup.callback(database.remove, fresh)
            with (
                closing(database.open_for_writing(fresh)) as db,
                db,
                closing(_Remains(spare, path)) as remains,
            ):
                db.execute("BEGIN IMMEDIATE")
                remains.save(db, playing, seq)
            folder.mkdir()
            _move(path, folder)  # after a kill here, the spare is what shows that the journal is missing
            fresh.rename(path)
            _move(spare, folder)
            sync(path.parent)
            journal.damaged = False
    except (OSError, sqlite3.Error) as error:
        journal.damaged = True
        raise not_stored(error) from error
    return folder


def _move(path: Path, folder: Path) -> None:
    for file in database.files_of(path):
        with suppress(FileNotFoundError):
            file.rename(folder / file.name)


class _Remains:
    """What can be read of the spare and the journal. A game has the same id in both, and an entry the same place."""

    def __init__(self, spare: Path, journal: Path) -> None:
        self._files: list[sqlite3.Connection] = []
        for path in (spare, journal):
            with suppress(*_LOST):
                self._files.append(database.open_read_only(path))
        self._newest_first = sorted(self._files, key=lambda db: -_head(db)[0])
        self._format_1 = all(database.format_of(db) < FORMAT or not _head(db)[0] for db in self._files)

    def close(self) -> None:
        for db in self._files:
            db.close()

    def save(self, new: sqlite3.Connection, playing: Game | None, seq: int) -> None:
        for db in self._files:
            new.executemany("REPLACE INTO deleted VALUES (?, ?)", _rows(db, "deleted", "mark, game_id"))
        for db in self._newest_first[:1]:
            new.executemany(
                "INSERT OR IGNORE INTO spellings VALUES (?, ?)", _rows(db, "spellings", "old, new")
            )
            for position, game_id, body in _rows(db, "changes", "position, game_id, body"):
                with suppress(*_LOST):
                    new.execute("INSERT INTO changes VALUES (?, ?, json(?))", (position, game_id, body))
        for game_id, game, last_played in with_patience(self._games(new, playing)):
            with suppress(sqlite3.IntegrityError):
                saved_id = rows.insert(new, game, game_id)
                new.execute("UPDATE games SET last_seq = ? WHERE id = ?", (last_played, saved_id))
        new.execute("DELETE FROM changes WHERE game_id NOT IN (SELECT id FROM games)")
        head_seq, on_table, restore = _head(self._newest_first[0]) if self._files else (0, None, "")
        latest, last_played = new.execute("SELECT id, coalesce(max(last_seq), 0) FROM games").fetchone()
        on_table = playing.id if playing else latest if last_played > head_seq else on_table
        new.execute(
            "UPDATE head SET seq = ?, game_id = (SELECT id FROM games WHERE id = ?), stamp = ?, restore = ?",
            (max(seq, head_seq, last_played) + _SEQ_GAP, on_table, rows.new_stamp(), restore),
        )

    def _games(self, new: sqlite3.Connection, playing: Game | None) -> Iterator[tuple[int, StoredGame, int]]:
        """Each with its id and its `last_seq`. The entries wait in a table, since there may be millions."""
        headers: dict[int, Header] = {playing.id: playing.header} if playing else {}
        last_played: dict[int, int] = {}
        new.execute("CREATE TEMP TABLE found (game_id, place, body)")
        for db in self._files:
            unfinished_restore = self._read_games(db, headers, last_played)
            entries = with_patience(_rows(db, "entries", "game_id, place, body"))
            wanted = (entry for entry in entries if entry[0] not in unfinished_restore)
            new.executemany("INSERT INTO found VALUES (?, ?, ?)", wanted)
        new.execute("CREATE INDEX found_in_order ON found (game_id, place)")
        doubts = self._doubts()
        for game_id, header in sorted(headers.items(), key=lambda pair: pair[0]):
            copies = new.execute("SELECT place, body FROM found WHERE game_id = ? ORDER BY place", (game_id,))
            game = StoredGame(header, _beginning(header, copies.fetchall()), doubts.get(game_id, Doubts()))
            if playing and game_id == playing.id:
                game = _as_in_memory(game, playing)
            elif not game.entries or rows.is_deleted(new, header.secret):
                continue
            elif self._format_1:
                game = migration.upgraded(game)
            yield game_id, game, last_played.get(game_id, 0)

    @staticmethod
    def _read_games(
        db: sqlite3.Connection, headers: dict[int, Header], last_played: dict[int, int]
    ) -> set[int]:
        """Adds to both, and returns the ids of the games that a restore had not finished adding."""
        hidden = set()
        for game_id, secret, seq, text in _rows(db, "games", "id, secret, last_seq, header"):
            if seq is None:
                hidden.add(game_id)
                continue
            with suppress(*UNREADABLE):
                header = Header.from_json(parse_json(text))
                if header.secret.hex() == secret:
                    last_played[game_id] = max(int(seq), last_played.get(game_id, seq))
                    headers.setdefault(game_id, header)
        return hidden

    def _doubts(self) -> dict[int, Doubts]:
        doubts: dict[int, Doubts] = {}
        for db in self._newest_first:
            for game_id, body in _rows(db, "doubts", "game_id, body"):
                with suppress(*UNREADABLE):
                    doubts.setdefault(game_id, Doubts.from_json(json.loads(body)))
        return doubts


def _head(db: sqlite3.Connection) -> tuple[int, int | None, str]:
    for seq, game_id, restore in _rows(db, "head", "seq, game_id, restore"):
        if isinstance(seq, int):
            return seq, game_id, str(restore)
    return 0, None, ""


def _rows(db: sqlite3.Connection, table: str, columns: str) -> Iterator[tuple[Any, ...]]:
    """The rows that can be read. Damage is stepped over, in steps that double."""
    last, step = 0, 1
    while step < 2**32:
        try:
            query = f"SELECT rowid, {columns} FROM {table} WHERE rowid >= ? ORDER BY rowid"
            for rowid, *values in db.execute(query, (last + step,)):
                if rowid > last:
                    last, step = rowid, 1
                yield tuple(values)
            return
        except _LOST:
            step *= 2


def _beginning(header: Header, copies: Iterable[tuple[int, str]]) -> tuple[Entry, ...]:
    """The entries up to the first one that is lost, since no later move can be trusted to follow."""
    entries: list[Entry] = []
    for place, body in copies:
        if place == len(entries) + 1:
            with suppress(*UNREADABLE):
                entry = Entry.from_json(json.loads(body))
                if entry.fits(len(header.lineup.names)) and (entries or entry.kind == "open"):
                    entries.append(entry)
    return tuple(entries)


def _as_in_memory(saved: StoredGame, playing: Game) -> StoredGame:
    entries = saved.entries
    if not entries or [e.move for e in standing(entries)] != [e.move for e in playing.moves]:
        entries = (Entry("open", playing.opening, at=playing.header.started), *playing.moves)
    return StoredGame(playing.header, entries, playing.doubts)
