"""Reads the numeral of an index with a net that sees only its glyph, and has nothing else to learn."""

from vision.indices.crops import Floats, Pyramid, Window, standardised
from vision.net import MODELS, shared_net, softmax

MODEL = MODELS / "indices" / "numerals.onnx"
FACES = (*map(str, range(1, 13)), "H", "P")
WINDOW = Window(32, 24, 16, 11.5)

_BATCH = 4


def numerals(pyramid: Pyramid, poses: Floats) -> Floats:
    """For each pose, the probability of each of the `FACES`, and last of any other mark."""
    return softmax(shared_net(MODEL).run_in_batches(standardised(pyramid.crops(poses, WINDOW)), _BATCH))
