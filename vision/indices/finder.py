"""Finds what may be the corner indices of any deck, and where the faces of cards show.

The net answers for every cell of 4 by 4 pixels, with nine numbers: the logit that an index is there;
the offset to it, in cells; its direction; its direction with the angle doubled, which stays right when
top and bottom are hard to tell apart; the log of its size; and the logit that a card's face is there.
"""

from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from vision.indices.crops import Floats
from vision.net import MODELS, Net, non_maximum_suppression, sigmoid
from vision.scenes.observations import Frame

MODEL = MODELS / "indices" / "finder.onnx"

CELL = 4
PLANES = 3 * CELL * CELL
FIELDS = 9
CHANNELS = 4 * FIELDS
"""The net's own grid is half as fine, so each field has a channel per quarter of one of its cells."""
TYPICAL_SIZE = 9
SIZES = (3.5, 20)
"""The heights of glyph, in pixels, that it was trained to find."""

_MAX_CELLS = 3000
_MAX_FOUND = 240


@dataclass(frozen=True)
class Detections:
    poses: Floats
    heat: Floats
    """How sure the net is of each, from 0 to 1."""
    faces: Floats
    """For each cell, the logit that it lies on a face-up card."""


def prepared(picture: Frame) -> Floats:
    """The picture as the net takes it: levelled by its brightest parts, and padded to a multiple of 32.

    Each of the 48 numbers of a cell gets a plane of its own, since OpenCV convolves 3 planes very slowly.
    """
    height, width = picture.shape[:2]
    gain = 4 / (float(picture[::8, ::8, 1].max()) + 16)
    padded = cv2.copyMakeBorder(picture, 0, -height % 32, 0, -width % 32, cv2.BORDER_REPLICATE)
    rows, columns = padded.shape[0] // CELL, padded.shape[1] // CELL
    planes = padded.reshape(rows, CELL, columns, -1).transpose(1, 3, 0, 2).reshape(PLANES, -1)
    levelled: Floats = cv2.addWeighted(planes, gain, planes, 0, -2, dtype=cv2.CV_32F).astype(
        np.float32, copy=False
    )
    return levelled.reshape(1, PLANES, rows, columns)


class Finder:
    """OpenCV is slow to change the shape of a net's input, so keep one of these for each shape."""

    def __init__(self, model: Path = MODEL) -> None:
        self._net = Net(model)

    def find(self, picture: Frame, min_logit: float = -1.4) -> Detections:
        output = self._net.run(prepared(picture))
        rows, columns = output.shape[2:]
        fields = output.reshape(FIELDS, 2, 2, rows, columns).transpose(0, 3, 1, 4, 2)
        inside = np.s_[: -(-picture.shape[0] // CELL), : -(-picture.shape[1] // CELL)]
        logits, faces = (fields[i].reshape(2 * rows, 2 * columns)[inside] for i in (0, -1))
        y, x = np.divmod(np.flatnonzero(logits > min_logit), logits.shape[1])
        hottest = np.argsort(-logits[y, x])[:_MAX_CELLS]
        y, x = y[hottest], x[hottest]
        votes = fields[:-1, y // 2, y % 2, x // 2, x % 2].T.astype(np.float64)
        votes[:, 0] = sigmoid(votes[:, 0])
        votes[:, 1:3] = (votes[:, 1:3] + np.c_[x, y] + 0.5) * CELL - 0.5
        return Detections(*_poses(_merged(votes)), faces)


def _merged(votes: Floats) -> Floats:
    """Averages the cells that point at the same place."""
    reach = np.maximum(0.55 * TYPICAL_SIZE * np.exp(votes[:, 7]), 3)
    merged = []
    for group in non_maximum_suppression(votes[:, 1:3], votes[:, 0], reach, _MAX_FOUND):
        weights = votes[group, 0] ** 2
        merged.append(weights @ votes[group] / weights.sum())
        merged[-1][0] = votes[group[0], 0]
    return np.reshape(merged, (-1, FIELDS - 1))


def _poses(found: Floats) -> tuple[Floats, Floats]:
    """An index whose top and bottom cannot be told apart is given both ways up."""
    direction, doubled = found[:, 3] + 1j * found[:, 4], found[:, 5] + 1j * found[:, 6]
    axis = np.exp(0.5j * np.angle(doubled + direction**2))
    agreement = (direction * axis.conj()).real
    vector = np.where(agreement < 0, -axis, axis) * TYPICAL_SIZE * np.exp(found[:, 7])
    poses = np.c_[found[:, 1:3], vector.real, vector.imag]
    unclear = np.abs(agreement) < 0.4
    return np.vstack([poses, poses[unclear] * (1, 1, -1, -1)]), np.r_[found[:, 0], found[unclear, 0]]
