"""Runs the net that takes a close look at one spot of the board. It knows shapes far better than the first net.

It gives nine numbers: the logits of the kind of thing that the spot is on, and, for a token, the ways to
its middle and to its foot, and the log of its width.
"""

from functools import cache
from pathlib import Path
from threading import Lock
from typing import Any, NamedTuple

import cv2
import numpy as np

from vision.board.light import Pair
from vision.board.net import USUAL_WIDTH, WAY_UNIT, prepared
from vision.scenes.observations import Frame

SIDE = 56
ZOOM = 0.78
OUTPUTS = 9
MODEL = Path(__file__).parents[1] / "models" / "board" / "closeups.onnx"

_BATCH = 4
_lock = Lock()


class Closeups(NamedTuple):
    """An entry for each spot, as `Maps` has for each block."""

    kinds: Frame
    middles: Frame
    feet: Frame
    widths: Frame


def closeup(pair: Pair, spot: complex, step: complex = 1 / ZOOM, mirrored: bool = False) -> Frame:
    """The planes around a spot. `step` is the way in the view from one of their pixels to the next on the right."""
    down = step * (-1j if mirrored else 1j)
    origin = spot - (step + down) * (SIDE - 1) / 2
    matrix = np.array([[step.real, down.real, origin.real], [step.imag, down.imag, origin.imag]])
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    seen, expected = (
        cv2.warpAffine(image, matrix, (SIDE, SIDE), flags=flags, borderMode=cv2.BORDER_REPLICATE)
        for image in (pair.seen, pair.expected)
    )
    return prepared(Pair(seen, expected))


def look_closely(pair: Pair, spots: Frame, mirrored: bool = False) -> Closeups:
    """Spots are x + iy. A mirrored look gives a second opinion."""
    planes = np.zeros((len(spots) + -len(spots) % _BATCH, 6, SIDE, SIDE), np.float32)
    for number, spot in enumerate(spots.tolist()):
        planes[number] = closeup(pair, spot, mirrored=mirrored)
    found = np.zeros((len(planes), OUTPUTS))
    with _lock:
        for start in range(0, len(planes), _BATCH):
            _net().setInput(planes[start : start + _BATCH])
            found[start : start + _BATCH] = _net().forward()
    fields = found[: len(spots)].T
    kinds = np.exp(fields[:4] - fields[:4].max(0))
    middles, feet = (
        spots + WAY_UNIT * (fields[i] + (-1j if mirrored else 1j) * fields[i + 1]) for i in (4, 6)
    )
    return Closeups(kinds / kinds.sum(0), middles, feet, USUAL_WIDTH * np.exp(np.clip(fields[8], -2, 2)))


@cache
def _net() -> Any:
    return cv2.dnn.readNetFromONNX(np.fromfile(MODEL, np.uint8))
