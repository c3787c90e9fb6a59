"""Describes the index of any deck: the numeral or letter that it shows, if any, and an embedding.

Embeddings are unit vectors. Those of one kind of card lie close together under any light, and apart from
those of a kind with another mark, colour or small sign.
"""

import string
from dataclasses import dataclass

import numpy as np

from vision.imaging.pyramid import Pyramid
from vision.indices import corners
from vision.indices.crops import Floats
from vision.net import MODELS, shared_net, softmax

MODEL = MODELS / "indices" / "describer.onnx"

TEXTS = (*map(str, range(16)), "+1", "+2", "+4", *(c for c in string.ascii_uppercase if c not in "IO"))
SYMBOL = len(TEXTS)
"""The label of any other mark. `UNREADABLE` and `NOTHING` follow it."""
DIMENSIONS = 96

# The net's outputs.
LABEL = slice(0, SYMBOL + 3)
CORRECTION = slice(LABEL.stop, LABEL.stop + 4)
REACH = slice(CORRECTION.stop, CORRECTION.stop + 2)
RIGHT = REACH.stop
EMBEDDING = slice(RIGHT + 1, RIGHT + 1 + DIMENSIONS)


@dataclass(frozen=True)
class Descriptions:
    outputs: corners.Outputs
    labels: Floats
    embeddings: Floats

    @property
    def whole(self) -> Floats:
        """The probability that each is an index of which enough shows."""
        return np.asarray(self.labels[:, : SYMBOL + 1].sum(1) + 1e-9)

    @property
    def texts(self) -> Floats:
        """If it is, the probability of each of the `TEXTS` and of a `SYMBOL`."""
        return np.asarray(self.labels[:, : SYMBOL + 1] / self.whole[:, None])


def describe(pyramid: Pyramid, poses: Floats, careful: bool = False) -> Descriptions:
    outputs = corners.run(shared_net(MODEL), CORRECTION.start, pyramid, poses, careful)
    embeddings = normalised(normalised(outputs.views[..., EMBEDDING]).mean(1))
    return Descriptions(outputs, softmax(outputs.views[..., LABEL]).mean(1), embeddings)


def normalised(vectors: Floats) -> Floats:
    return np.asarray(vectors / (np.sqrt(np.einsum("...i,...i", vectors, vectors))[..., None] + 1e-9))
