"""Moves a quad onto the card's edges, more exactly than the corner net can place it."""

import cv2
import numpy as np

from vision.outlines.geometry import NEXT, PREVIOUS, Array, Pyramid, cross, sides, unit

_REACH, _STEPS, _PIECES = 0.03, 12, 12
"""How far to look either way as a share of the card's length, in how many steps, along how many pieces."""


def snapped(pyramid: Pyramid, quad: Array) -> Array:
    reach = _REACH * max(sides(quad))
    lines = np.array([_line(pyramid, start, end, reach) for start, end in zip(quad, quad[NEXT], strict=True)])
    starts, runs = lines[:, 0], lines[:, 1] - lines[:, 0]
    along = cross(starts[PREVIOUS] - starts, runs[PREVIOUS]) / cross(runs, runs[PREVIOUS])
    return np.asarray(starts + runs * along[:, None])


def _line(pyramid: Pyramid, start: Array, end: Array, reach: float) -> Array:
    """Two points on the straight line, near the given one, across which the colour changes most."""
    ends = start + np.array([[0.1], [0.9]]) * (end - start)
    inward = unit(end - start)[::-1] * (-1, 1) * reach
    band = np.concatenate([ends - inward, ends[::-1] + inward])
    pixels = pyramid.cut(band, (_PIECES * 16, 2 * _STEPS + 1)).astype(np.float32)
    strip = cv2.resize(pixels, (_PIECES, 2 * _STEPS + 1), interpolation=cv2.INTER_AREA)
    change = np.sqrt(np.linalg.norm(cv2.Sobel(strip, cv2.CV_32F, 0, 1, ksize=1), axis=2) + 4)
    offsets = np.stack(np.meshgrid(*[np.arange(-_STEPS, _STEPS + 1)] * 2), -1).reshape(-1, 2)
    share = (np.arange(_PIECES) + 0.5) / _PIECES
    rows = np.rint(offsets @ [1 - share, share]).astype(int) + _STEPS
    merit = change[rows, np.arange(_PIECES)].sum(1) * (1 - 0.15 * (offsets**2).sum(1) / _STEPS**2)
    return np.asarray(ends + offsets[merit.argmax(), :, None] / (_STEPS + 0.5) * inward)
