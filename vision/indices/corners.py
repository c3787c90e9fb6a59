"""What is known of one corner index, and what the nets that name indices have in common."""

from dataclasses import dataclass, field
from typing import Protocol

import numpy as np

from vision.imaging.pyramid import Pyramid
from vision.indices.crops import CLOSE, WIDE, Floats, cropped, moved, sizes, standardised
from vision.net import Net, sigmoid

UNREADABLE, NOTHING = -2, -1
"""The last two labels. An unreadable index is a real one that is half covered, smudged or strange."""

UNNAMED = 0.1
"""About this share of the indices on a table have no name. The describer learnt from scenes where most do not."""

CORRECTION_UNIT = 0.2
TYPICAL_REACH = (2.8, 4.0)
TYPICAL_MARGIN = np.array([0.7, 0.95])
ANY_SUIT = np.full(4, 0.25)

_BATCH = 4
"""Small, since the last batch is padded."""
_NUDGES = np.array([(1, 1, 1, -1), (-1, 1, -1, 1), (1, -1, -1, -1), (-1, -1, 1, 1)]) * np.array(
    [0.035, 0.035, 0.04, 0.06]
)


@dataclass(frozen=True, eq=False)
class Corner:
    pose: Floats
    heat: float
    """The finder's confidence."""
    labels: Floats
    """The probability of each of the deck's faces, of an unreadable index, and of no index."""
    reach: Floats
    """How far the card's centre is, across and down, in glyph heights."""
    right: float
    """The probability that this is a top right index, so that the centre lies to its left."""
    size: float
    """The glyph's height in pixels."""
    real: float
    """The probability that it is an index at all."""
    legible: float
    """The probability of its likeliest face that has a name, or of a mark that is known to be no index."""
    suits: Floats = field(default_factory=lambda: ANY_SUIT)
    margin: Floats = field(default_factory=lambda: TYPICAL_MARGIN)
    """How far the two nearest edges of its card are, in glyph heights."""
    word: bool = False
    """Whether more letters follow down the edge, as those of JOKER do."""
    embedding: Floats | None = None


class Namer(Protocol):
    """Says what the indices of one kind of deck show."""

    faces: tuple[str, ...]
    """The names of its first labels. One more may follow, for a clear index that is none of them."""

    def read(self, pyramid: Pyramid, poses: Floats, heat: Floats, careful: bool = False) -> list[Corner]:
        """A corner for each pose, of which there is at least one."""


@dataclass(frozen=True)
class Outputs:
    """A net's answers for some indices, with a row for each."""

    views: Floats
    """As the net gave them: indices, views, outputs."""
    poses: Floats
    reach: Floats
    right: Floats

    def corners(self, heat: Floats, labels: Floats, legible: Floats) -> list[Corner]:
        numbers = self.right, sizes(self.poses), 1 - labels[:, NOTHING], legible
        columns = self.poses, heat.tolist(), labels, self.reach, *(column.tolist() for column in numbers)
        return [Corner(*fields) for fields in zip(*columns, strict=True)]


def run(net: Net, geometry: int, pyramid: Pyramid, poses: Floats, careful: bool) -> Outputs:
    """From output number `geometry` on, the net gives a correction of the pose, a reach, and a side.

    A careful run is test-time augmentation: the mean of four, from slightly different poses.
    """
    count = len(poses)
    if careful:
        poses = moved(poses.repeat(len(_NUDGES), 0), np.tile(_NUDGES, (count, 1)))
    crops = {"close": cropped(pyramid, poses, CLOSE), "wide": cropped(pyramid, poses, WIDE)}
    outputs = net.run_in_batches({name: standardised(some) for name, some in crops.items()}, _BATCH)
    correction, reach, right = np.split(outputs[:, geometry : geometry + 7].astype(float), (4, 6), 1)
    answers = (
        moved(poses, np.clip(correction * CORRECTION_UNIT, -0.8, 0.8)),
        np.exp(np.clip(reach, -1.5, 1.5)) * TYPICAL_REACH,
        sigmoid(right),
    )
    poses, reach, right = (answer.reshape(count, -1, answer.shape[1]).mean(1) for answer in answers)
    return Outputs(outputs.reshape(count, -1, outputs.shape[1]), poses, reach, right[:, 0])
