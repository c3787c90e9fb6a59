"""Who did it: learns how each place at the table reaches in, and how its cards lie."""

import math
import statistics
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from companion.watch.changes import Point, Reach
from vision.process.messages import apart

_KEPT = 75
_ARM, _GUESSED_ARM, _FACING, _GUESSED_FACING = 11.0, 33.0, 15.0, 30.0
"""Standard deviations in degrees: about what a place has shown, and about what is guessed of it."""
_SLEEVE, _SPOT = 28.0, 0.11
_WRONG_ARM, _TOSSED = 0.05, 0.15
"""The shares of reaches that say nothing of who acted, and of cards that land turned any way."""


@dataclass(frozen=True)
class Cues:
    """What one act shows of who made it. The reach and the lie of the cards fail independently."""

    key: int
    """Tells one act from another."""
    reach: Reach | None = None
    spot: Point | None = None
    angle: float | None = None
    """Of the cards. Only its value modulo 180 counts, since most cards are the same both ways up."""


@dataclass(frozen=True)
class Seating:
    """Places, numbered clockwise as seen from above, with the latest acts that were put down to each.

    Likelihoods are kernel density estimates over those acts, so a cue that says nothing at this table
    comes to count for nothing. A place that has not acted yet is expected between its neighbours.
    """

    places: int
    acts: tuple[tuple[int, Cues], ...] = ()

    def learnt(self, acts: Iterable[tuple[int, Cues]]) -> "Seating":
        telling = ((place, cues) for place, cues in acts if cues.reach or cues.spot)
        return Seating(self.places, (*self.acts, *telling)[-_KEPT:])

    @cached_property
    def sees_arms(self) -> bool:
        return any(cues.reach for _place, cues in self.acts)

    def costs(self, cues: Cues) -> tuple[float, ...]:
        """For each place, minus the log of how much likelier the cues are from there than on average.

        An act is never evidence for itself, except the first, which is what gives the places their numbers.
        """
        known: list[list[Cues]] = [[] for _place in range(self.places)]
        for index, (place, act) in enumerate(self.acts):
            if act.key != cues.key or index == 0:
                known[place].append(act)
        bearings = _bearings(known)
        ratios = [_by_reach(cues.reach, known, bearings) if cues.reach else _by_no_reach(known)]
        if cues.angle is not None:
            ratios.append(_by_angle(cues.angle, known, bearings))
        if spot := cues.spot:
            ratios.append(_by_likeness(known, lambda act: act.spot, spot, _SPOT, 4))
        likelihoods = [math.prod(of_place) for of_place in zip(*ratios, strict=True)]
        return tuple(math.log(statistics.fmean(likelihoods) / likelihood) for likelihood in likelihoods)

    def knows(self, reach: Reach) -> bool:
        """Whether arms have come from about there before."""
        near = [
            act for _, act in self.acts if act.reach and apart(act.reach.bearing, reach.bearing) < 2 * _ARM
        ]
        return len(near) > 1


def _bell(distance: float, spread: float) -> float:
    return math.exp(-0.5 * (distance / spread) ** 2)


def _density(distance: float, spread: float, circle: float) -> float:
    """A normal density, as a multiple of the even one round the circle."""
    return _bell(distance, spread) * circle / (spread * math.sqrt(math.tau))


def _bearings(known: Sequence[Sequence[Cues]]) -> list[float] | None:
    """Each place's usual bearing. Those that are not known are spread evenly between those that are."""
    usual = {}
    for place, acts in enumerate(known):
        if seen := [act.reach.bearing for act in acts if act.reach][-7:]:
            usual[place] = min(seen, key=lambda one: sum(apart(one, other) for other in seen))
    if not usual:
        return None
    count, bearings = len(known), []
    for place in range(count):
        back = next(step for step in range(count) if (place - step) % count in usual)
        ahead = next(step for step in range(1, count + 1) if (place + step) % count in usual)
        start = usual[(place - back) % count]
        gap = (usual[(place + ahead) % count] - start) % 360 or 360
        bearings.append(start + gap * back / (back + ahead))
    return bearings


def _by_reach(reach: Reach, known: Sequence[Sequence[Cues]], bearings: list[float] | None) -> list[float]:
    if bearings is None:
        return [1.0] * len(known)
    ratios = []
    for acts, expected in zip(known, bearings, strict=True):
        seen = [_density(apart(act.reach.bearing, reach.bearing), _ARM, 360) for act in acts if act.reach]
        guess = _density(apart(expected, reach.bearing), _GUESSED_ARM, 360)
        # The cap keeps one act that was put down to the wrong place from drawing others after it.
        ratios.append(min((sum(seen) + guess) / (len(seen) + 1), 4 * guess))
    if reach.sleeve:
        sleeves = _by_likeness(
            known, lambda act: act.reach.sleeve if act.reach else None, reach.sleeve, _SLEEVE, 2
        )
        ratios = [one * other for one, other in zip(ratios, sleeves, strict=True)]
    trust = (1 - _WRONG_ARM) * reach.confidence
    return [trust * ratio + 1 - trust for ratio in ratios]


def _by_no_reach(known: Sequence[Sequence[Cues]]) -> list[float]:
    """A sleeve that the camera cannot see is missed again and again."""
    missed = [sum(act.reach is None for act in acts) for acts in known]
    usual = (sum(missed) + 1) / (sum(map(len, known)) + 2)
    return [(count + 6 * usual) / (len(acts) + 6) / usual for count, acts in zip(missed, known, strict=True)]


def _by_angle(angle: float, known: Sequence[Sequence[Cues]], bearings: list[float] | None) -> list[float]:
    def density(other: float, spread: float) -> float:
        return _density(apart(2 * angle, 2 * other) / 2, spread, 180)

    ratios = []
    for place, acts in enumerate(known):
        seen = [density(act.angle, _FACING) for act in acts if act.angle is not None]
        guess = density(bearings[place], _GUESSED_FACING) if bearings else 1.0
        ratios.append((1 - _TOSSED) * (sum(seen) + guess + 1) / (len(seen) + 2) + _TOSSED)
    return ratios


def _by_likeness(
    known: Sequence[Sequence[Cues]],
    feature: Callable[[Cues], Sequence[float] | None],
    value: Sequence[float],
    spread: float,
    caution: int,
) -> list[float]:
    """Each place's density at `value`, against that of all places, which counts as `caution` more acts."""
    bells = [
        [_bell(math.dist(seen, value), spread) for act in acts if (seen := feature(act))] for acts in known
    ]
    usual = (sum(map(sum, bells)) + 0.3) / (sum(map(len, bells)) + 1)
    return [(sum(own) + caution * usual) / (len(own) + caution) / usual for own in bells]
