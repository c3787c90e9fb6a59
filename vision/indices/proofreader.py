"""A second opinion on a numeral or a poker rank, from a net that sees only its glyph.

The first net has much else to learn, and now and then slips on a typeface that it has not met. The
two nets seldom slip alike, so where they differ the card ends in doubt rather than in a wrong name.
"""

from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from vision.indices.corners import Corner
from vision.indices.crops import Floats, Pyramid, Window, standardised
from vision.net import MODELS, shared_net, softmax
from vision.scenes.observations import Frame

GLYPHS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
GLYPH = Window(24, 24, 16, 11.5)

_BATCH = 2
_FEW, _BEYOND_QUESTION = 16, 0.99
_WEIGHTS = (0.45, 0.65)
"""The powers to which the first net's opinion and this one are raised before they are multiplied."""
_FLOOR = 0.001
"""Neither net can rule a rank out."""


def prepared(crops: Frame) -> Floats:
    grey = cv2.cvtColor(crops.reshape(-1, GLYPH.width, 3), cv2.COLOR_BGR2GRAY)
    return standardised(grey.reshape(*crops.shape[:3], 1))


def proofread(pyramid: Pyramid, corners: list[Corner], faces: Sequence[str]) -> list[Corner]:
    """The same corners, each with what it gave to the faces that are in `GLYPHS` shared out anew among them.

    Where there are many, those that are beyond question are spared.
    """
    ours, theirs = np.nonzero(np.array(faces)[:, None] == GLYPHS)
    real = [corner for corner in corners if corner.labels[ours].sum() > 0.3]
    checked = real if len(real) <= _FEW else [corner for corner in real if corner.legible < _BEYOND_QUESTION]
    if not checked:
        return corners
    glyphs = _dark_on_light(prepared(pyramid.crops(np.array([corner.pose for corner in checked]), GLYPH)))
    logits = shared_net(MODELS / "indices" / "proofreader.onnx").run_in_batches(glyphs, _BATCH)
    labels = np.array([corner.labels for corner in checked])
    total = labels[:, ours].sum(1, keepdims=True)
    opinions = labels[:, ours] / total, softmax(logits[:, theirs])
    labels[:, ours] = total * softmax(np.tensordot(_WEIGHTS, np.log(np.add(opinions, _FLOOR)), 1))
    return [corner for corner in corners if corner not in checked] + [
        replace(corner, labels=row, legible=float(row[: len(faces)].max()))
        for corner, row in zip(checked, labels, strict=True)
    ]


def _dark_on_light(glyphs: Floats) -> Floats:
    """The net learnt few light glyphs. The ground is what lies above a glyph and beside it."""
    inside = glyphs[:, 0, 5:19, 8:16].mean((1, 2))
    ground = np.median(np.hstack([glyphs[:, 0, 4:20, 5], glyphs[:, 0, 4:20, 18], glyphs[:, 0, 2, 6:18]]), 1)
    return np.where((inside > ground)[:, None, None, None], -glyphs, glyphs)
