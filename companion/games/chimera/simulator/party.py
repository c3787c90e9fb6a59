"""Three people who play Chimera and never look at the companion.

They pass aloud, and press only their bids. The true game is kept here, and nothing that the companion
does changes it, so a seed always gives the same hands.
"""

import random
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Literal

from companion.games.base import Words
from companion.games.chimera.rules import RULES
from companion.games.chimera.rules.bidding import BIDS, SEATS
from companion.games.chimera.rules.cards import Cards, card_words
from companion.games.chimera.rules.hand import DEALT, Hand
from companion.games.chimera.rules.match import Match
from companion.games.chimera.rules.sheet import Row
from companion.games.chimera.simulator import layout
from companion.games.chimera.simulator.hands import Card, choose_play, shuffled_deck
from companion.simulator.arms import Arm
from companion.simulator.card_art import box_card, card_back, poker_card, score_pad
from companion.simulator.rig import Script
from companion.simulator.stage import Stage, edge_point
from companion.simulator.tabletop import Load, Thing, fan
from companion.table.chance import RecordedChance

Kind = Literal["deal", "play", "tried", "take_back", "sweep", "gather", "lay_out"]
"""`tried` lays the cards that a `take_back` picks up again."""


@dataclass(frozen=True)
class Habits:
    """How often each thing happens, where it can."""

    squared: float = 0.0
    """A play of several cards is laid as a neat stack."""
    quick: float = 0.0
    """The arm of a play comes within `_QUICK` seconds of the last one leaving, before or after."""
    take_back: float = 0.0
    face_up: float = 0.0
    """A won trick is left face up in view."""


TIDY = Habits()
CARELESS = Habits(squared=0.12, quick=0.12, take_back=0.05, face_up=0.25)

_REACH = (0.6, 2.5)
_QUICK = 0.3
_THINK, _SAY_PASS, _SECOND_THOUGHTS = (0.6, 3.0), (0.4, 1.2), (0.4, 2.5)
_LOOK_UP = 7.0
"""From the last reach of a hand until someone looks at the companion."""
_COUNTED = (2, 11)


@dataclass(frozen=True)
class Deed:
    """One reach, as it really was."""

    kind: Kind
    seat: int
    bearing: float
    began: float
    ended: float
    cards: Cards = ()
    habits: tuple[str, ...] = ()
    """Names of the fields of `Habits`."""


@dataclass(frozen=True)
class PlayedHand:
    hand: Hand
    sheet: Row
    moves: tuple[tuple[int, Words], ...]
    """All of them, with the bids and passes."""
    deeds: tuple[Deed, ...]

    @property
    def habits(self) -> Counter[str]:
        return Counter(habit for deed in self.deeds for habit in deed.habits)


class Party:
    """`wait` lets that many seconds pass on the stage, and `bid` enters a seat's bid or pass."""

    def __init__(
        self,
        stage: Stage,
        script: Script,
        wait: Callable[[float], object],
        bid: Callable[[int, Words], object],
    ) -> None:
        options = {option.name: option.default for option in RULES.options}
        self.truth: Match = RULES.start(len(SEATS), options | {"target": script.target or options["target"]})
        self._stage = stage
        self._wait = wait
        self._bid = bid
        self._chance = random.Random(script.seed)
        self._habits = CARELESS if script.careless else TIDY
        self._art = box_card if script.taught else poker_card
        self._back = card_back(script.seed)
        self.seats = layout.seats(stage.cloth, self._chance)
        self._time = stage.now
        """When the last reach ends. Reaches are put on the stage ahead of its clock."""
        self._hands: list[list[Card]] = []
        self._won: list[list[Card]] = []
        self._trick: list[Card] = []
        self._lying: list[Thing] = []
        self._held: list[list[Thing]] = [[] for _seat in SEATS]
        self._piles: list[list[Thing]] = [[] for _seat in SEATS]
        self._moves: list[tuple[int, Words]] = []
        self._deeds: list[Deed] = []
        stage.clear()
        if self._happens(0.3):
            place = edge_point(self.seats[0].bearing + 45, -self._chance.uniform(40, 200))
            stage.put(Thing(score_pad(), place, self.seats[0].facing))

    def play_hand(self) -> PlayedHand:
        """From the deal until the last cards are gathered. The won piles stay until the next deal."""
        self._moves, self._deeds, self._time = [], [], self._stage.now
        self._deal()
        while self.truth.phase == "play":
            self._turn()
        hand = self.truth.correctable
        self._sweep(hand.plays[-1].seat)
        self._throw_in()
        self._catch_up(_LOOK_UP)
        return PlayedHand(hand, self.truth.sheets[-1], tuple(self._moves), tuple(self._deeds))

    def lay_out(self) -> None:
        """Each player lays the 2s and 11s that they won on their own side of the play area."""
        self._time = self._stage.now
        for number, seat in enumerate(self.seats):
            if cards := sorted(card for card in self._won[number] if card.rank in _COUNTED):
                things = self._faces(cards)
                fan(things, layout.towards(seat, 0.55), seat.facing, self._chance.uniform(36, 50), 3)
                self._pause(_SAY_PASS)
                self._reach("lay_out", number, puts=things, cards=cards)
                self._piles[number] += things
        self._catch_up(_LOOK_UP)

    def _deal(self) -> None:
        chance, deck = self._chance, shuffled_deck(self._chance)
        for seat, pile in enumerate(self._piles):
            if pile:
                self._reach("gather", seat, takes=pile)
        self._hands = [deck[DEALT * seat : DEALT * (seat + 1)] for seat in SEATS]
        self._won, self._piles = [[] for _seat in SEATS], [[] for _seat in SEATS]
        dealer, starter = chance.choice(SEATS), chance.choice(SEATS)
        den, face_up = self._backs(3), self._faces(self._hands[starter][:1])
        layout.drop(den, self.seats[dealer], [], chance, squared=True)
        layout.drop(face_up, self.seats[dealer], den, chance)
        for things in (den, face_up):
            self._pause(_SAY_PASS)
            self._reach("deal", dealer, puts=things)
        for seat in SEATS:
            self._hold(seat)
        chimera = self._bidding(starter)
        self._pause(_SAY_PASS)
        self._reach("deal", starter, takes=face_up)
        self._pause(_SAY_PASS)
        self._reach("deal", chimera, takes=den)
        self._hands[chimera] += deck[len(SEATS) * DEALT :]

    def _bidding(self, seat: int) -> int:
        """Returns the Chimera. The third to speak never lets the deal be thrown in."""
        while (chimera := self.truth.hand.chimera) is None:
            bidding = self.truth.hand.bidding
            raises = [bid for bid in BIDS[: self._chance.randint(1, 3)] if bid > bidding.highest]
            must_bid = len(bidding.calls) == 2 and not bidding.highest
            bid = self._chance.choice(raises if must_bid else [0, 0, *raises])
            words = ("bid", str(bid)) if bid else ("pass",)
            self._catch_up(self._chance.uniform(*_SAY_PASS))
            self._bid(seat, words)
            self._really(seat, words)
            seat = self.truth.hand.turn or 0
        return chimera

    def _turn(self) -> None:
        hand = self.truth.hand
        seat = hand.turn or 0
        cards = choose_play(self._hands[seat], hand.to_beat, self._chance)
        if cards and self._happens(self._habits.take_back):
            things = self._lay("tried", seat, cards)
            self._pause(_SECOND_THOUGHTS)
            self._reach("take_back", seat, takes=things, cards=cards, habits=["take_back"])
            others = (choose_play(self._hands[seat], hand.to_beat, self._chance) for _attempt in range(9))
            cards = next((other for other in others if other != cards), cards)
        if cards:
            self._hands[seat] = [card for card in self._hands[seat] if card not in cards]
            self._lying += self._lay("play", seat, cards)
            self._trick += cards
            self._really(seat, ("play", *card_words(card.rank for card in cards)))
        else:
            self._really(seat, ("pass",))
            if self.truth.hand.top is None:
                self._sweep(self.truth.hand.turn or 0)

    def _lay(self, kind: Kind, seat: int, cards: list[Card]) -> list[Thing]:
        chance, habits = self._chance, []
        if self._happens(self._habits.quick):
            habits.append("quick")
            # One player's own two reaches cannot overlap.
            self._time += chance.uniform(0 if self._deeds[-1].seat == seat else -_QUICK, _QUICK)
        else:
            self._pause(_THINK, *[_SAY_PASS] * (self.truth.hand.passes if self._lying else 0))
        squared = len(cards) > 1 and self._happens(self._habits.squared)
        if squared:
            habits.append("squared")
        things = self._faces(chance.sample(cards, len(cards)) if squared else cards)
        layout.drop(things, self.seats[seat], self._lying, chance, squared=squared)
        self._hold(seat)
        self._reach(kind, seat, puts=things, cards=cards, habits=habits)
        return things

    def _sweep(self, seat: int) -> None:
        face_up = self._happens(self._habits.face_up)
        pile = self._faces(self._trick) if face_up else self._backs(min(4, len(self._trick)))
        place = layout.pile_place(self.seats[seat], self._chance, face_up=face_up)
        layout.stack(pile, place, self._chance.gauss(self.seats[seat].facing, 20), self._chance, slip=12)
        self._pause(_SAY_PASS, _SAY_PASS)
        self._reach("sweep", seat, takes=self._lying, cards=self._trick, habits=["face_up"] * face_up)
        self._stage.at(self._time - 0.05, partial(self._stage.put, *pile))
        self._piles[seat] += pile
        self._won[seat] += self._trick
        self._lying, self._trick = [], []

    def _throw_in(self) -> None:
        """The cards left in hands go face down in the middle, and someone gathers them."""
        thrown: list[Thing] = []
        for seat in SEATS:
            if self._hands[seat]:
                things = self._backs(min(4, len(self._hands[seat])))
                layout.stack(things, layout.towards(self.seats[seat], 0.15), 0, self._chance, slip=20)
                self._hands[seat] = []
                self._pause(_SAY_PASS)
                self._hold(seat)
                self._reach("gather", seat, puts=things)
                thrown += things
        self._pause(_SAY_PASS)
        self._reach("gather", self._chance.choice(SEATS), takes=thrown)

    def _hold(self, number: int) -> None:
        seat = self.seats[number]
        held = self._faces(sorted(self._hands[number])[:5] if seat.shows_cards else [])
        if held:
            fan(held, edge_point(seat.bearing + 14, -10), round(seat.bearing / 90) * 90 + 180, 30, 5)
        self._stage.at(self._time, partial(self._stage.take, *self._held[number]))
        self._stage.at(self._time, partial(self._stage.put, *held))
        self._held[number] = held

    def _reach(
        self,
        kind: Kind,
        seat: int,
        *,
        puts: Sequence[Thing] = (),
        takes: Sequence[Thing] = (),
        cards: Sequence[Card] = (),
        habits: Sequence[str] = (),
    ) -> None:
        stage, things = self._stage, puts or takes
        bearing = (self.seats[seat].bearing + self._chance.uniform(-7, 7)) % 360
        began, lasts = self._time, self._chance.uniform(*_REACH)
        stage.arms.append(
            Arm(
                edge_point(bearing, 190),
                things[len(things) // 2].centre,
                began,
                lasts,
                self.seats[seat].limb,
                brings=Load(puts) if puts else None,
                removes=Load(takes) if takes else None,
            )
        )
        stage.at(began + lasts / 2, partial(stage.put, *puts) if puts else partial(stage.take, *takes))
        self._time = began + lasts
        ranks = tuple(sorted(card.rank for card in cards))
        self._deeds.append(Deed(kind, seat, bearing, began, self._time, ranks, tuple(habits)))

    def _pause(self, *spans: tuple[float, float]) -> None:
        self._time += sum(self._chance.uniform(*span) for span in spans)

    def _catch_up(self, beyond: float) -> None:
        """Lets the stage play all that is planned, and that much longer."""
        self._wait(self._time + beyond - self._stage.now)
        self._time = self._stage.now

    def _happens(self, likelihood: float) -> bool:
        return self._chance.random() < likelihood

    def _really(self, seat: int, words: Words) -> None:
        self.truth = RULES.apply(self.truth, seat, words, RecordedChance(())).state
        self._moves.append((seat, words))

    def _faces(self, cards: Sequence[Card]) -> list[Thing]:
        return [Thing(self._art(*card), layout.MIDDLE) for card in cards]

    def _backs(self, count: int) -> list[Thing]:
        return [Thing(self._back, layout.MIDDLE) for _card in range(count)]
