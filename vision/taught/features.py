"""A card's print as local contrast, which light and shade hardly change."""

import math

import cv2
import numpy as np

from vision.net import Array
from vision.scenes.observations import Frame

Size = tuple[int, int]
COARSE, MEDIUM, FINE = (32, 48), (64, 96), (96, 144)
RIM = 3
"""Pixels of the finest size that are left out all round, where a cut may have caught the table."""

FACE_MASK = np.pad(np.ones((FINE[1] - 2 * RIM, FINE[0] - 2 * RIM), np.uint8), RIM)
for _view in (FACE_MASK, FACE_MASK[::-1], FACE_MASK[:, ::-1], FACE_MASK[::-1, ::-1]):
    _view[RIM, RIM : RIM + 2] = _view[RIM + 1, RIM] = 0

OPPONENTS = np.array([[0.25, 0.45, 0.3], [0, -0.6, 0.6], [0.5, -0.25, -0.25]], np.float32)
_SUM = np.ones((3, 3), np.float32)


def shrunk_mask(mask: Array, size: Size) -> Array:
    return (cv2.resize(mask * np.uint8(255), size, interpolation=cv2.INTER_AREA) > 160).astype(np.uint8)


def contrast(picture: Frame, mask: Array, size: Size) -> Array:
    """Three opponent colours between -1 and 1, and 0 outside the mask. Both inputs are of the finest size."""
    left, top, width, height = (side * size[0] / FINE[0] for side in cv2.boundingRect(mask))
    # Even bounds at every size are whole pixels at the finest.
    x, y = int(left) // 2 * 2, int(top) // 2 * 2
    right, bottom = math.ceil((left + width) / 2) * 2, math.ceil((top + height) / 2) * 2
    window = tuple(
        slice(a * FINE[0] // size[0], b * FINE[0] // size[0]) for a, b in ((y, bottom), (x, right))
    )
    shown = cv2.cvtColor(mask[window] * np.uint8(255), cv2.COLOR_GRAY2BGR)
    pixels, shares = (
        cv2.resize(part, (right - x, bottom - y), interpolation=cv2.INTER_AREA).astype(np.float32)
        for part in (picture[window] & shown, shown)
    )
    colours, weight = cv2.transform(pixels, OPPONENTS), shares / 255
    near, wide = (
        cv2.GaussianBlur(colours, (reach, reach), sigma)
        / (cv2.GaussianBlur(weight, (reach, reach), sigma) + 1e-4)
        for reach, sigma in ((3, 0.8), (11, 2.8))
    )
    level = cv2.transform(wide, np.array([[1, 0, 0]] * 3, np.float32)) + (0.3 * cv2.mean(wide)[0] + 6)
    change = (near - wide) / level * weight
    result = np.zeros((size[1], size[0], 3), np.float32)
    result[y:bottom, x:right] = change / np.sqrt(cv2.transform(change * change, _SUM) + 0.2**2)
    return result
