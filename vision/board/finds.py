"""Turns the first net's maps into single tokens, each checked in a close-up and given its colour."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from vision.board.closeups import Closeups, look_closely
from vision.board.colour_sampling import Colour, token_colour
from vision.board.colours import SAME_COLOUR, colour_distance, colour_of
from vision.board.light import Pair
from vision.board.net import BLOCK, BOARD, COVER, SMALL, TOKEN, Maps, block_centres
from vision.board.spots import spots_in
from vision.scenes.observations import Frame

_SLIGHTEST = 0.01
_WEIGHTS = np.array([0.98, -0.69, 0.66, 0.46, 0.74, -2.59, 3.88, 6.73, -2.51])
"""For `_signs`: a logistic regression on rendered scenes."""


@dataclass(frozen=True)
class Find:
    """Something that may be a token. Places are x + iy, in pixels of the view."""

    foot: complex
    middle: complex
    width: float
    confidence: float
    colour: Colour
    """Blue, green and red, in the light of the whitened picture."""

    def enlarged(self, factor: float) -> "Find":
        return replace(self, foot=self.foot * factor, middle=self.middle * factor, width=self.width * factor)


def tokens_in(maps: Maps, pair: Pair, empty: Frame) -> list[Find]:
    """Most confident first."""
    spots = spots_in(maps)
    close = look_closely(pair, spots)
    unsettled = np.abs(close.kinds[TOKEN] - 0.5) < 0.48
    for field, again in zip(close, look_closely(pair, spots[unsettled], mirrored=True), strict=True):
        field[..., unsettled] = (field[..., unsettled] + again) / 2
    seen, empty = (
        cv2.resize(image, maps.heat.shape[::-1], interpolation=cv2.INTER_AREA).astype(np.float32)
        for image in (pair.seen, empty)
    )
    worthy = np.flatnonzero(close.kinds[TOKEN] > _SLIGHTEST).tolist()
    finds = [_find(maps, close, number, complex(spots[number]), seen, empty) for number in worthy]
    return _one_each([find for find in finds if find.confidence > _SLIGHTEST])


def _find(maps: Maps, close: Closeups, number: int, spot: complex, seen: Frame, empty: Frame) -> Find:
    middle, width = complex(close.middles[number]), float(close.widths[number])
    row, column, reach = int(spot.imag // BLOCK), int(spot.real // BLOCK), round(1.1 * width / BLOCK)
    around = np.s_[max(row - reach, 0) : row + reach + 1, max(column - reach, 0) : column + reach + 1]
    kinds, centres = maps.kinds[:, around[0], around[1]], block_centres(*maps.heat.shape)[around]
    gaps = np.abs(centres - (spot + middle) / 2) / width
    own = (kinds[TOKEN] + kinds[SMALL] + 0.02) ** 2 * np.exp(-((gaps / 0.42) ** 4))
    inner, bare = own >= 0.1 * own.max(), kinds[BOARD] > 0.7
    colour = token_colour(seen[around][inner], own[inner], seen[around][bare], empty[around][bare])
    first = np.average(kinds.reshape(4, -1), 1, own.ravel())
    signs = _signs(close.kinds[:, number], first, maps.heat[around][inner].max(), kinds[COVER].mean(), colour)
    confidence = float(1 / (1 + np.exp(-signs @ _WEIGHTS)))
    return Find(complex(close.feet[number]), middle, width, confidence, colour)


def _signs(close: Frame, first: Frame, heat: float, covered: float, colour: Colour) -> Frame:
    """Each net's chances of the kinds, the heat, and the covered share of the surroundings.

    Both nets lean towards a crate for anything orange, so a colour too vivid for wood counts against that.
    """
    chances = np.array(
        [close[TOKEN], close[TOKEN] + close[SMALL], first[TOKEN], first[TOKEN] + first[SMALL], heat]
    )
    blue, green, red = colour
    vivid = (
        np.clip((1 - blue / (red + 1) - 0.7) / 0.15, 0, 1) * np.clip((red - 100) / 80, 0, 1) * (red > green)
    )
    odds = np.log((chances + 0.003) / (1.003 - chances))
    return np.asarray(np.r_[odds, covered, vivid * close[SMALL], vivid * first[SMALL], 1])


def _one_each(finds: list[Find]) -> list[Find]:
    """Two spots can be on one token, such as the head and the body of a tall pawn."""
    kept: list[Find] = []
    for find in sorted(finds, key=lambda find: -find.confidence):
        twin = next((number for number, other in enumerate(kept) if _same(find, other)), None)
        if twin is None:
            kept.append(find)
        elif find.confidence > 0.5 and _is_head(kept[twin], find):
            kept[twin] = replace(find, confidence=kept[twin].confidence)
    return kept


def _same(one: Find, other: Find) -> bool:
    gap = min(abs(one.foot - other.foot), abs(one.middle - other.middle)) / max(one.width, other.width)
    alike = colour_distance(colour_of(*one.colour), colour_of(*other.colour)) < 0.8 * SAME_COLOUR
    return gap < 0.25 or (
        alike and (gap < 0.65 or (gap < 1.4 and (_is_head(one, other) or _is_head(other, one))))
    )


def _is_head(find: Find, body: Find) -> bool:
    return find.width < 0.82 * body.width
