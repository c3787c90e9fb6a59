"""Notes each time that the die comes down somewhere new, and how much that looked like a roll."""

from dataclasses import dataclass, replace

from companion.games.comet_race.watch.arms import Arms
from companion.games.comet_race.watch.observation import Observation
from vision.dice import SeenDie
from vision.imaging.boxes import centre, contains, shift
from vision.scenes.observations import Doubt

_SAME_PLACE, _FINGERTIPS = 0.35, 2.0
"""In edges of the die."""
_MOST_REMEMBERED = 24

Thing = SeenDie | Doubt


@dataclass(frozen=True)
class Throw:
    """The die came down. It may have been rolled, or only handed on, carried or pushed aside."""

    faces: tuple[str, ...]
    """What it shows, or else what it may show, likeliest first."""
    rest: int
    at: float
    clean: bool
    """It shows a new number for certain, and lies clear of the hand."""
    held: bool = False
    """An arm was still over the table, so it may lie in a palm."""
    arms: frozenset[int | None] = frozenset()
    """Whose arms reached in. None is one that was not recognised."""

    def may_be_by(self, seat: int) -> bool:
        return not self.held and (not self.arms or bool(self.arms & {seat, None}))

    def is_roll_by(self, seat: int) -> bool:
        """Whether it counts before any token has borne it out."""
        return self.clean and self.may_be_by(seat)


class Die:
    """The die from rest to rest. It keeps the throws until moves account for them."""

    def __init__(self) -> None:
        self.throws: list[Throw] = []
        """Those that no move accounts for, oldest first."""
        self._die: Thing | None = None
        self._lying: list[Thing] = []
        self._spent: Throw | None = None

    def see(self, observation: Observation, arms: Arms, entered: int | None) -> bool:
        """Returns whether the die came down. `entered` is the game's number, which may have been typed."""
        self.throws = [throw for throw in self.throws if throw is not self._spent][-_MOST_REMEMBERED:]
        things = _dice_in(observation)
        new = [thing for thing in things if self._is_new(thing, observation)]
        still = [thing for thing in things if thing not in new]
        stayed = isinstance(self._die, SeenDie) and any(_near(thing, self._die) for thing in still)
        dice = [thing for thing in new if isinstance(thing, SeenDie)]
        unseen = [old for old in self._lying if not any(_near(old, thing) for thing in things)]
        before, self._lying = self._die, [*still, *new, *unseen][:_MOST_REMEMBERED]
        if not dice and (stayed or not new):
            return False
        self._die = die = max(dice, key=lambda die: die.confidence) if dice else new[0]
        self._lying = [thing for thing in self._lying if stayed or thing in things]
        repeats = isinstance(die, SeenDie) and isinstance(before, SeenDie) and die.pips == before.pips
        if (observation.unwatched and observation.before is None) or (observation.bumped and repeats):
            return False
        throw = _throw_of(die, observation, arms)
        suspect = repeats or stayed or len(dice) > 1 or throw.faces == (str(entered),)
        self.throws.append(replace(throw, clean=False) if suspect else throw)
        return True

    def rolled(self, throw: Throw) -> None:
        self.throws = [later for later in self.throws if later.rest > throw.rest]

    def rolled_in_school(self, face: str) -> None:
        if throw := next((throw for throw in self.throws if throw.faces[0] == face), None):
            self.rolled(throw)

    def walked(self, rest: int, face: str) -> None:
        """A throw that came with the walk may be the next player's, or bear out another walk of that rest."""
        self.throws = [throw for throw in self.throws if throw.rest >= rest]
        if self.throws and (self.throws[0].rest, self.throws[0].faces[0]) == (rest, face):
            self._spent = self.throws[0] = replace(self.throws[0], clean=False, held=True)

    def _is_new(self, thing: Thing, observation: Observation) -> bool:
        olds = [old for old in self._lying if _near(old, thing)]
        read = [old for old in olds if isinstance(old, SeenDie)]
        if isinstance(thing, SeenDie) and read:
            turned = not thing.lies_as(read[0]) and not observation.unchanged(thing.box)
            return turned or thing.pips != read[0].pips
        return not olds and not observation.unchanged(thing.box)


def _dice_in(observation: Observation) -> list[Thing]:
    """Leaves out what is printed on a card, and doubts that are tokens."""
    reading = observation.reading
    cards = [card.box for card in reading.cards if card.face or card.picture]
    tokens = [observation.box_of(token) for token in reading.board.tokens]
    doubts = [
        doubt
        for doubt in reading.dice.doubts
        if doubt.guesses and not any(shift(doubt.box, box) < 0.6 for box in tokens)
    ]
    things: list[Thing] = [*reading.dice.dice, *doubts]
    return [thing for thing in things if not any(contains(card, centre(thing.box)) for card in cards)]


def _near(one: Thing, other: Thing) -> bool:
    return shift(one.box, other.box) < _SAME_PLACE


def _throw_of(die: Thing, observation: Observation, arms: Arms) -> Throw:
    sighting = observation.sighting
    put_down = observation.reaches_to(die.box, _FINGERTIPS * die.box[2] / observation.reading.size[0])
    suspect = put_down or observation.bumped or observation.unwatched or observation.unchanged(die.box)
    return Throw(
        (str(die.pips),) if isinstance(die, SeenDie) else die.guesses,
        observation.number,
        sighting.visits[-1].began if sighting.visits else sighting.ended,
        clean=isinstance(die, SeenDie) and not suspect,
        held=sighting.obscured,
        arms=frozenset(map(arms.whose, observation.reaches)),
    )
