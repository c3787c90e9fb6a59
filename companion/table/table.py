"""Applies moves, journals them, and only then tells anyone."""

import secrets
import threading
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import takewhile
from typing import Any

from companion.errors import Malformed, Refusal
from companion.games.base import Words
from companion.games.options import Shelves
from companion.i18n import N_, _
from companion.storage import salvage
from companion.storage.entries import Entry, Header, StoredGame
from companion.storage.journal import Damaged, Journal
from companion.table.game import Game
from companion.table.lineup import line_up
from companion.table.prompts import Prompt, Text

LONGEST_MOVE = 400


@dataclass(frozen=True)
class Snapshot:
    """The table at one moment. It never changes, so it can be read without the lock."""

    seq: int = 0
    game: Game | None = None
    made: tuple[Entry, ...] = ()
    """The moves of the last change."""
    undone: tuple[Entry, ...] = ()
    """The moves that the last change took back."""
    prompt: Prompt | None = None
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
        self.lock = threading.RLock()
        """Also guards the panel and the watchers, so that there is no order of locks to get wrong."""
        self.now = Snapshot()
        self._listeners: list[Listener] = []
        try:
            self._load_latest()
        except Damaged:
            self._rebuild()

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
        with self.lock:
            current = self.now.game
            if current and not current.moves and current.lineup == lineup:
                return self.resume(current.id)  # a double tap makes one game
            opened = Entry("open", lineup.rules.status(lineup.opening()))
            stored = StoredGame(Header(lineup, secret or secrets.token_bytes(16)), (opened,))
            game_id, seq = self.journal.create(stored.header, stored.entries)
            return self._changed(seq, Game.replayed(game_id, stored))

    def resume(self, game_id: int) -> Snapshot:
        with self.lock:
            game = Game.replayed(game_id, self.journal.load(game_id))
            return self._changed(self.journal.append(game_id, [game.marker("open")]), game)

    def move(self, seat: int, words: Words, source: str, seq: int | None = None) -> Snapshot:
        return self.moves([(seat, words)], source, seq)

    def moves(self, moves: Sequence[tuple[int, Words]], source: str, seq: int | None = None) -> Snapshot:
        """Makes all of the moves or none. One undo takes them all back."""
        with self.lock:
            game = self._game_at(seq)
            for index, (seat, words) in enumerate(moves):
                if len(" ".join(words)) > LONGEST_MOVE:
                    raise Malformed("move_too_long", most=LONGEST_MOVE)
                game = game.after(seat, words, source, joined=index > 0)
            made = game.moves[-len(moves) :]
            return self._changed(self.journal.append(game.id, made), game, made=made)

    def undo(self, seq: int | None = None) -> Snapshot:
        with self.lock:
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
        with self.lock:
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
            new = replace(new, moves=(*game.moves, *made))
            next_seq = self.journal.revise(old.id, [*entries, *made], new.doubts, revision.changes)
            if next_seq is not None:
                self._publish(Snapshot(next_seq, new, made, undone, None, self.now.problems, revised=True))
            elif new.doubts != old.doubts:
                self._publish(replace(self.now, game=new))
            return self.now

    def restore(self, games: Iterable[StoredGame]) -> int:
        """Adds the games that are missing here, and the later moves of those that are. Returns how many."""
        restored = 0
        with self.lock:
            current = self.now.game
            try:
                restored = sum(self._merge(stored) for stored in games)
            finally:
                if current:
                    self.resume(current.id)
                else:
                    self._load_latest()
        return restored

    def ask(self, prompt: Prompt | None) -> None:
        """Shows a prompt in place of any other. The next change to the game takes it away."""
        with self.lock:
            if prompt is not self.now.prompt:
                self._publish(replace(self.now, prompt=prompt))

    def answer(self, prompt_id: int, index: int) -> Snapshot:
        with self.lock:
            prompt = self.now.prompt
            if prompt is None or prompt.id != prompt_id or index not in range(len(prompt.choices)):
                raise Refusal("stale")
            prompt.choices[index].act()
            if self.now.prompt is prompt:
                self.ask(None)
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

    def _game_at(self, seq: int | None) -> Game:
        if seq is not None and seq != self.now.seq:
            raise Refusal("stale")
        return self.game

    def _merge(self, stored: StoredGame) -> bool:
        game_id = self.journal.find(stored.header.secret)
        if game_id is None:
            self.journal.create(stored.header, stored.entries)
            return True
        ours, theirs = (
            [e for e in game.entries if e.kind != "open"] for game in (self.journal.load(game_id), stored)
        )
        if theirs == ours[: len(theirs)]:
            return False
        if ours == theirs[: len(ours)]:
            self.journal.append(game_id, theirs[len(ours) :])
            return True
        # Both copies were played on, so both are kept.
        return self._merge(replace(stored, header=replace(stored.header, secret=stored.header.secret + b"+")))

    def _load_latest(self) -> None:
        if latest := self.journal.latest():
            game_id, seq = latest
            self._changed(seq, Game.replayed(game_id, self.journal.load(game_id)))

    def _rebuild(self) -> None:
        try:
            folder = salvage.rebuild(self.journal, self.now.game)
        except Refusal as refusal:
            stuck = N_("The stored games are damaged, and cannot be repaired yet. The disk reports: {cause}")
            facts = refusal.facts
            self.report("storage", lambda: _(stuck).format_map(facts))
            return
        self._changed(self.now.seq, None)
        self._load_latest()
        message = N_(
            "The stored games were damaged. What could be read is saved, and the file is in {folder}"
        )
        self.report("storage", lambda: _(message).format(folder=folder.name))

    def _changed(
        self, seq: int, game: Game | None, made: tuple[Entry, ...] = (), undone: tuple[Entry, ...] = ()
    ) -> Snapshot:
        self._publish(Snapshot(seq, game, made, undone, None, self.now.problems))
        return self.now

    def _publish(self, snapshot: Snapshot) -> None:
        self.now = snapshot
        for listener in self._listeners:
            listener(snapshot)
