"""Runs the fully convolutional net that compares a view of the board with the board's picture.

It answers for every block of 4 by 4 pixels, with twelve numbers: the logits of the six kinds of thing that
may be there; the logit that the middle of a token or crate is there; and, on one of those, the ways to its
middle and to its foot, and the log of its width.
"""

from dataclasses import dataclass
from functools import lru_cache

import cv2
import numpy as np

from vision.board.light import Pair
from vision.net import MODELS, sigmoid, softmax
from vision.scenes.observations import Frame

BLOCK = 4
KINDS = 6
FIELDS = KINDS + 6
BOARD, TOKEN, DIE, COVER, CRATE, HEAP = range(KINDS)
"""A cover is a hand, a card or anything else that is big. A heap is crates of which one lies on the others."""
WAY_UNIT = 8
USUAL_WIDTH = 28
MODEL = MODELS / "board" / "tokens.onnx"


@dataclass(frozen=True)
class Segmentation:
    """Each array has a row and a column for every block. Places and widths are in pixels of the view."""

    kinds: Frame
    """The chance of each kind, which is the first axis."""
    heat: Frame
    """The chance that the middle of a token or crate is here."""
    middles: Frame
    """Where each block puts the middle of the thing that it is on, as x + iy."""
    widths: Frame

    @classmethod
    def of(cls, fields: Frame) -> "Segmentation":
        heat, across, down, _, _, size = fields[KINDS:]
        return cls(
            softmax(fields[:KINDS], 0),
            sigmoid(heat),
            block_centres(*heat.shape) + WAY_UNIT * (across + 1j * down),
            USUAL_WIDTH * np.exp(np.clip(size, -2, 2)),
        )


def prepared(pair: Pair) -> Frame:
    """Six planes: the view, and how it differs from what was expected."""
    planes = np.empty((6, *pair.seen.shape[:2]), np.float32)
    planes[:3], planes[3:] = cv2.split(pair.seen), cv2.split(pair.expected)
    np.subtract(planes[:3], planes[3:], out=planes[3:])
    planes[:3] -= 128
    planes[:3] /= 96
    planes[3:] /= 32
    return planes


def by_block(image: Frame) -> Frame:
    """The mean colour of each block."""
    return cv2.resize(image, None, fx=1 / BLOCK, fy=1 / BLOCK, interpolation=cv2.INTER_AREA).astype(
        np.float32
    )


@lru_cache(4)
def block_centres(rows: int, columns: int) -> Frame:
    across, down = ((np.arange(count, dtype=np.float32) + 0.5) * BLOCK - 0.5 for count in (columns, rows))
    return np.asarray(across + 1j * down[:, None])
