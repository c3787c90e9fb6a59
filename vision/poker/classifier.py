"""Names the rank and the suit of a poker index."""

from dataclasses import replace

from vision.imaging.pyramid import Pyramid
from vision.indices import corners
from vision.indices.corners import Corner
from vision.indices.crops import Floats
from vision.net import MODELS, Net, softmax
from vision.numbered.numerals import agreed, numerals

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

_NUMERALS = slice(1, 10)
"""The ranks from 2 to 10, here and in the numeral net's answer."""


class Classifier:
    faces: tuple[str, ...] = FACES

    def __init__(self) -> None:
        self._net = Net(MODELS / "poker" / "classifier.onnx")

    def read(self, pyramid: Pyramid, poses: Floats, heat: Floats, careful: bool = False) -> list[Corner]:
        outputs = corners.run(self._net, CORRECTION.start, pyramid, poses, careful)
        labels, suits = (softmax(outputs.views[..., part]).mean(1) for part in (LABEL, SUIT))
        if careful:
            # The numeral net knows no letter, so it may tell a 5 from a 6, but never a 3 from a J.
            labels[:, _NUMERALS] = agreed(
                labels[:, _NUMERALS], numerals(pyramid, outputs.poses)[:, _NUMERALS]
            )
        return [
            replace(corner, suits=suit, word=corner.labels[JOKER] > 0.5)
            for corner, suit in zip(
                outputs.corners(heat, labels, labels[:, :UNREADABLE].max(1)), suits, strict=True
            )
        ]
