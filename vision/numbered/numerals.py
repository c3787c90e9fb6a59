"""Reads the numeral of an index with a net that sees only its glyph, and has nothing else to learn."""

import numpy as np

from vision.imaging.pyramid import Pyramid
from vision.indices.crops import Floats, Window, cropped, moved, standardised
from vision.net import MODELS, shared_net, softmax

MODEL = MODELS / "indices" / "numerals.onnx"
FACES = (*map(str, range(1, 13)), "H", "P")
WINDOW = Window(32, 24, 16, 11.5)

_WEIGHTS = (0.4, 0.8)
"""The powers to which another net's opinion and this one's are raised before they are multiplied."""
_FLOOR = 0.002
"""Neither net can rule a face out."""
_BATCH = 4
_SHIFTS = np.outer((-0.11, 0.11), (1, 0, 0, 0))
"""A pose may sit on one of two characters, and the view from one side or the other then shows both."""


def numerals(pyramid: Pyramid, poses: Floats) -> Floats:
    """For each pose, the probability of each of the `FACES`, and last of any other mark."""
    crops = cropped(pyramid, moved(poses.repeat(len(_SHIFTS), 0), np.tile(_SHIFTS, (len(poses), 1))), WINDOW)
    chances = softmax(shared_net(MODEL).run_in_batches(standardised(crops), _BATCH))
    return np.asarray(chances.reshape(len(poses), len(_SHIFTS), -1).mean(1))


def agreed(first: Floats, second: Floats) -> Floats:
    """Shares out anew the probability that another net gave to some faces, by this net's `second` opinion."""
    total = first.sum(1, keepdims=True) + 1e-9
    opinions = np.add((first / total, second), _FLOOR)
    return np.asarray(total * softmax(np.tensordot(_WEIGHTS, np.log(opinions), 1)))
