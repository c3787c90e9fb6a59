"""Finds what may be arms in the foreground of one glance. A point is x + iy, in pixels of the glance."""

import cmath
import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np

from vision.imaging.foreground import Foreground
from vision.scenes.observations import Frame

SAME_ARM = 40.0
"""Entries that are fewer degrees apart than this are one player's."""

CROSSES, TOUCHES_ANOTHER, SHADOW_CROSSES, NEAR_EDGE = 1.0, 0.5, 0.3, 0.1
"""How certain a limb's entry is. A sleeve of the table's colour shows only by its shadow, or not at all."""

_SMALLEST_HAND = 0.003
"""As a share of the picture."""
_RIM, _NEAR_EDGE = 0.07, 0.12
"""As shares of its longer side. Within the rim, people's bodies come and go."""
_LEAST_OPACITY = 1 / 3


@dataclass(frozen=True)
class Limb:
    size: int
    entry: complex | None
    """Where it comes into the picture. None if nothing leads from it to the edge."""
    certainty: float
    opacity: float
    """From 0 for a shadow, through which the table's pattern shows, to 1."""
    sleeve: tuple[int, int, int] | None
    """The colour at its entry."""


def find_limbs(foreground: Foreground) -> Iterator[tuple[Limb, Frame]]:
    """Each thing that is large enough to be a hand and is no shadow, with its mask."""
    solid = foreground.solid
    _count, labels = cv2.connectedComponents(foreground.differs.view(np.uint8))
    least = _SMALLEST_HAND * solid.size
    inner = _inset(solid.shape) > _RIM * max(solid.shape)
    for label in np.flatnonzero(np.bincount(labels[solid & inner]) >= least / 2):
        region = labels == label
        entries, certainty = _way_in(region, region & solid)
        for entry, part in _parts(region, entries):
            thing, opaque, shows = (
                int(np.count_nonzero(part & inner & mask))
                for mask in (solid, foreground.opaque, foreground.shows)
            )
            evidence = 5 * opaque + 0.2 * thing
            if thing >= least / 2 and (opacity := evidence / (evidence + shows)) > _LEAST_OPACITY:
                mask = part & solid
                sleeve = _sleeve(foreground, mask if certainty == CROSSES else part)
                sure = certainty if len(entries) < 2 else min(certainty, TOUCHES_ANOTHER)
                yield Limb(int(np.count_nonzero(mask)), entry, sure, opacity, sleeve), mask


def bearing_of(point: complex, shape: tuple[int, ...]) -> float:
    """Degrees clockwise from the top, seen from the middle of a picture of this shape."""
    return math.degrees(cmath.phase((point - complex(shape[1], shape[0]) / 2) * 1j)) % 360


def points_of(mask: Frame) -> Frame:
    rows, columns = np.divmod(np.flatnonzero(mask), mask.shape[1])
    points: Frame = columns + 0.5 + 1j * (rows + 0.5)
    return points


@cache
def _inset(shape: tuple[int, int]) -> Frame:
    """How many pixels lie between each pixel and the picture's edge."""
    rows, columns = (np.minimum(np.arange(length), np.arange(length)[::-1]) for length in shape)
    inset: Frame = np.minimum.outer(rows, columns).astype(np.int16)
    return inset


def _way_in(region: Frame, thing: Frame) -> tuple[list[complex], float]:
    """The entries of a thing, or else of the region that it makes with its shadow, and how certain they are."""
    inset = _inset(region.shape)
    nearest = int(inset[thing].min())
    if nearest <= 1:
        return _entries(thing & (inset <= 1)), CROSSES
    if (contact := region & (inset == 0)).any():
        return _entries(contact), SHADOW_CROSSES
    if nearest < _NEAR_EDGE * max(region.shape):
        return _entries(thing & (inset <= nearest + 1)), NEAR_EDGE
    return [], 0.0


def _entries(contact: Frame) -> list[complex]:
    """The middle of each stretch of these pixels that is far enough from the others to be another arm."""
    points = points_of(contact)
    bearings = np.angle(points - complex(*contact.shape[::-1]) / 2, deg=True)
    order = np.argsort(bearings)
    starts = np.flatnonzero(np.diff(bearings[order], append=bearings[order[0]] + 360) > SAME_ARM) + 1
    if len(starts) < 2:  # with no gap, it is all round the picture
        return [complex(points.mean())] * len(starts)
    stretches = np.split(np.roll(points[order], -starts[0]), starts[1:] - starts[0])
    return [complex(stretch.mean()) for stretch in stretches]


def _parts(region: Frame, entries: list[complex]) -> Iterator[tuple[complex | None, Frame]]:
    """Arms that touch are parted where they are equally far from their entries."""
    if len(entries) < 2:
        yield next(iter(entries), None), region
        return
    owners = np.full(region.shape, -1)
    owners[region] = np.abs(points_of(region)[:, None] - np.array(entries)).argmin(axis=1)
    for number, entry in enumerate(entries):
        yield entry, owners == number


def _sleeve(foreground: Foreground, mask: Frame) -> tuple[int, int, int] | None:
    cloth = foreground.colours[mask & (_inset(mask.shape) <= 3)]
    if not len(cloth):
        return None
    middle = np.sort(cloth, axis=0)[len(cloth) // 2] / foreground.exposure
    blue, green, red = (min(255, round(tone)) for tone in middle)
    return blue, green, red
