"""Reads the numeral of an index with a net that sees only its glyph, and has nothing else to learn."""

import numpy as np

from vision.indices.crops import Floats, Pyramid, Window, moved, standardised
from vision.net import MODELS, shared_net, softmax

MODEL = MODELS / "indices" / "numerals.onnx"
FACES = (*map(str, range(1, 13)), "H", "P")
WINDOW = Window(32, 24, 16, 11.5)

_BATCH = 4
_SHIFTS = np.outer((-0.11, 0.11), (1, 0, 0, 0))
"""A pose may sit on one of two characters, and the view from one side or the other then shows both."""


def numerals(pyramid: Pyramid, poses: Floats) -> Floats:
    """For each pose, the probability of each of the `FACES`, and last of any other mark."""
    crops = pyramid.crops(moved(poses.repeat(len(_SHIFTS), 0), np.tile(_SHIFTS, (len(poses), 1))), WINDOW)
    chances = softmax(shared_net(MODEL).run_in_batches(standardised(crops), _BATCH))
    return np.asarray(chances.reshape(len(poses), len(_SHIFTS), -1).mean(1))
