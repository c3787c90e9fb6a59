"""Follows a race from one still table to the next, and decides what happened first."""

import json
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from companion.errors import Refusal
from companion.games.base import STAND
from companion.games.comet_race.boards.reference_picture import Likeness
from companion.games.comet_race.rules.board_format import write_board
from companion.games.comet_race.watch.asking import Asking
from companion.games.comet_race.watch.context import Desk, Question, Step, key, world_of
from companion.games.comet_race.watch.describing import marks_json, sight_json
from companion.games.comet_race.watch.die import Die
from companion.games.comet_race.watch.framing import Framing
from companion.games.comet_race.watch.glimpse import Glimpse
from companion.games.comet_race.watch.learning import DECK, Learning, card_in
from companion.games.comet_race.watch.playing import Playing
from companion.games.comet_race.watch.rolling import Rolling
from companion.games.comet_race.watch.seating import Seating
from companion.games.comet_race.watch.spot import Laid, Spot
from companion.games.comet_race.watch.token_setup import Showing
from companion.games.comet_race.watch.tokens import Tokens
from companion.games.comet_race.watch.walking import Walking, roller
from companion.i18n import N_
from companion.storage.entries import Entry
from companion.storage.preferences import Area
from companion.table.prompts import Choice
from companion.table.table import Snapshot
from companion.watch.base import GameWatcher, Kit
from vision.process.assignments import BoardGame
from vision.process.messages import Sighting
from vision.process.supervisor import Vision
from vision.scenes.board_game_reading import BoardGameReading

_BEFORE_THE_WALK = (
    "abracadabra",
    "perfect",
    "contrarian",
    "roller_skates",
    "road_closed",
    "hard_mode",
    "let_me_help",
)
"""How the names begin of the cards that are played between a roll and its move."""


class Watcher(GameWatcher):
    def __init__(self, kit: Kit) -> None:
        self._kit = kit
        self._desk = desk = Desk(kit)
        self._tokens, self._die, self._spot, self._seating = Tokens(), Die(), Spot(), Seating()
        self.showing, self.learning = Showing(desk), Learning(desk)
        self._walking = Walking(desk, self._tokens, self._die, self._seating)
        self._rolling = Rolling(desk, self._die, self._walking, self.press)
        self._playing = Playing(desk, self._spot, self._tokens, self._walking, self._seating, self.learning)
        printed = world_of(replace(desk.game, states=desk.game.states[:1])).board
        self._likeness = Likeness(kit.data, json.dumps(write_board(printed))) if printed.mapped else None
        self._framing = Framing(kit.preferences, mapped=printed.mapped)
        self._world = desk.world
        self._presses: list[float] = []
        self._asking = Asking(desk, self._advance)
        self._taken_back: Laid | None = None
        self._typed: str | None = None
        self._behind = False
        self._follow()
        self._orders = self._own_orders()

    def follows(self, seat: int) -> bool:
        """Whether a move of this player's token would be seen."""
        return seat in self._tokens and not self._framing.lost

    def assignment(self) -> BoardGame | None:
        """Keeper mode has no use for the camera."""
        return None if self._desk.world.house.keeper else self._board_game()

    def _board_game(self) -> BoardGame:
        world = self._desk.world
        cells = tuple((name, (cell.x, cell.y)) for name, cell in world.board.cells.items())
        looks = tuple((str(seat), self.showing.looks[seat]) for seat in self._tokens if seat in world.seats)
        return BoardGame(
            self._likeness,
            cells,
            looks,
            not world.house.virtual_die,
            self._framing.spot,
            self._kit.decks.file(DECK),
        )

    def area(self, usual: Area, *, teaching: bool) -> Area:
        return self._framing.spot if teaching else self._framing.area(usual)

    def wants_pictures(self) -> bool:
        return not (
            self._desk.world.winners or self._desk.world.house.keeper or _needs_a_key(self._asking.open)
        )

    def describe(self, scene: BoardGameReading, scale: float) -> dict[str, Any]:
        return sight_json(scene, scale)

    def marks(self, scene: BoardGameReading) -> dict[str, Any]:
        return marks_json(scene, self._desk.game, self._framing.spot)

    def choices(self) -> list[Choice]:
        return [key(N_("Show the tokens again"), self._show_tokens)] if self._likeness else []

    def _show_tokens(self) -> None:
        self.showing.redo()
        self._follow()
        self._advance()
        self._kit.table.refresh()

    def press(self) -> None:
        """Done. Said before the choice to kick, it is also the choice not to."""
        desk, awaited = self._desk, self._desk.game.view["waiting"]
        if not awaited:
            raise Refusal("game_over")
        seat, spared = awaited["seat"], awaited["for"] == "kick" and self._walking.nobody_kicked()
        desk.enter(*[(seat, ("spare",))] * spared, (seat, ("done",)), source="panel")
        self._behind = True

    def saw(self, sighting: Sighting, presses: list[float]) -> None:
        desk, orders = self._desk, self._own_orders()
        if orders != self._orders:  # the camera began afresh because it was told to, and has missed nothing
            sighting = replace(sighting, first=False)
        self._orders = orders
        desk.looks += 1
        glimpse = Glimpse(sighting, desk.sighting.scene if desk.sighting else None, desk.looks)
        desk.sighting = sighting
        self._presses += presses
        self._framing.see(glimpse)
        self._die.see(glimpse)
        self._rolling.note_sighting()
        if self._die.roll:
            self._tokens.note_roll()
        self._spot.see(glimpse)
        for laid in self._spot.waiting:
            laid.again |= (
                laid.sighting == glimpse.number and laid.card is not None and laid.card == self._typed
            )
        self._typed = None
        if (seat := self.showing.seat) is None:
            self._tokens.see(glimpse, desk.world)
        elif glimpse.sight.board.found:
            self._die.roll = None  # it is being unpacked
            if self.showing.see(glimpse):
                self._seating.learn(seat, sighting)
        if desk.world.stage == "setup":
            self._spot.waiting.clear()
        self._advance()
        if orders != self._own_orders():
            self._kit.table.refresh()

    def changed(self, now: Snapshot) -> None:
        desk = self._desk
        before, self._world = self._world, desk.world
        displaced = [seat for seat in self._tokens if before.cell(seat) != self._world.cell(seat)]
        if not desk.acting:
            self._behind = True
            if now.undone:
                self._undone(now.undone, displaced)
            for entry in now.made:
                self._made_by_hand(entry)
        events = [event for entry in now.made for event in entry.events]
        codes = {event.code for event in events}
        if "die_changed" in codes or codes >= {"rolled", "used"}:
            self._rolling.expect(self._world.die)
        for event in events:
            if event.code == "moved":
                self._tokens.sent(event.facts["seat"], event.facts["cell"], walked=_is_walk(now.made[-1]))
        self._tokens.settle(self._world)

    def tick(self, vision: Vision) -> None:
        if self._behind:
            self._advance()
        self.learning.work(vision)

    def _undone(self, entries: tuple[Entry, ...], displaced: list[int]) -> None:
        """What was undone stays so until a player moves something."""
        moves = len(self._desk.game.moves)
        for seat in displaced:
            # The table may be about to enter a walk by hand. After anything else, the token is to be put back.
            self._tokens[seat].excuse(until_roll=True)
            self._tokens[seat].excused = any(map(_is_walk, entries))
        self._die.roll, self._presses = None, []
        self._taken_back = self.learning.undone(moves)

    def _made_by_hand(self, entry: Entry) -> None:
        """A move that was entered by hand settles what the camera was holding of the same kind."""
        assert entry.move is not None
        desk, words = self._desk, entry.move.words
        verb, card = words[words[0] == STAND], card_in(words)
        taken_back, self._taken_back = self._taken_back, None
        if verb == "roll" and self._die.roll:
            self._die.roll = None
        elif verb == "roll":
            self._rolling.expect(desk.world.die)
        elif verb == "done":
            self._presses.clear()
        elif card and (laid := self._spot.claim(card) or taken_back):
            if laid is taken_back or (laid.card is None and laid.seat in (None, entry.move.seat)):
                laid.card = card
                self.learning.entered(laid, len(desk.game.moves))
        elif card:
            self._typed = card

    def _own_orders(self) -> object:
        """Those of the camera's orders that the watcher changes by itself."""
        return self._board_game().tokens, self._framing.board

    def _follow(self) -> None:
        seats = list(self.showing.looks) if self.showing.seat is None else []
        if seats != list(self._tokens):
            self._tokens.follow(seats)

    def _advance(self) -> None:
        """Enters all that can be entered, and then asks about the first thing that cannot."""
        self._follow()
        while (step := self._step()) is True:
            pass
        if not _needs_a_key(step):
            self._presses.clear()
        self._behind = False
        self._asking.ask(step or None)

    def _step(self) -> Step:
        desk, laid = self._desk, self._spot.waiting[0] if self._spot.waiting else None
        if desk.sighting is None or desk.world.house.keeper:
            return False
        card: Callable[[], Step] = partial(self._playing.step, laid) if laid else bool
        if desk.world.winners:
            self._die.roll = None
            return card()
        if self.showing.seat is not None and not self._framing.lost:
            return self.showing.question()
        walking = self._walking
        order: list[Callable[[], Step]] = [walking.step, walking.doubt, self._end_turn, self._rolling.step]
        order.insert(self._place_of(laid) if laid else 0, card)
        return next(
            filter(None, (step() for step in (*order, walking.call_out, self._framing.question))), False
        )

    def _place_of(self, laid: Laid) -> int:
        """How many of the move, the doubt about it, the presses and the roll came before this card."""
        roll, task = self._die.roll, self._desk.world.task
        if roll and roll.sighting < laid.sighting:
            return 4
        if laid.sighting < self._desk.looks:
            return 0
        before_the_walk = (laid.card or "").startswith(_BEFORE_THE_WALK)
        if roll and not task and (before_the_walk or laid.early is False):
            return 4
        if not self._playing.fits(laid):
            return 4
        if before_the_walk or laid.early:
            return 0
        return 3 if self._presses and self._presses[0] < laid.at else 2

    def _end_turn(self) -> bool:
        """Makes a press that waited, once the turn is played out and an earlier roll is entered."""
        roll = self._die.roll
        if not self._presses or (roll and roll.at < self._presses[0] and roller(self._desk.game) is not None):
            return False
        try:
            self.press()
        except Refusal:
            return False
        del self._presses[0]
        return True


def _is_walk(entry: Entry) -> bool:
    return entry.move is not None and "go" in entry.move.words[:2]


def _needs_a_key(step: Step | None) -> bool:
    return isinstance(step, Question) and step.prompt.kind == "question" and not step.by_pieces
