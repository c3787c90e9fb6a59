"""Reads a square around what may be a die.

The net gives twelve numbers: the logits of no die and of 1 to 6 pips; the way to the middle of the top
face, in quarters of the edge; the log of the true edge over the supposed one, times four; and the cosine
and sine of four times the angle of the face's sides.
"""

import math
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from vision.dice.detector import Spots
from vision.scenes.observations import Frame

SIDE = 48
EDGE = 22
"""How many pixels of the square the die's edge takes."""
OUTPUTS = 12
MODEL = Path(__file__).parents[1] / "models" / "dice" / "classifier.onnx"

_BATCH = 4


@dataclass(frozen=True)
class Answers:
    chances: Frame
    """A row for each spot: no die, then 1 to 6."""
    spots: Spots
    """Corrected, with the chance of being a die."""
    turns: Frame
    """Complex numbers whose angles are four times the faces'."""


def square(frame: Frame, x: float, y: float, edge: float, turn: complex = 1) -> Frame:
    """Three standardised planes. `turn` is the direction in the frame that becomes the square's rightwards."""
    fine = max(1, min(4, round(edge / EDGE + 0.1)))
    step, middle = turn * edge / EDGE / fine, (SIDE * fine - 1) / 2
    origin = complex(x, y) - step * complex(middle, middle)
    matrix = np.array([[step.real, -step.imag, origin.real], [step.imag, step.real, origin.imag]])
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    cut = cv2.warpAffine(
        frame, matrix, (SIDE * fine, SIDE * fine), flags=flags, borderMode=cv2.BORDER_REPLICATE
    )
    pixels = cv2.resize(cut, (SIDE, SIDE), interpolation=cv2.INTER_AREA).astype(np.float32)
    means, spreads = (part.ravel().tolist() for part in cv2.meanStdDev(pixels[12:36, 12:36]))
    centred = pixels.transpose(2, 0, 1) - sum(means) / 3
    spread = math.sqrt(
        sum(s * s + 0.25 * (m - sum(means) / 3) ** 2 for m, s in zip(means, spreads, strict=True)) / 3
    )
    return np.asarray(np.clip(centred / (spread + 4), -4, 4))


class Classifier:
    def __init__(self) -> None:
        self._net = cv2.dnn.readNetFromONNX(np.fromfile(MODEL, np.uint8))

    def read(self, frame: Frame, spots: Spots, mirrored: bool = False) -> Answers:
        """A mirrored square gives a second opinion."""
        squares = np.zeros((len(spots) + -len(spots) % _BATCH, 3, SIDE, SIDE), np.float32)
        side = -1 if mirrored else 1
        for planes, (x, y, edge, _) in zip(squares, spots.tolist(), strict=False):
            planes[:] = square(frame, x, y, edge)[..., ::side]
        found = np.zeros((len(squares), OUTPUTS))
        for start in range(0, len(squares), _BATCH):
            self._net.setInput(squares[start : start + _BATCH])
            found[start : start + _BATCH] = self._net.forward()
        found = found[: len(spots)]
        chances = np.exp(found[:, :7] - found[:, :7].max(1, keepdims=True))
        chances /= chances.sum(1, keepdims=True)
        places = spots[:, :2] + found[:, 7:9] * (side, 1) * spots[:, 2:3] / 4
        edges = spots[:, 2] * np.exp(np.clip(found[:, 9] / 4, -0.4, 0.4))
        return Answers(
            chances, np.c_[places, edges, 1 - chances[:, 0]], found[:, 10] + side * 1j * found[:, 11]
        )
