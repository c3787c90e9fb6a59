"""A second opinion on the rank of an index, from a net that sees only its glyph.

The classifier has much else to learn, and now and then slips on a typeface that it has not met. The
two nets seldom slip alike, so where they differ the card ends in doubt rather than in a wrong name.
"""

from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np

from vision.poker.classifier import RANKS, UNREADABLE, Corner, softmax
from vision.poker.crops import Floats, Pyramid, Window, standardised
from vision.scenes.observations import Frame

GLYPH = Window(24, 24, 16, 11.5)

_BATCH = 2
_WEIGHTS = (0.45, 0.65)
"""The powers to which the classifier's opinion and this one are raised before they are multiplied."""
_FLOOR = 0.001
"""Neither net can rule a rank out."""


def prepared(crops: Frame) -> Floats:
    grey = cv2.cvtColor(crops.reshape(-1, GLYPH.width, 3), cv2.COLOR_BGR2GRAY)
    return standardised(grey.reshape(*crops.shape[:3], 1))


class Proofreader:
    def __init__(self, model: Path) -> None:
        self._net = cv2.dnn.readNetFromONNX(np.fromfile(model, np.uint8))

    def checked(self, pyramid: Pyramid, corners: list[Corner]) -> list[Corner]:
        """The same corners, each with what it gave to all the ranks shared out anew among them."""
        if not corners:
            return []
        poses = np.resize([corner.pose for corner in corners], (-(-len(corners) // _BATCH) * _BATCH, 4))
        logits: list[Floats] = []
        for batch in np.split(prepared(pyramid.crops(poses, GLYPH)), len(poses) // _BATCH):
            self._net.setInput(batch)
            logits.append(self._net.forward().astype(np.float32))
        labels = np.array([corner.labels for corner in corners])
        ranks = labels[:, : len(RANKS)]
        total = ranks.sum(1, keepdims=True) + 1e-9
        opinions = ranks / total, softmax(np.vstack(logits)[: len(corners)])
        ranks[:] = total * softmax(np.tensordot(_WEIGHTS, np.log(np.add(opinions, _FLOOR)), 1))
        return [
            replace(corner, labels=row, legible=float(row[:UNREADABLE].max()))
            for corner, row in zip(corners, labels, strict=True)
        ]
