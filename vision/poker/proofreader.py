"""A second opinion on the rank of an index, from a net that sees only its glyph.

The classifier has much else to learn, and now and then slips on a typeface that it has not met. The
two nets seldom slip alike, so where they differ the card ends in doubt rather than in a wrong name.
"""

from dataclasses import replace

import cv2
import numpy as np

from vision.indices.corners import Corner
from vision.indices.crops import Floats, Pyramid, Window, standardised
from vision.net import MODELS, shared_net, softmax
from vision.poker.classifier import RANKS, UNREADABLE
from vision.scenes.observations import Frame

GLYPH = Window(24, 24, 16, 11.5)

_BATCH = 2
_FEW, _BEYOND_QUESTION = 16, 0.99
_WEIGHTS = (0.45, 0.65)
"""The powers to which the classifier's opinion and this one are raised before they are multiplied."""
_FLOOR = 0.001
"""Neither net can rule a rank out."""


def prepared(crops: Frame) -> Floats:
    grey = cv2.cvtColor(crops.reshape(-1, GLYPH.width, 3), cv2.COLOR_BGR2GRAY)
    return standardised(grey.reshape(*crops.shape[:3], 1))


def proofread(pyramid: Pyramid, corners: list[Corner]) -> list[Corner]:
    """The same corners, each with what it gave to all the ranks shared out anew among them.

    Where there are many, those that are beyond question are spared.
    """
    real = [corner for corner in corners if corner.real > 0.5]
    checked = real if len(real) <= _FEW else [corner for corner in real if corner.legible < _BEYOND_QUESTION]
    if not checked:
        return corners
    glyphs = prepared(pyramid.crops(np.array([corner.pose for corner in checked]), GLYPH))
    logits = shared_net(MODELS / "poker" / "proofreader.onnx").run_in_batches(glyphs, _BATCH)
    labels = np.array([corner.labels for corner in checked])
    ranks = labels[:, : len(RANKS)]
    total = ranks.sum(1, keepdims=True) + 1e-9
    opinions = ranks / total, softmax(logits)
    ranks[:] = total * softmax(np.tensordot(_WEIGHTS, np.log(np.add(opinions, _FLOOR)), 1))
    return [corner for corner in corners if corner not in checked] + [
        replace(corner, labels=row, legible=float(row[:UNREADABLE].max()))
        for corner, row in zip(checked, labels, strict=True)
    ]
