"""Finds what may be the top faces of dice.

The net answers for every block of 8 by 8 pixels, with four numbers: the logit that the middle of a top
face is near; the way to it, in blocks; and the log of the die's edge.
"""

from pathlib import Path

import cv2
import numpy as np

from vision.net import MODELS, Net, non_maximum_suppression, sigmoid
from vision.scenes.observations import Frame

BLOCK = 8
FIELDS = 4
USUAL_EDGE = 17
MODEL = MODELS / "dice" / "detector.onnx"

_FAINTEST = -1.0
_MOST = 48

Spots = Frame
"""A row for each: x, y, the edge, and how likely it is."""


def prepared(picture: Frame) -> Frame:
    """Three planes, padded to a multiple of 16. Roots keep a die in shadow from fading beside a lamp's glare."""
    height, width = picture.shape[:2]
    padded = cv2.copyMakeBorder(picture, 0, -height % 16, 0, -width % 16, cv2.BORDER_REPLICATE)
    white = float(picture[::8, ::8].max()) + 16
    levels = (5 * np.sqrt((np.arange(256) + 4) / white) - 3.2).astype(np.float32)
    planes = np.empty((3, *padded.shape[:2]), np.float32)
    for plane, channel in zip(planes, cv2.split(padded), strict=True):
        cv2.LUT(channel, levels, plane)
    return planes


class Detector:
    """OpenCV is slow to change the shape of a net's input, so keep one of these for each shape."""

    def __init__(self, model: Path = MODEL) -> None:
        self._net = Net(model)

    def find(self, picture: Frame, faintest: float = _FAINTEST) -> Spots:
        """It finds dice whose edge is 9 to 30 pixels."""
        fields = self._net.run(prepared(picture)[None])[0]
        y, x = np.nonzero(fields[0] > faintest)
        logits, across, down, sizes = fields[:, y, x]
        places = (np.c_[x + across, y + down] + 0.5) * BLOCK - 0.5
        edges = USUAL_EDGE * np.exp(np.clip(sizes, -1, 1))
        best = [group[0] for group in non_maximum_suppression(places, logits, 0.55 * edges, _MOST)]
        return np.asarray(np.c_[places, edges, sigmoid(logits)][best])
