"""Keeps a spare copy of the journal, and rebuilds the journal when it is damaged."""

import json
import sqlite3
import sys
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path

from companion.device.notify import with_patience
from companion.errors import Refusal
from companion.storage.carving import carve_rows, log_of
from companion.storage.disk import sync
from companion.storage.entries import Entry, Header, StoredGame, standing
from companion.storage.journal import UNREADABLE, Journal, is_damage, open_read_only
from companion.table.game import Game

_SEQ_GAP = 10_000
"""Entries may be lost, but their sequence numbers must never come round again."""
_GARBLED = """
SELECT 1 FROM games WHERE NOT (json_valid(header) AND json_valid(players) AND json_valid(status))
UNION ALL SELECT 1 FROM entries WHERE NOT json_valid(body) LIMIT 1
"""


def _spare(path: Path) -> Path:
    return path.with_suffix(".spare")


def _last_seq(path: Path) -> int:
    """0 for a file that is missing, empty or unreadable."""
    with suppress(sqlite3.Error, OSError, Refusal), closing(open_read_only(path)) as db:
        return int(db.execute("SELECT coalesce(max(seq), 0) FROM entries").fetchone()[0])
    return 0


def is_sound(path: Path) -> bool:
    """A journal that has fewer entries than its spare was emptied or lost its log, which is damage too."""
    try:
        with closing(open_read_only(path)) as db:
            if (
                db.execute("PRAGMA integrity_check(1)").fetchone()[0] != "ok"
                or db.execute(_GARBLED).fetchone()
            ):
                return False
    except (sqlite3.Error, OSError, UnicodeError) as error:
        return not is_damage(error)
    return _last_seq(path) >= _last_seq(_spare(path))


def check_and_copy(journal: Journal) -> bool:
    """False if the file is damaged. A sound one becomes the spare. Slow, so not for the table's thread."""
    if journal.damaged or not is_sound(journal.path):
        return False
    _copy(journal.path)
    return True


def _copy(path: Path) -> None:
    """Without room for a new spare, the old one stays."""
    spare = _spare(path)
    if _last_seq(path) <= _last_seq(spare):
        return
    partial = spare.with_suffix(".part")
    try:
        partial.unlink(missing_ok=True)
        with closing(open_read_only(path)) as db:
            db.execute("VACUUM INTO ?", (str(partial),))
        sync(partial)
        partial.replace(spare)
    except (sqlite3.Error, OSError):
        with suppress(OSError):
            partial.unlink()


def rebuild(journal: Journal, playing: Game | None = None) -> Path:
    """Saves what can be read, and moves the damaged file into a new folder, which it returns.

    `playing` is the game in memory, which loses no move. Nothing is moved until the new file is whole.
    """
    path = journal.path
    folder = next(free for n in count(1) if not (free := path.with_name(f"damaged-{n}")).exists())
    fresh = Journal(path.with_suffix(".new"))
    with journal.held():
        journal.damaged = False
        try:
            found = _Remains()
            found.read(_spare(path))
            found.read(path)
            _remove(fresh.path)
            with closing(fresh):
                fresh.fill(with_patience(found.games(playing)), found.last_seq + _SEQ_GAP)
            folder.mkdir()
            for part in (*_parts(path), _spare(path)):
                with suppress(FileNotFoundError):
                    part.rename(folder / part.name)
            fresh.path.rename(path)
            sync(path.parent)
        except OSError as error:
            raise Refusal("storage_failed", cause=error.strerror) from error
        finally:
            with suppress(OSError):
                _remove(fresh.path)
    return folder


def _parts(path: Path) -> tuple[Path, ...]:
    return path.with_name(f"{path.name}-shm"), log_of(path), path


def _remove(path: Path) -> None:
    for part in _parts(path):
        part.unlink(missing_ok=True)


@dataclass
class _Found:
    number: int
    header: Header
    bodies: dict[int, list[str]] = field(default_factory=lambda: defaultdict(list))
    """Every copy of the entry at each place."""
    last_seq: int = 0

    def entries(self) -> Iterator[Entry]:
        """Up to the first one that is lost, since no later move can be trusted to follow."""
        for place in count(1):
            entry = next(filter(None, map(self._entry, self.bodies.get(place, ()))), None)
            if entry is None:
                return
            yield entry

    def _entry(self, body: str) -> Entry | None:
        with suppress(*UNREADABLE):
            entry = Entry.from_json(json.loads(body))
            return entry if entry.fits(len(self.header.lineup.names)) else None
        return None


class _Remains:
    def __init__(self) -> None:
        self._games: dict[bytes, _Found] = {}
        self._numbered: dict[int, _Found] = {}
        self.last_seq = 0

    def read(self, path: Path) -> None:
        """Games keep their numbers, so a game whose own row is lost is known from a file read before."""
        entries = []
        for row in with_patience(carve_rows(path)):
            match row:
                case (int(number), None, str(secret), _, _, _, _, _, _, str(text)):
                    with suppress(*UNREADABLE):
                        header = Header.from_json(json.loads(text))
                        if header.secret.hex() == secret:
                            self._numbered[number] = self._games.setdefault(
                                header.secret, _Found(number, header)
                            )
                case (int(seq), None, int(number), int(place), str(body)):
                    entries.append((seq, number, place, sys.intern(body)))  # the spare has most of them too
        for seq, number, place, body in entries:
            if game := self._numbered.get(number):
                game.bodies[place].append(body)
                game.last_seq = max(game.last_seq, seq)
                self.last_seq = max(self.last_seq, seq)

    def games(self, playing: Game | None) -> Iterator[tuple[int, StoredGame]]:
        """Each with its number, the last played last."""
        if playing:
            self._games.setdefault(playing.header.secret, _Found(playing.id, playing.header))
        taken: set[int] = set()
        spare_numbers = count(max((game.number for game in self._games.values()), default=0) + 1)

        def is_playing(game: _Found) -> bool:
            return playing is not None and game.header.secret == playing.header.secret

        for game in sorted(self._games.values(), key=lambda game: (is_playing(game), game.last_seq)):
            entries = tuple(game.entries())
            if playing and is_playing(game) and not (entries and _same_moves(entries, playing)):
                entries = (Entry("open", playing.opening, at=playing.header.started), *playing.moves)
            if entries and entries[0].kind == "open":
                number = next(spare_numbers) if game.number in taken else game.number
                taken.add(number)
                yield number, StoredGame(game.header, entries)


def _same_moves(entries: tuple[Entry, ...], game: Game) -> bool:
    return [(e.move, e.status) for e in standing(entries)] == [(e.move, e.status) for e in game.moves]
