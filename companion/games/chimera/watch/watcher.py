"""Follows a game of Chimera under the camera, and never makes it wait."""

import logging
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from companion.errors import Refusal
from companion.games.chimera.deck import meaning
from companion.games.chimera.rules.match import Match
from companion.games.chimera.watch import questions
from companion.games.chimera.watch.camera_settings import CameraSettings
from companion.games.chimera.watch.changes import KINDS
from companion.games.chimera.watch.costs import COSTS
from companion.games.chimera.watch.jokers import Jokers
from companion.games.chimera.watch.labels import Labeller
from companion.games.chimera.watch.watched_game import WatchedGame
from companion.storage.preferences import Area
from companion.table.game import Game
from companion.table.questions import Question
from companion.table.table import Revision, Snapshot
from companion.watch import tape
from companion.watch.base import GameWatcher, Kit
from companion.watch.changes import Pressed, Rest, Waited
from companion.watch.reading_json import cards_json
from vision.process.assignments import Cards
from vision.process.messages import Reading, Sighting
from vision.scenes.observations import CardReading

log = logging.getLogger(__name__)

_WAITS = (3, 5, 7, 10, 14, 20, 30, 45)
"""Seconds after a rest at which it goes on the tape that nothing more has happened."""

News = Callable[[WatchedGame, float], WatchedGame]
"""Something that has yet to be thought about. It is given what takes the camera's clock to the tape's."""


class Watcher(GameWatcher):
    """Calls that hold the table's lock only note what happened. `think` works it out, and proposes a revision.

    Until the camera has seen something of a game, or a score rests on a guess, nothing is thought and no tape is kept.
    """

    longest_wait = 8.0
    costs = COSTS

    def __init__(self, kit: Kit) -> None:
        self._kit = kit
        self._table = kit.table
        self._game_id = kit.table.game.id
        self._jokers = Jokers(kit.preferences)
        self._settings = CameraSettings(kit, self._jokers)
        self._area: Area = (0.0, 0.0, 1.0, 1.0)
        self._thinking = threading.Lock()
        self._watched: WatchedGame | None = None
        self._shift = 0.0
        self._news: list[News] = []
        taped = bool(kit.table.game.doubts.questions)
        with suppress(Refusal):  # a disk that cannot be read has been reported already
            taped = taped or self._game_id in kit.table.journal.taped_games()
        self._changed_at: float | None = kit.clock() if taped else None
        """When a person last changed the game, if that has yet to be thought about."""
        self._waits: list[float] = []

    @property
    def _match(self) -> Match:
        return self._table.game.state_as(Match)

    def assignment(self) -> Cards | None:
        return self._kit.decks.chosen(self._kit.preferences)

    def wants_pictures(self) -> bool:
        return self._match.phase == "play"

    def area(self, usual: Area, *, teaching: bool) -> Area:
        self._area = usual
        return usual

    def describe(self, scene: Reading, scale: float) -> dict[str, Any]:
        assert isinstance(scene, CardReading)
        return cards_json(scene, scale, self._meaning)

    def saw(self, sighting: Sighting, presses: list[float]) -> None:
        self.pressed_meanwhile(presses)
        if (reading := sighting.reading(CardReading)) is None:
            return
        labeller = Labeller(self._meaning, self._jokers if self.assignment() == Cards() else None, self._area)
        rest = labeller.rest(sighting, reading)
        self._settings.saw(sighting, reading, rest)
        self._news.append(partial(_seen, rest, sighting.obscured))
        self._waits = [sighting.ended + wait for wait in _WAITS]

    def press(self) -> None:
        if self._news:
            self.pressed_meanwhile([self._kit.clock()])
        else:
            self._table.move(self._match.hand.turn or 0, ("pass",), "panel")

    def pressed_meanwhile(self, presses: list[float]) -> None:
        self._news += [partial(_happened, Pressed, at) for at in presses]

    def rested(self) -> None:
        now = self._kit.clock()
        if self._waits and self._waits[0] <= now and self._watched:
            self._waits = [wait for wait in self._waits if wait > now]
            hand = self._watched.estimate.hand
            if hand.beam.going and hand.best.top:
                self._news.append(partial(_happened, Waited, now))

    def changed(self, now: Snapshot) -> None:
        sheets = self._match.sheets
        if not now.revised and (self._watched or self._news or (sheets and sheets[-1].guessed)):
            self._changed_at = self._kit.clock()

    def answered(self, question: Question, choice: int) -> None:
        """An answer re-weighs what is known already, so it is quick enough to be worked out at once."""
        self._settings.answered(question, choice, self._area)
        now = self._kit.clock()

        def given(watched: WatchedGame, shift: float) -> WatchedGame:
            return watched.after(questions.answer(watched.estimate, question, choice, round(now + shift, 2)))

        self._revise([given])

    def think(self) -> None:
        if self._thinking.acquire(blocking=False):
            try:
                while (self._news or self._changed_at is not None) and self._revise([]):
                    pass
            finally:
                self._thinking.release()

    def _revise(self, more: list[News]) -> bool:
        """Stores what comes of the news, unless the table moves meanwhile. False if the game has gone."""
        with self._table.lock:
            now, old, news, changed_at = self._table.now, self._watched, [*self._news], self._changed_at
            notices, shift = self._settings.notices, self._shift
            if now.game is None or now.game.id != self._game_id:
                return False
        watched = old
        if watched is None:
            watched = self._resumed(now.game)
            shift = watched.estimate.now + 60 * (not watched.estimate.now) + 1 - self._kit.clock()
        if old is None or changed_at is not None:
            # With no time of its own, what was entered before the camera's first sighting is taken to precede it.
            at = watched.estimate.now if old is None or changed_at is None else round(changed_at + shift, 2)
            try:
                watched = watched.told(now.game, at)
            except Exception:  # or else every later sighting would fail on the same moves
                log.exception("The watcher lost track of the game, and starts from the moves that stand")
                watched = WatchedGame.resumed(now.game, [], self.costs).told(now.game, at)
        else:
            watched = replace(watched, game=now.game)
        for item in (*news, *more):
            try:
                watched = item(watched, shift)
            except Exception:  # one rest that cannot be accounted for must not end the watching of the game
                log.exception("The watcher failed on a change, and goes on without it")
        game = replace(watched.game, doubts=watched.doubts(notices))
        with self._table.lock:
            if self._table.now.seq != now.seq or self._watched is not old:
                return True
            if watched.unstored or game.doubts != now.game.doubts or game.moves != now.game.moves:
                self._table.revise(Revision(game, list(map(tape.to_json, watched.unstored))), now.seq)
            self._settings.learn(watched)
            self._watched, self._shift = replace(watched, game=self._table.game, unstored=()), shift
            self._news, self._changed_at = self._news[len(news) :], None
        return True

    def _resumed(self, game: Game) -> WatchedGame:
        try:
            changes = [tape.from_json(value, KINDS) for value in self._table.journal.tape(game.id)]
            return WatchedGame.resumed(game, changes, self.costs)
        except Exception:  # whatever a stored tape holds, the game must still be watched
            log.exception("The game's tape cannot be read, so the watcher starts from the moves that stand")
            return WatchedGame.resumed(game, [], self.costs)

    def _meaning(self, face: str, suit: str | None = None) -> str | None:
        return meaning(face, suit, self._match.poker_order, taught=self.assignment() != Cards())


def _seen(rest: Rest, obscured: bool, watched: WatchedGame, shift: float) -> WatchedGame:
    arms = tuple(replace(reach, at=round(reach.at + shift, 2)) for reach in rest.reaches)
    return watched.saw(replace(rest, at=round(rest.at + shift, 2), reaches=arms), obscured=obscured)


def _happened(kind: type[Pressed | Waited], at: float, watched: WatchedGame, shift: float) -> WatchedGame:
    return watched.after([kind(round(at + shift, 2))])
