"""Describes a joker's corner, so that the same joker can be known again."""

import cv2
import numpy as np

from vision.imaging.pyramid import Pyramid
from vision.indices.crops import Floats, Window, cropped, moved

_STRIP = Window(14, 72, 12, 9)
"""The index and what is below it. The rest of the card is hidden in a fan."""
_LONGEST_GAP = 7
"""Between two letters of the word, in rows of the strip."""
_AIMS = np.array([(0, 0, turn, 0) for turn in np.linspace(-0.18, 0.18, 7)])
_GRID = (4, 15)


def look(pyramid: Pyramid, pose: Floats) -> tuple[float, ...]:
    """A unit vector. The dot product of two is the likeness of their shapes times that of their inks."""
    strips = cropped(pyramid, moved(np.tile(pose, (len(_AIMS), 1)), _AIMS), _STRIP).astype(np.float32)
    # The strip that runs truest along the word crosses the most strokes.
    strip = strips[np.abs(np.diff(strips[:, :, 2:-2], axis=1)).sum((1, 2, 3)).argmax()]
    paper = np.percentile(strip.reshape(-1, 3), 85, axis=0) + 1
    ink = _fitted(np.clip(1 - strip / paper, 0, 1).astype(np.float32))
    darkness = ink.max(2)
    shape = cv2.resize(cv2.GaussianBlur(darkness, (0, 0), 1.3), _GRID, interpolation=cv2.INTER_AREA)
    blue, green, red = (ink * darkness[..., None] ** 2).sum((0, 1))
    colour = np.array([(blue + green + red) / 3, 3 * (green - red), 1.5 * (blue - (green + red) / 2)])
    vector = np.outer(colour, shape - 0.5 * shape.mean()).ravel() + 1e-9
    return tuple(np.round(vector / np.linalg.norm(vector), 5).tolist())


def _fitted(ink: Floats) -> Floats:
    """The word or sign alone, straightened and stretched to one size, since a pose is only roughly right."""
    darkness = ink.max(2)
    darkness[:2] = 0
    # Above the first letter, a row that is dark from side to side is the table or the card's edge.
    darkness[: _STRIP.row][darkness[: _STRIP.row].min(1) > 0.2] = 0
    marked = (darkness >= 0.5 * darkness[:, 3:-3].max()).astype(np.uint8)
    rows = np.flatnonzero(marked[:, 3:-3].any(1))
    runs = np.split(rows, np.flatnonzero(np.diff(rows) > _LONGEST_GAP) + 1)
    run = max(runs, key=lambda run: (run < 2 * _STRIP.row).sum())
    top, height = int(run[0]), int(run[-1] - run[0]) + 1
    moments = cv2.moments(marked[top : top + height])
    lean = moments["mu11"] / (moments["mu02"] + 10 * moments["m00"])
    width, length = 3 * _GRID[0], 3 * _GRID[1]
    left = (moments["m10"] - lean * moments["m01"]) / moments["m00"] - (width - 1) / 2
    matrix = np.array([[1, lean * height / length, left], [0, height / length, top]])
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return cv2.warpAffine(ink, matrix, (width, length), flags=flags).astype(np.float32)
