"""Runs the ONNX nets in `vision/models` on OpenCV, with the arithmetic that their readers share."""

import threading
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

MODELS = Path(__file__).parent / "models"


class Net:
    """A net with one output. Threads may share it.

    OpenCV is slow to change the shape of a net's input, so keep one of these for each shape.
    Inputs are one array, or a mapping from the names of several.
    """

    def __init__(self, model: Path) -> None:
        # Reading the bytes here lets the path hold any character.
        self._net = cv2.dnn.readNetFromONNX(np.fromfile(model, np.uint8))
        self._lock = threading.Lock()

    def run(self, inputs: Array | Mapping[str, Array]) -> Array:
        with self._lock:
            for name, values in _named(inputs).items():
                self._net.setInput(values, name)
            return np.array(self._net.forward())

    def run_in_batches(self, inputs: Array | Mapping[str, Array], size: int) -> Array:
        """One row of output for each row of input, of which there is at least one.

        The last batch is padded, so that the net only ever sees one shape.
        """
        named = _named(inputs)
        count = len(next(iter(named.values())))
        batches = np.resize(np.arange(count), (-(-count // size), size))
        outputs = [self.run({name: values[rows] for name, values in named.items()}) for rows in batches]
        return np.concatenate(outputs)[:count]


@cache
def shared_net(model: Path) -> Net:
    """The one copy of a net that all its callers in this process use, loaded when first asked for."""
    return Net(model)


def softmax(logits: Array, axis: int = -1) -> Array:
    powers = np.exp(logits - logits.max(axis, keepdims=True))
    return np.asarray(powers / powers.sum(axis, keepdims=True))


def sigmoid(logits: Array) -> Array:
    return np.asarray(1 / (1 + np.exp(-np.clip(logits, -30, 30))))


def non_maximum_suppression(points: Array, scores: Array, radii: Array, most: int) -> list[Array]:
    """Groups detections round the best ones, and gives the rows of each group, the best group first.

    A group is its best detection, which comes first, and all those left within that one's radius.
    `points` has a row of x and y for each detection.
    """
    left = np.argsort(-scores, kind="stable")
    places = points[:, 0] + 1j * points[:, 1]
    groups: list[Array] = []
    while len(left) and len(groups) < most:
        near = np.abs(places[left] - places[left[0]]) <= radii[left[0]]
        groups.append(left[near])
        left = left[~near]
    return groups


def _named(inputs: Array | Mapping[str, Array]) -> Mapping[str, Array]:
    return inputs if isinstance(inputs, Mapping) else {"": inputs}
