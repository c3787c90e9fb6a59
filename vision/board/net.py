"""Runs the net that compares a view of the board with the empty board.

It answers for every block of 4 by 4 pixels, with ten numbers: the logits of the four kinds of thing that
may be there; the logit that a token's middle is there; and, on a token, the ways to its middle and to its
foot, and the log of its width.
"""

from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import cv2
import numpy as np

from vision.board.light import Pair
from vision.scenes.observations import Frame

BLOCK = 4
FIELDS = 10
BOARD, TOKEN, SMALL, COVER = range(4)
"""The kinds. A small thing is a crate or a die; a cover is a hand, a card or anything else that is big."""
WAY_UNIT = 8
USUAL_WIDTH = 28
MODEL = Path(__file__).parents[1] / "models" / "board" / "tokens.onnx"


@dataclass(frozen=True)
class Maps:
    """Each has a row and a column for every block. Places and widths are in pixels of the view."""

    kinds: Frame
    """The chance of each kind, which is the first axis."""
    heat: Frame
    middles: Frame
    feet: Frame
    """Like `middles`, as complex numbers x + iy."""
    widths: Frame


def prepared(pair: Pair) -> Frame:
    """Six planes: the view, and how it differs from what was expected."""
    planes = np.empty((6, *pair.seen.shape[:2]), np.float32)
    planes[:3], planes[3:] = cv2.split(pair.seen), cv2.split(pair.expected)
    np.subtract(planes[:3], planes[3:], out=planes[3:])
    planes[:3] -= 128
    planes[:3] /= 96
    planes[3:] /= 32
    return planes


@lru_cache(4)
def block_centres(rows: int, columns: int) -> Frame:
    across, down = ((np.arange(count, dtype=np.float32) + 0.5) * BLOCK - 0.5 for count in (columns, rows))
    return np.asarray(across + 1j * down[:, None])


class TokenNet:
    """OpenCV is slow to change the shape of a net's input, so keep one of these for each shape."""

    def __init__(self) -> None:
        self._net = cv2.dnn.readNetFromONNX(np.fromfile(MODEL, np.uint8))

    def compare(self, pair: Pair) -> Maps:
        """The pair's sides are multiples of 32."""
        self._net.setInput(prepared(pair)[None])
        fields = self._net.forward()[0]
        kinds = np.exp(fields[:4] - fields[:4].max(0))
        centres = block_centres(*fields.shape[1:])
        middles, feet = (centres + WAY_UNIT * (fields[i] + 1j * fields[i + 1]) for i in (5, 7))
        heat = 1 / (1 + np.exp(-np.clip(fields[4], -30, 30)))
        return Maps(
            kinds / kinds.sum(0), heat, middles, feet, USUAL_WIDTH * np.exp(np.clip(fields[9], -2, 2))
        )
