"""Recordings with no pictures: the simulated players' cards and arms, seen by geometry, with failures at set rates."""

import bisect
import math
import random
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, fields, replace
from typing import Any, cast
from unittest import mock

from benchmarks.recordings import Event, Recording, recorded
from companion.games.chimera.rules.cards import COPIES, PI_XIU, POKER_ORDERS, card_words
from companion.games.chimera.simulator import party
from companion.simulator.arms import Arm
from companion.simulator.card_art import box_card, poker_card
from companion.simulator.rig import Script
from companion.simulator.stage import HEIGHT, WIDTH
from companion.simulator.tabletop import Thing
from companion.storage.preferences import DEFAULT_AREA
from vision.process.messages import ArmReach, Health, Movement, Sighting, apart
from vision.scenes.observations import CardReading, Doubt, SeenCard

_SUITS = ("clubs", "diamonds", "hearts", "spades")
_STILL, _READING = 0.3, 0.5
"""Seconds: the shortest rest that is seen, and from its start until its sighting arrives."""


@dataclass(frozen=True)
class Failures:
    """How often each cue fails. `measured` gives those of rendered hands."""

    reach_missed: float = 0.02
    reach_wrong: float = 0.01
    false_reach: float = 0.03
    card_missed: float = 0.002
    """Of the cards of fanned plays."""
    card_doubted: float = 0.003
    pile_missed: float = 0.25
    false_pile: float = 0.05
    thin_stack_missed: float = 0.55
    """Of squared-up plays of two or three cards."""
    thick_stack_missed: float = 0.25
    false_stack: float = 0.02

    def __str__(self) -> str:
        return ", ".join(f"{field.name} {getattr(self, field.name):.1%}" for field in fields(self))


def measured(recordings: Iterable[Recording]) -> Failures:
    """Cards are counted in plays that lay fanned and by themselves at a rest."""
    counts = {field.name: [0, 0] for field in fields(Failures)}

    def count(name: str, failed: int, of: int = 1) -> None:
        counts[name][0] += failed
        counts[name][1] += of

    for recording in recordings:
        for hand in recording.hands:
            sightings = [event for _at, event in hand.events if isinstance(event, Sighting)]
            visits = [visit for sighting in sightings for visit in sighting.visits]
            for deed in hand.truth.deeds:
                own = [
                    visit for visit in visits if deed.began <= (visit.began + visit.ended) / 2 <= deed.ended
                ]
                right = any(apart(visit.bearing, deed.bearing) < 35 for visit in own)
                middle = (deed.began + deed.ended) / 2
                seen = next((sighting for sighting in sightings if sighting.ended >= middle), None)
                if deed.kind == "play":
                    count("reach_missed", not own)
                    count("reach_wrong", bool(own) and not right)
                    count("false_reach", len(own) > 1)
                if seen and deed.kind in ("sweep", "take_back"):
                    sweep = deed.kind == "sweep"
                    count("pile_missed" if sweep else "false_pile", bool(seen.set_down) != sweep)
                if not (seen and deed.kind == "play" and seen.ended < deed.ended + 0.6):
                    continue
                reading = seen.reading(CardReading) or CardReading()
                faces = [_face(card, taught=recording.script.taught) for card in deed.cards]
                stacked = any(card.stacked and card.face in faces for card in reading.cards)
                if "squared" in deed.habits:
                    count(_stack_missed(len(faces)), not stacked)
                else:
                    count("false_stack", stacked * (len(faces) == 1), len(faces) == 1)
                    unread = (Counter(faces) - Counter(card.face for card in reading.cards)).total()
                    doubted = min(unread, len(reading.doubts))
                    count("card_missed", unread - doubted, len(deed.cards))
                    count("card_doubted", doubted, len(deed.cards))
    return Failures(**{name: failed / max(1, of) for name, (failed, of) in counts.items()})


def _stack_missed(cards: int) -> str:
    return "thin_stack_missed" if cards < 4 else "thick_stack_missed"


def _face(card: int, *, taught: bool) -> str:
    if taught:
        return card_words([card])[0]
    return "joker" if card >= PI_XIU else POKER_ORDERS["ace_low"][card - 1]


def sketch(script: Script, hands: int, failures: Failures, habits: party.Habits | None = None) -> Recording:
    """`habits` take the place of those of the script's players. A `taught` deck shows no suits."""
    stage = _Sketch(script, failures)
    habits = habits or (party.CARELESS if script.careless else party.TIDY)
    with mock.patch.multiple(party, Load=tuple, CARELESS=habits, TIDY=habits):
        players = party.Party(
            cast(Any, stage), script, stage.wait, lambda *bid: stage.events.append((stage.now, bid))
        )
        return Recording(
            script, tuple(recorded(players, stage.events, lambda: stage.now) for _hand in range(hands))
        )


class _Sketch:
    """Stands in for both the stage and the camera."""

    cloth = (70, 105, 40)

    def __init__(self, script: Script, failures: Failures) -> None:
        self.now = 0.0
        self.arms: list[Arm] = []
        self.events: list[tuple[float, Event]] = [(0.0, Health())]
        self._taught, self._failures = script.taught, failures
        self._chance = random.Random(f"camera {script.seed}")
        self._cards = {
            id(poker_card(card, suit)): (card, suit) for card in COPIES for suit in range(COPIES[card])
        }
        self._cards |= {id(box_card(*card)): card for card in self._cards.values() if script.taught}
        self._lying: dict[Thing, float] = {}
        """From the bottom up, each with the luck that decides whether it is read."""
        self._cues: list[tuple[float, Callable[[], object]]] = []
        self._piled = False

    def put(self, *things: Thing) -> None:
        self.take(*things)
        self._lying |= {thing: self._chance.random() for thing in things}
        # Held cards are fanned at round angles. Anything else outside the area is a won pile.
        self._piled |= bool(things) and not _in_area(things[0]) and things[0].angle % 2.5 != 0

    def take(self, *things: Thing) -> None:
        for thing in things:
            self._lying.pop(thing, None)

    def clear(self) -> None:
        self._lying.clear()

    def at(self, time: float, act: Callable[[], object]) -> None:
        bisect.insort(self._cues, (time, act), key=lambda cue: cue[0])

    def wait(self, seconds: float) -> None:
        self.now += seconds
        movement: list[Arm] = []
        for arm in sorted(self.arms, key=lambda arm: arm.began):
            if movement and arm.began > max(one.began + one.lasts for one in movement) + _STILL:
                self._rest(movement)
                movement = []
            movement.append(arm)
        if movement:
            self._rest(movement)
        self.arms = []

    def _rest(self, arms: list[Arm]) -> None:
        began, ended, failures = arms[0].began, max(arm.began + arm.lasts for arm in arms), self._failures
        self._piled = False
        while self._cues and self._cues[0][0] <= ended:
            self._cues.pop(0)[1]()
        visits = tuple(visit for arm in arms for visit in self._visits(arm))
        piled = not self._happens(failures.pile_missed) if self._piled else self._happens(failures.false_pile)
        set_down = (self._bearing(arms[0]),) * piled
        sighting = Sighting(self._reading(), began, ended, visits, size=(WIDTH, HEIGHT), set_down=set_down)
        self.events += [(began, Movement(began)), (ended + _READING, sighting)]

    def _visits(self, arm: Arm) -> Iterable[ArmReach]:
        chance, failures, ended = self._chance, self._failures, arm.began + arm.lasts
        tip = (chance.gauss(arm.target[0], 50) / WIDTH, chance.gauss(arm.target[1], 50) / HEIGHT)
        if not self._happens(failures.reach_missed):
            wrong = self._happens(failures.reach_wrong)
            bearing = chance.uniform(0, 360) if wrong else chance.gauss(self._bearing(arm), 6) % 360
            yield ArmReach(bearing, arm.began, ended, tip)
        if self._happens(failures.false_reach):
            yield ArmReach(chance.uniform(0, 360), arm.began, ended, tip)

    def _reading(self) -> CardReading:
        cards, doubts, things = [], [], list(self._lying)
        for index, thing in enumerate(things):
            if (
                id(thing.art) not in self._cards
                or not _in_area(thing)
                or _is_hidden(thing, things[index + 1 :])
            ):
                continue
            (card, suit), luck = self._cards[id(thing.art)], self._lying[thing] - self._failures.card_missed
            face = _face(card, taught=self._taught)
            box, angle = (
                (round(thing.centre[0]) - 95, round(thing.centre[1]) - 95, 190, 190),
                thing.angle % 360,
            )
            if luck > self._failures.card_doubted:
                ink = _SUITS[suit] if card < PI_XIU else "black" if card == PI_XIU else "red"
                seen = SeenCard(face, 0.99, box, None if self._taught else ink, angle=angle)
                cards.append(replace(seen, stacked=self._looks_stacked(thing, things[: index + 1])))
            elif luck > 0:
                doubts.append(Doubt(box, (face,) * (luck > self._failures.card_doubted / 2), angle=angle))
        return CardReading(tuple(cards), tuple(doubts))

    def _looks_stacked(self, top: Thing, up_to_it: list[Thing]) -> bool:
        cards = sum(math.dist(top.centre, thing.centre) < 12 for thing in up_to_it)
        luck = self._lying[top] * 1e4 % 1  # apart from its luck in being read, and as lasting
        if cards == 1:
            return luck < self._failures.false_stack
        return bool(luck > getattr(self._failures, _stack_missed(cards)))

    def _happens(self, likelihood: float) -> bool:
        return self._chance.random() < likelihood

    @staticmethod
    def _bearing(arm: Arm) -> float:
        return math.degrees(math.atan2(arm.shoulder[0] - WIDTH / 2, HEIGHT / 2 - arm.shoulder[1])) % 360


def _in_area(thing: Thing) -> bool:
    left, top, right, bottom = DEFAULT_AREA
    return left < thing.centre[0] / WIDTH < right and top < thing.centre[1] / HEIGHT < bottom


def _is_hidden(card: Thing, above: list[Thing]) -> bool:
    """Whether other things lie on both of its indices."""
    height, width = card.art.shape[:2]
    index = complex(14 - width / 2, 26 - height / 2) * _turn(card)
    return all(any(_covers(other, complex(*card.centre) + end * index) for other in above) for end in (1, -1))


def _covers(thing: Thing, point: complex) -> bool:
    height, width = thing.art.shape[:2]
    own = (point - complex(*thing.centre)) / _turn(thing)
    return abs(own.real) < width / 2 + 5 and abs(own.imag) < height / 2 + 5


def _turn(thing: Thing) -> complex:
    return complex(math.cos(math.radians(thing.angle)), math.sin(math.radians(thing.angle)))
