"""Tells a roll from a die that lay still, was nudged, or slid with the board."""

from dataclasses import dataclass

from companion.games.comet_race.watch.glimpse import Glimpse
from vision.dice import SeenDie
from vision.imaging.boxes import centre, contains, shift
from vision.scenes.observations import Box, Doubt

_SAME_PLACE, _NUDGE = 0.35, 0.8
"""In edges of the die."""
_MOST_REMEMBERED = 24

Thing = SeenDie | Doubt


@dataclass
class Roll:
    faces: tuple[str, ...]
    """What the die shows, or else what it may show."""
    box: Box
    sighting: int
    at: float
    """About when it was thrown."""
    read: bool = True
    """Whether the number is certain."""
    thrown: bool = True
    """Whether it is certain that this is a new roll."""
    repeats: bool = False
    """Whether the die showed this number before."""


class Die:
    def __init__(self) -> None:
        self.roll: Roll | None = None
        """The roll that has been seen and not yet entered."""
        self._die: Thing | None = None
        self._lying: list[Thing] = []

    def see(self, glimpse: Glimpse) -> None:
        things = _dice_in(glimpse)
        new = [thing for thing in things if self._is_new(thing, glimpse)]
        still = [thing for thing in things if thing not in new]
        stayed = isinstance(self._die, SeenDie) and any(_near(thing, self._die) for thing in still)
        dice = [thing for thing in new if isinstance(thing, SeenDie)]
        unseen = [old for old in self._lying if not any(_near(old, thing) for thing in things)]
        before, self._lying = self._die, [*still, *new, *unseen][:_MOST_REMEMBERED]
        if not dice and (stayed or not new):
            return
        self._die = max(dice, key=lambda die: die.confidence) if dice else new[0]
        self._lying = [thing for thing in self._lying if stayed or thing in things]
        roll = _roll_of(self._die, before, glimpse)
        roll.thrown &= not stayed and len(dice) < 2
        if not ((glimpse.unwatched and glimpse.before is None) or (glimpse.bumped and roll.repeats)):
            self.roll = roll

    def _is_new(self, thing: Thing, glimpse: Glimpse) -> bool:
        olds = [old for old in self._lying if _near(old, thing)]
        read = [old for old in olds if isinstance(old, SeenDie)]
        if isinstance(thing, SeenDie) and read:
            turned = not thing.lies_as(read[0]) and not glimpse.unchanged(thing.box)
            return turned or thing.pips != read[0].pips
        return not olds and not glimpse.unchanged(thing.box)


def _dice_in(glimpse: Glimpse) -> list[Thing]:
    """Leaves out what is printed on a card, and doubts that are tokens."""
    sight = glimpse.sight
    cards = [card.box for card in sight.cards if card.face or card.picture]
    tokens = [glimpse.box_of(token) for token in sight.board.tokens]
    doubts = [doubt for doubt in sight.dice.doubts if not any(shift(doubt.box, box) < 0.6 for box in tokens)]
    things: list[Thing] = [*sight.dice.dice, *doubts]
    return [thing for thing in things if not any(contains(card, centre(thing.box)) for card in cards)]


def _near(one: Thing, other: Thing) -> bool:
    return shift(one.box, other.box) < _SAME_PLACE


def _roll_of(die: Thing, before: Thing | None, glimpse: Glimpse) -> Roll:
    visits = glimpse.sighting.visits
    at = visits[-1].began if visits else glimpse.sighting.ended
    if isinstance(die, Doubt):
        return Roll(die.guesses, die.box, glimpse.number, at, read=False)
    repeats = isinstance(before, SeenDie) and before.pips == die.pips
    nudged = repeats and before is not None and shift(before.box, die.box) < _NUDGE
    suspect = nudged or glimpse.bumped or glimpse.unwatched or glimpse.unchanged(die.box)
    return Roll((str(die.pips),), die.box, glimpse.number, at, thrown=not suspect, repeats=repeats)
