"""Looks for crates by their colour alone, as a second opinion that owes nothing to the nets or the board's picture.

The nets can overlook a crate that the picture has too, and see one where the picture has one that has gone.
"""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import cv2
import numpy as np

from vision.board.colours import colour_of
from vision.board.detections import Detection
from vision.scenes.observations import Frame

FEWEST = 4
"""With fewer crates than this in view, there is no telling what is usual."""

_SHRINK = 2
_SAME_HUE, _SATURATED = math.radians(12), 0.78
_CORE = 0.6
"""In widths: the side of a square that a crate fills, whichever way it lies."""
_TRACE, _APART, _MOST_TRACES = 0.55, 0.8, 40
_TO_TINT = np.array([(-0.5 / 0.26, -0.5 / 0.26, 1 / 0.26), (-0.87 / 0.22, 0.87 / 0.22, 0)])
"""From blue, green and red to the two numbers of `colour_of`'s tint, before it divides by the brightness."""


class Plastic(NamedTuple):
    """What the crates in a view are like."""

    tint: complex
    """Its angle is their hue and its length their saturation."""
    width: float
    lean: complex
    """From a crate's foot to its middle."""


def tint_of(thing: Detection) -> complex:
    return complex(*colour_of(*thing.colour)[:2])


def usual_plastic(things: Sequence[Detection]) -> Plastic | None:
    plain = [each for each in things if each.crate > 0.8]
    if len(plain) < FEWEST:
        return None
    tints = np.array([tint_of(each) for each in plain])
    tint = complex(np.median(tints.real), np.median(tints.imag))
    width, lean = np.median([each.width for each in plain]), np.mean([one.middle - one.foot for one in plain])
    return Plastic(tint, float(width), complex(lean)) if abs(tint) > 1 else None


class Fill:
    """For each place in a view, the share of a crate there that would have the crates' colour."""

    def __init__(self, view: Frame, plastic: Plastic) -> None:
        self._view, self._plastic = view, plastic
        small = cv2.resize(view, None, fx=1 / _SHRINK, fy=1 / _SHRINK, interpolation=cv2.INTER_AREA)
        tints = (1, 1j) @ _TO_TINT / plastic.tint
        along, across = cv2.split(cv2.transform(small.astype(np.float32), np.array([tints.real, tints.imag])))
        blue, green, red = cv2.split(small)
        brightness = cv2.max(cv2.max(blue, green), red) + np.float32(24)
        coloured = (np.abs(across) < math.tan(_SAME_HUE) * along) & (along > _SATURATED * brightness)
        side = max(3, round(_CORE * plastic.width / _SHRINK))
        self._shares = cv2.blur(coloured.astype(np.float32), (side, side))

    def at(self, place: complex) -> float:
        """The most within a pixel or two."""
        x, y = max(1, int(place.real / _SHRINK)), max(1, int(place.imag / _SHRINK))
        return float(self._shares[y - 1 : y + 2, x - 1 : x + 2].max(initial=0))

    def traces(self, known: Sequence[Detection]) -> list[Detection]:
        """Crates of no confidence, wherever a small patch of that colour is not one of the `known` things."""
        plastic, shares = self._plastic, self._shares.copy()
        reach = _APART * plastic.width / _SHRINK
        for each in known:
            middle = each.middle / _SHRINK
            cv2.circle(shares, (round(middle.real), round(middle.imag)), round(reach), 0, -1)
        _, _, patches, middles = cv2.connectedComponentsWithStats((shares > _TRACE).astype(np.uint8))
        traces = []
        for area, (x, y) in zip(patches[1:, cv2.CC_STAT_AREA], (middles[1:] + 0.5) * _SHRINK, strict=True):
            if 0.1 < area / reach**2 < 4:
                middle, colour = complex(x, y), tuple(self._view[int(y), int(x)].tolist())
                trace = Detection(
                    middle - plastic.lean, middle, plastic.width, 0, 0, 0, colour, False, np.array([middle])
                )
                traces.append(replace(trace, fill=self.at(middle)))
        return traces[:_MOST_TRACES]
