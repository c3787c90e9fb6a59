"""Names the index at each pose, and says how its card lies."""

from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from vision.poker.crops import CLOSE, WIDE, Floats, Pyramid, moved, sizes, standardised

RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
FACES = (*RANKS, "joker")
SUITS = ("clubs", "diamonds", "hearts", "spades")

# Labels after the ranks. An unreadable index is a real one that is half covered, smudged or strange.
JOKER, UNREADABLE, NOTHING = 13, 14, 15

# The net's outputs.
LABEL = slice(0, 16)
SUIT = slice(16, 20)
CORRECTION = slice(20, 24)
REACH = slice(24, 26)
RIGHT = 26
OUTPUTS = 27

CORRECTION_UNIT = 0.2
TYPICAL_REACH = (2.8, 4.0)

_BATCH = 4
"""Fixed, since OpenCV is slow to change the shape of an input, and small, since the last batch is padded."""
_NUDGES = np.array([(1, 1, 1, -1), (-1, 1, -1, 1), (1, -1, -1, -1), (-1, -1, 1, 1)]) * (
    0.035,
    0.035,
    0.04,
    0.06,
)


@dataclass(frozen=True)
class Corner:
    pose: Floats
    heat: float
    """The detector's confidence."""
    labels: Floats
    """The probability of each rank, of a joker, of an unreadable index, and of no index."""
    suits: Floats
    """A joker's are shared between the two suits of its colour."""
    reach: Floats
    """How far the card's centre is, across and down, in glyph heights."""
    right: float
    """The probability that this is a top right index, so that the centre lies to its left."""
    size: float
    """The glyph's height in pixels."""
    real: float
    """The probability that it is an index at all."""
    legible: float
    """The probability of its likeliest face."""


def softmax(logits: Floats) -> Floats:
    powers = np.exp(logits - logits.max(1, keepdims=True))
    shares: Floats = powers / powers.sum(1, keepdims=True)
    return shares


class Classifier:
    def __init__(self, model: Path) -> None:
        self._net = cv2.dnn.readNetFromONNX(np.fromfile(model, np.uint8))

    def read(self, pyramid: Pyramid, poses: Floats, heat: Floats, careful: bool = False) -> list[Corner]:
        """A careful reading is the mean of four from slightly different poses, and takes four times as long."""
        if len(poses) == 0:
            return []
        views = len(_NUDGES) if careful else 1
        if careful:
            poses = moved(poses.repeat(views, 0), np.tile(_NUDGES, (len(poses), 1)))
        outputs = self._outputs(pyramid, poses)
        answers = (
            moved(poses, np.clip(outputs[:, CORRECTION] * CORRECTION_UNIT, -0.8, 0.8)),
            softmax(outputs[:, LABEL]),
            softmax(outputs[:, SUIT]),
            np.exp(np.clip(outputs[:, REACH], -1.5, 1.5)) * TYPICAL_REACH,
            0.5 + 0.5 * np.tanh(outputs[:, RIGHT] / 2),
        )
        poses, labels, suits, reach, right = (a.reshape(len(heat), views, -1).sum(1) / views for a in answers)
        columns = (
            poses,
            heat.tolist(),
            labels,
            suits,
            reach,
            right[:, 0].tolist(),
            sizes(poses).tolist(),
            (1 - labels[:, NOTHING]).tolist(),
            labels[:, :UNREADABLE].max(1).tolist(),
        )
        return [Corner(*fields) for fields in zip(*columns, strict=True)]

    def _outputs(self, pyramid: Pyramid, poses: Floats) -> Floats:
        padded = np.resize(poses, (-(-len(poses) // _BATCH) * _BATCH, 4))
        close, wide = (standardised(pyramid.crops(padded, window)) for window in (CLOSE, WIDE))
        outputs = np.empty((len(padded), OUTPUTS))
        for start in range(0, len(padded), _BATCH):
            batch = slice(start, start + _BATCH)
            self._net.setInput(close[batch], "close")
            self._net.setInput(wide[batch], "wide")
            outputs[batch] = self._net.forward()
        return outputs[: len(poses)]
