"""Applies moves, journals them, and only then tells anyone."""

import logging
import secrets
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from itertools import takewhile
from typing import Any

from companion.errors import Malformed, Refusal
from companion.games import GAMES
from companion.games.base import Words
from companion.games.options import Shelves
from companion.i18n import N_, _
from companion.storage import salvage
from companion.storage.dates import StartTimes
from companion.storage.entries import Entry, Header, StoredGame
from companion.storage.journal import Damaged, Journal, Replaced
from companion.table.game import Game
from companion.table.lineup import clean_name, line_up
from companion.table.lock import TableLock

log = logging.getLogger(__name__)

LONGEST_MOVE = 400

Text = Callable[[], str]
"""Worded when it is shown, since each screen has a language of its own."""


@dataclass(frozen=True)
class Snapshot:
    """The table at one moment. It never changes, so it can be read without the lock."""

    seq: int = 0
    game: Game | None = None
    made: tuple[Entry, ...] = ()
    """The moves of the last change."""
    undone: tuple[Entry, ...] = ()
    """The moves that the last change took back."""
    problems: Mapping[str, Text] = field(default_factory=dict)
    """What is wrong with each part that is not working."""
    revised: bool = False
    """The last change was a watcher's. It may have both taken moves back and made others."""


@dataclass(frozen=True)
class Revision:
    """A watcher's new account of the game."""

    game: Game
    """The table's game, after any `before()` and `after()`, and with the doubts that now hold."""
    changes: Sequence[Mapping[str, Any]] = ()
    """What to add to the game's tape."""


Listener = Callable[[Snapshot], None]


class Table:
    """The one writer of games. A change is on disk before anyone hears of it, and a refused one leaves no trace."""

    def __init__(self, journal: Journal, shelves: Shelves) -> None:
        self.journal = journal
        self.shelves = shelves
        self.lock = TableLock()
        """Also guards the panel and the watchers, so that there is no order of locks to get wrong."""
        self.now = Snapshot()
        self._listeners: list[Listener] = []
        self._start_times = StartTimes()
        try:
            self._load()
        except Damaged:
            self._rebuild()

    def close(self) -> None:
        with self.lock:
            self.journal.release()

    def listen(self, listener: Listener) -> None:
        """It is called with the lock held, so it must be quick and must make no move."""
        self._listeners.append(listener)

    @property
    def game(self) -> Game:
        if self.now.game is None:
            raise Refusal("no_game")
        return self.now.game

    def start(
        self, game: str, names: Sequence[str], options: Mapping[str, Any], secret: bytes = b""
    ) -> Snapshot:
        """Only the simulator gives a `secret`, so that a seed always brings the same luck."""
        lineup = line_up(game, names, options, self.shelves)
        with self._writing():
            current = self.now.game
            if current and not current.moves and current.lineup == lineup:
                return self.resume(current.id)  # a double tap makes one game
            opened = Entry("open", lineup.rules.status(lineup.opening()))
            stored = StoredGame(Header(lineup, secret or secrets.token_bytes(16)), (opened,))
            game_id, seq = self.journal.create(stored.header, stored.entries)
            self._start_times.begun(game_id)
            return self._changed(seq, Game.replayed(game_id, stored))

    def stored(self, game_id: int) -> Game:
        """Any game, to look at. Needs no lock."""
        current = self.now.game
        if current and current.id == game_id:
            return current
        stored = self.journal.load(game_id)
        if stored.header.lineup.game not in GAMES:
            raise Refusal("unknown_game", game=stored.header.lineup.game, known=list(GAMES))
        return self._replayed(game_id, stored)

    def resume(self, game_id: int) -> Snapshot:
        with self._writing():
            game = self.stored(game_id)
            seq = self.journal.append(game_id, [game.marker("open")])
            self._start_times.resumed(game_id, game.header.started)
            return self._changed(seq, game)

    def pause(self) -> Snapshot:
        """Leaves the table empty, also after a restart. The game can be resumed."""
        with self._writing():
            return self._changed(self.journal.clear_table(), None) if self.now.game else self.now

    def delete(self, game_id: int) -> Snapshot:
        """For good: no backup brings the game back to this table."""
        with self._writing():
            self.journal.delete(game_id)
            self.follow_journal()
            return self.now

    def merge_names(self, old: str, new: str) -> None:
        """History says `new` wherever a game says `old`. The games and their records stay as they are."""
        with self._writing():
            self.journal.merge_names(clean_name(old), clean_name(new))
            self.refresh()

    def separate_name(self, old: str) -> None:
        """Takes back the merging of that spelling."""
        with self._writing():
            self.journal.merge_names(old, None)
            self.refresh()

    def move(self, seat: int, words: Words, source: str, seq: int | None = None) -> Snapshot:
        return self.moves([(seat, words)], source, seq)

    def moves(self, moves: Sequence[tuple[int, Words]], source: str, seq: int | None = None) -> Snapshot:
        """Makes all of the moves or none. One undo takes them all back."""
        with self._writing():
            game = self._game_at(seq)
            for index, (seat, words) in enumerate(moves):
                if len(" ".join(words)) > LONGEST_MOVE:
                    raise Malformed("move_too_long", most=LONGEST_MOVE)
                game = game.after(seat, words, source, joined=index > 0)
            made = game.moves[-len(moves) :]
            return self._changed(self.journal.append(game.id, made), game, made=made)

    def undo(self, seq: int | None = None) -> Snapshot:
        with self._writing():
            latest = game = self._game_at(seq)
            entries: list[Entry] = []
            while not entries or latest.moves[len(game.moves)].joined:
                game = game.before()
                entries.append(game.marker("undo"))
            undone = latest.moves[len(game.moves) :]
            return self._changed(self.journal.append(game.id, entries), game, undone=undone)

    def revise(self, revision: Revision, seq: int) -> Snapshot:
        """Stores the undos, moves, doubts and tape in one transaction, and tells the listeners once.

        `seq` moves on only if the moves differ, so a new question makes nobody's tap stale.
        """
        with self._writing():
            old, new = self._game_at(seq), revision.game
            if new.id != old.id:
                raise Refusal("stale")
            pairs = zip(old.moves, new.moves, strict=False)
            kept = sum(1 for _same in takewhile(lambda pair: pair[0].move == pair[1].move, pairs))
            undone, made = old.moves[kept:], new.moves[kept:]
            game, entries = old, []
            for _entry in undone:
                game = game.before()
                entries.append(game.marker("undo"))
            new = replace(new, header=old.header, moves=(*game.moves, *made))
            next_seq = self.journal.revise(old.id, [*entries, *made], new.doubts, revision.changes)
            if next_seq is not None:
                self._publish(Snapshot(next_seq, new, made, undone, self.now.problems, revised=True))
            elif new.doubts != old.doubts:
                self._publish(replace(self.now, game=new))
            return self.now

    def report(self, part: str, problem: Text | None) -> None:
        with self.lock:
            problems = {name: text for name, text in self.now.problems.items() if name != part}
            if problem or part in self.now.problems:
                self._publish(replace(self.now, problems=problems | ({part: problem} if problem else {})))

    def refresh(self) -> None:
        """Tells listeners that something beside the game has changed."""
        with self.lock:
            self._publish(replace(self.now))

    def check_storage(self) -> None:
        """Reads the whole journal for damage and renews its spare. The table goes on meanwhile."""
        if not salvage.check_and_copy(self.journal):
            with self.lock:
                self._rebuild()

    def follow_journal(self) -> None:
        """After a write that went round the table, such as a restore. Only a change to its game moves `seq`."""
        with self.lock:
            if self.journal.head().seq == self.now.seq:
                self.refresh()
            else:
                self._load()

    def follow_surroundings(self) -> None:
        """Notices, with no move to prompt it, a data folder that was replaced or a clock that was set."""
        with suppress(Refusal), self._writing():
            if self.journal.was_replaced():
                raise Replaced

    @contextmanager
    def _writing(self) -> Iterator[None]:
        """If the file turns out to have been replaced, the table shows what it holds, and refuses as stale."""
        with self.lock:
            try:
                self._correct_dates()
                yield
            except Replaced:
                self.journal.adopt(self.now.seq + 1)
                self._start_times, self.now = StartTimes(), replace(self.now, game=None)
                self._load()
                raise

    def _correct_dates(self) -> None:
        for game_id, started in self._start_times.corrections().items():
            self.journal.set_started(game_id, started)
            self._start_times.corrected(game_id)
            if (game := self.now.game) and game.id == game_id:
                self.now = replace(self.now, game=replace(game, header=replace(game.header, started=started)))

    def _game_at(self, seq: int | None) -> Game:
        if seq is not None and seq != self.now.seq:
            raise Refusal("stale")
        return self.game

    def _load(self) -> None:
        """A game that is not installed stays stored, and leaves the table empty."""
        seq, game_id, _stamp = self.journal.head()
        game = None
        if game_id is not None and (stored := self.journal.load(game_id)).header.lineup.game in GAMES:
            game = self._replayed(game_id, stored)
            self._start_times.resumed(game_id, game.header.started)
        self._changed(seq, game)

    def _replayed(self, game_id: int, stored: StoredGame) -> Game:
        game = Game.replayed(game_id, stored)
        if game.read_only and self.journal.migrate(game_id):
            return Game.replayed(game_id, self.journal.load(game_id))
        return game

    def _rebuild(self) -> None:
        try:
            folder = salvage.rebuild(self.journal, self.now.game, self.now.seq)
        except Refusal as refusal:
            stuck = N_("The stored games are damaged, and cannot be repaired yet. The disk reports: {cause}")
            facts = refusal.facts
            self.report("storage", lambda: _(stuck).format_map(facts))
            return
        self._load()
        self.journal.renew_spare()
        message = N_(
            "The stored games were damaged. What could be read is saved, and the file is in {folder}"
        )
        self.report("storage", lambda: _(message).format(folder=folder.name))

    def _changed(
        self, seq: int, game: Game | None, made: tuple[Entry, ...] = (), undone: tuple[Entry, ...] = ()
    ) -> Snapshot:
        self._publish(Snapshot(seq, game, made, undone, self.now.problems))
        return self.now

    def _publish(self, snapshot: Snapshot) -> None:
        self.now = snapshot
        for listener in self._listeners:
            try:
                listener(snapshot)
            except Exception:  # the change is stored, so its maker and the other listeners must hear of it
                log.exception("A listener to the table failed")
