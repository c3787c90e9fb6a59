"""Reads a square around what may be a die.

The net gives twelve numbers: the logits of no die and of 1 to 6 pips; the way to the middle of the top
face, in quarters of the edge; the log of the true edge over the supposed one, times four; and the cosine
and sine of four times the angle of the face's sides.
"""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from vision.dice.detector import Spots
from vision.net import MODELS, shared_net, softmax
from vision.scenes.observations import Frame

SIDE = 48
EDGE = 22
"""How many pixels of the square the die's edge takes."""
OUTPUTS = 12
MODEL = MODELS / "dice" / "classifier.onnx"

_BATCH = 2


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


def classified(frame: Frame, spots: Spots, mirrored: bool = False, turn: complex = 1) -> Answers:
    """A mirrored or turned square gives a second opinion: test-time augmentation."""
    side = -1 if mirrored else 1
    squares = [square(frame, x, y, edge, turn)[..., ::side] for x, y, edge, _ in spots.tolist()]
    found = shared_net(MODEL).run_in_batches(np.stack(squares), _BATCH) if squares else np.zeros((0, OUTPUTS))
    chances = softmax(found[:, :7])
    ways = (side * found[:, 7] + 1j * found[:, 8]) * turn * spots[:, 2] / 4
    places = spots[:, :2] + np.c_[ways.real, ways.imag]
    edges = spots[:, 2] * np.exp(np.clip(found[:, 9] / 4, -0.4, 0.4))
    return Answers(
        chances, np.c_[places, edges, 1 - chances[:, 0]], (found[:, 10] + side * 1j * found[:, 11]) * turn**4
    )
