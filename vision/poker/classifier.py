"""Names the rank and the suit of a poker index."""

from dataclasses import replace

from vision.indices import corners
from vision.indices.corners import Corner
from vision.indices.crops import Floats, Pyramid
from vision.net import MODELS, Net, softmax

RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
FACES = (*RANKS, "joker")
SUITS = ("clubs", "diamonds", "hearts", "spades")

# Labels after the ranks.
JOKER, UNREADABLE, NOTHING = 13, 14, 15

# The net's outputs. A joker's suit is shared between the two of its colour.
LABEL = slice(0, 16)
SUIT = slice(16, 20)
CORRECTION = slice(20, 24)
REACH = slice(24, 26)
RIGHT = 26
OUTPUTS = 27


class Classifier:
    faces: tuple[str, ...] = FACES

    def __init__(self) -> None:
        self._net = Net(MODELS / "poker" / "classifier.onnx")

    def read(self, pyramid: Pyramid, poses: Floats, heat: Floats, careful: bool = False) -> list[Corner]:
        outputs = corners.run(self._net, CORRECTION.start, pyramid, poses, careful)
        labels, suits = (softmax(outputs.views[..., part]).mean(1) for part in (LABEL, SUIT))
        return [
            replace(corner, suits=suit, word=corner.labels[JOKER] > 0.5)
            for corner, suit in zip(outputs.corners(heat, labels, len(FACES)), suits, strict=True)
        ]
