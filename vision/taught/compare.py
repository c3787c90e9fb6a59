"""Measures, cell by cell, how the print that shows of a card differs from a taught picture.

Light, focus and a bend in the card are fitted first, so that they do not count as differences.
"""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.observations import Frame
from vision.taught.features import FACE_MASK, FINE, OPPONENTS
from vision.taught.geometry import Array, homography, rectangle

CELL = 4
CELLS = FINE[0] // CELL, FINE[1] // CELL
_DETAIL = OPPONENTS * np.array([[1], [0.6], [0.6]], np.float32)
"""Cameras record fine colour less truly than fine brightness."""
_LEVELS = 0.7 * np.eye(3) + 0.1
_CAST = np.array([0.25, 0.35])
"""The most, as logarithms of red over green and of blue over yellow, by which light tints a card."""
_SHARPEST, _SOFTEST = -0.8, 0.35
_LEAST_GAIN, _MOST_GAIN = 0.7, 2.2
_PRINT, _SLOPES, _CURVE = 0, slice(1, 3), 3


@dataclass(frozen=True)
class Fit:
    """Maps have a value for each cell of the `Print`'s window."""

    shows: Array
    misfit: Array
    """The squared difference. Near an edge, what could be the next card or its shadow is left out."""
    share: Array
    """The misfit as a share of the print there and of the card's usual print: about 1 for unlike print."""
    printed: float
    """About how many cells hold print."""
    boldest: float
    """The most print in any cell."""
    mean_misfit: float
    mean_print: float
    tint: float
    """The squared difference in broad colour that no cast of light explains."""


class Print:
    """What shows of one card, from a picture and a mask of the finest size."""

    def __init__(self, picture: Frame, visible: Array) -> None:
        left, top, width, height = cv2.boundingRect(visible)
        self.window = np.s_[
            top // CELL : -(-(top + height) // CELL), left // CELL : -(-(left + width) // CELL)
        ]
        rows, columns = (slice(span.start * CELL, span.stop * CELL) for span in self.window)
        self._origin, self._mask = (columns.start, rows.start), visible[rows, columns]
        self._size = self._mask.shape[::-1]
        self._cells = self._size[0] // CELL, self._size[1] // CELL
        self._weight = cv2.cvtColor(self._mask, cv2.COLOR_GRAY2BGR).astype(np.float32)
        shares = self._pooled(self._weight)
        self._enough = np.maximum(0.7 * shares[..., 0], 0.3)
        self._wide_shares = _blurred(shares, 1.5) + 1e-4
        self._evening = self._weight / (_blurred(self._weight, 0.8) + 1e-4)
        depth = cv2.distanceTransform(visible, cv2.DIST_L2, 3)[rows, columns]
        self._inland = self._pooled((depth > max(3, 2 + 0.1 * depth.max())).astype(np.float32))
        detail, self._colours = self._detail(picture[rows, columns])
        inner = cv2.erode(self._weight, np.ones((3, 3), np.uint8))
        changes = [cv2.Sobel(detail, cv2.CV_32F, *way, ksize=1, scale=0.5) for way in ((1, 0), (0, 1))]
        changes.append(cv2.Laplacian(detail, cv2.CV_32F))
        self._terms = np.stack([self._by_cell(term) for term in (detail, *(c * inner for c in changes))], 2)
        self._products = self._terms @ self._terms.swapaxes(2, 3).copy()

    def fit(self, taught: Frame, corners: Array) -> Fit:
        """`corners` are where those of the taught picture lie in the card's."""
        matrix, inverse = homography(corners - self._origin, rectangle(FINE)), cv2.WARP_INVERSE_MAP
        placed = cv2.warpPerspective(
            taught, matrix, self._size, flags=inverse | cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE
        )
        on_face = cv2.warpPerspective(FACE_MASK, matrix, self._size, flags=inverse) & self._mask
        inside = self._pooled(on_face.astype(np.float32))
        shows = inside > self._enough
        inside *= shows
        area = float(inside.sum()) + 1e-6
        detail, colours = self._detail(placed)
        theirs = self._by_cell(detail) * shows[..., None]
        expected = np.einsum("ijk,ijk->ij", theirs, theirs)
        mixed = np.einsum("ijtk,ijk->ijt", self._terms, theirs)
        misfit, energy = _unexplained(self._products * shows[..., None, None], mixed, expected, area)
        misfit = self._inland * misfit + (1 - self._inland) * 0.5 * np.minimum(misfit, expected)
        misfit, energy = _blurred(np.maximum(misfit, 0), 0.5), _blurred(energy, 0.5)
        mean_misfit, mean_print = (float(plane.sum()) / area + 1e-6 for plane in (misfit, energy))
        off, weights = (self._colours - colours).reshape(-1, 2), inside.ravel() / area
        tint = weights @ (off - np.clip(weights @ off, -_CAST, _CAST)) ** 2
        printed = float(expected.sum() ** 2 / ((expected**2).sum() + 1e-9))
        share = misfit / (energy + 2 * mean_print)
        return Fit(
            shows,
            misfit,
            share,
            printed,
            float(energy.max()) + 1e-6,
            mean_misfit,
            mean_print,
            float(tint.sum()),
        )

    def _detail(self, picture: Frame) -> tuple[Array, Array]:
        """Each pixel's difference from its surroundings as a share of their level; and each cell's colour."""
        values = picture.astype(np.float32)
        wide = _blurred(self._pooled(values * self._weight), 1.5) / self._wide_shares
        level = cv2.transform(wide, _LEVELS) + (0.1 * sum(cv2.mean(picture, self._mask)) + 6)
        values -= cv2.resize(wide, self._size)
        values *= cv2.resize(1 / level, self._size)
        detail = _blurred(cv2.transform(values, _DETAIL) * self._weight, 0.8) * self._evening
        return detail, cv2.transform(np.log(wide + 25), OPPONENTS[1:])

    def _pooled(self, values: Array) -> Array:
        return cv2.resize(values, self._cells, interpolation=cv2.INTER_AREA)

    def _by_cell(self, values: Array) -> Array:
        columns, rows = self._cells
        return values.reshape(rows, CELL, columns, 3 * CELL).swapaxes(1, 2).reshape(rows, columns, -1)


def _unexplained(own: Array, mixed: Array, expected: Array, area: float) -> tuple[Array, Array]:
    """Per cell, the squared difference that is left after fitting, and the energy of both prints.

    The inputs are sums over each cell of products: of the card's terms with each other, of those with
    the taught print, and of that with itself.
    """
    pair = np.s_[_PRINT :: _CURVE - _PRINT]
    plain, curved = np.linalg.solve(own.sum((0, 1))[pair, pair] + 1e-4 * np.eye(2), mixed.sum((0, 1))[pair])
    focus = np.array([1, 0, 0, np.clip(curved / max(plain, 1e-3), _SHARPEST, _SOFTEST)], np.float32)
    focused = (own.reshape(-1, 4) @ focus).reshape(mixed.shape)
    seen = focused @ focus
    floor = 0.3 * expected.sum() / area + 1e-4
    # Contrast is judged where print is expected, and may fall far (glare) but rise little: that is foreign ink.
    printed = expected / (expected + floor)
    overall = ((printed * expected).sum() + 1e-3) / ((printed * seen).sum() + 1e-3)
    local = (_blurred(expected, 1.8) + floor) / (_blurred(seen, 1.8) * overall + floor)
    gain = np.sqrt(overall * np.clip(local, _LEAST_GAIN**2, _MOST_GAIN**2))
    energy = seen * gain**2 + expected
    pull = (mixed[..., _SLOPES] - gain[..., None] * focused[..., _SLOPES]) * gain[..., None]
    bent = _bend_saving(own[..., [1, 1, 2], [1, 2, 2]] * (gain**2)[..., None], pull, area)
    return energy - 2 * gain * (mixed @ focus) - bent, energy


def _bend_saving(slopes: Array, pull: Array, area: float) -> Array:
    """By how much a smooth Lucas-Kanade flow lessens each cell's squared difference."""
    own_xx, own_xy, own_yy = cv2.split(slopes)
    damping = 0.15 * (own_xx.sum() + own_yy.sum()) / area + 1e-5
    xx, xy, yy = cv2.split(_blurred(slopes, 2.2))
    x, y = cv2.split(_blurred(pull, 2.2))
    xx, yy = xx + damping, yy + damping
    determinant = xx * yy - xy * xy
    u, v = (x * yy - y * xy) / determinant, (y * xx - x * xy) / determinant
    return np.asarray(
        u * (2 * pull[..., 0] - u * own_xx - 2 * v * own_xy) + v * (2 * pull[..., 1] - v * own_yy)
    )


def _blurred(values: Array, sigma: float) -> Array:
    reach = 2 * round(2 * sigma) + 1
    return cv2.GaussianBlur(values, (reach, reach), sigma, borderType=cv2.BORDER_CONSTANT)
