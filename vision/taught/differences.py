"""Asks a net where the print that shows of a card is not that of a taught picture.

Light is taken out beforehand. The net has learnt to overlook blur, glare, a bend, and the next card's edge.
"""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.net import MODELS, Array, shared_net
from vision.outlines.geometry import homography, rectangle
from vision.scenes.observations import Frame
from vision.taught.features import FACE_MASK, FINE, OPPONENTS

CELL = 4
PLANES = 9
"""Three of the card's detail, three of the taught picture's, two of the difference in broad colour, and the mask."""
SAME = -12.0
"""The log odds given to a cell that does not show."""

_STEP = 8
"""The net's inputs have sides that are multiples of this."""
_LEVELS = 0.7 * np.eye(3) + 0.1
_CAST = np.array([0.25, 0.35])
"""The most, as logarithms of red over green and of blue over yellow, by which light tints a card."""


@dataclass(frozen=True)
class Differences:
    odds: Array
    """For each cell of the `Print`'s window, the log odds that something else is printed there."""
    printed: float
    """About how many cells of the taught picture hold print."""

    @property
    def peak(self) -> float:
        return float(self.odds.max())


class Print:
    """What shows of one card, from a picture and a mask of the finest size."""

    def __init__(self, picture: Frame, visible: Array) -> None:
        left, top, width, height = cv2.boundingRect(visible)
        rows, columns = _span(top, height), _span(left, width)
        self.window = tuple(slice(span.start // CELL, span.stop // CELL) for span in (rows, columns))
        self._origin, self._mask = (columns.start, rows.start), visible[rows, columns]
        self._size = self._mask.shape[::-1]
        self._cells = self._size[0] // CELL, self._size[1] // CELL
        self._weight = cv2.cvtColor(self._mask, cv2.COLOR_GRAY2BGR).astype(np.float32)
        self._wide_shares = _blurred(self._pooled(self._weight)) + 1e-4
        self._seen, self._colours = self._detail(picture[rows, columns])

    def against(self, taught: Frame, corners: Array) -> Differences:
        """`corners` are where those of the taught picture lie in the card's."""
        planes = self.planes(taught, corners)
        logits = shared_net(MODELS / "taught" / "differences.onnx").run(planes[None])[0, 0]
        odds = np.where(self._pooled(planes[-1]) > 0.3, logits, SAME)
        ink = self._pooled(planes[3] ** 2)
        return Differences(odds, float(ink.sum() ** 2 / ((ink**2).sum() + 1e-9)))

    def planes(self, taught: Frame, corners: Array) -> Array:
        matrix, inverse = homography(corners - self._origin, rectangle(FINE)), cv2.WARP_INVERSE_MAP
        placed = cv2.warpPerspective(
            taught, matrix, self._size, flags=inverse | cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE
        )
        both = cv2.warpPerspective(FACE_MASK, matrix, self._size, flags=inverse) & self._mask
        detail, colours = self._detail(placed)
        off = cv2.resize(self._colours - colours, self._size)
        cast = np.clip(cv2.mean(off, both)[:2], -_CAST, _CAST)
        planes = np.ones((PLANES, *both.shape), np.float32)
        for place, values in ((0, self._seen), (3, detail)):
            middle, spread = cv2.meanStdDev(values, mask=both)
            strength = np.sqrt((middle**2 + spread**2).sum() + 0.03**2)
            np.multiply(values.transpose(2, 0, 1), np.float32(0.7 / strength), out=planes[place : place + 3])
        planes[6:8] = 4 * (off.transpose(2, 0, 1) - cast.astype(np.float32)[:, None, None])
        planes *= both
        return np.clip(planes, -4, 4, out=planes)

    def _detail(self, picture: Frame) -> tuple[Array, Array]:
        """Each pixel's difference from its surroundings as a share of their level; and each cell's colour."""
        values = picture.astype(np.float32)
        wide = _blurred(self._pooled(values * self._weight)) / self._wide_shares
        level = cv2.transform(wide, _LEVELS) + (0.1 * sum(cv2.mean(picture, self._mask)) + 6)
        values -= cv2.resize(wide, self._size)
        values *= cv2.resize(1 / level, self._size)
        return cv2.transform(values, OPPONENTS), cv2.transform(np.log(wide + 25), OPPONENTS[1:])

    def _pooled(self, values: Array) -> Array:
        return cv2.resize(values, self._cells, interpolation=cv2.INTER_AREA)


def _span(start: int, length: int) -> slice:
    return slice(start // _STEP * _STEP, -(-(start + length) // _STEP) * _STEP)


def _blurred(cells: Array) -> Array:
    return cv2.GaussianBlur(cells, (7, 7), 1.5, borderType=cv2.BORDER_CONSTANT)
