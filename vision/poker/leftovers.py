"""Finds the faces of cards that no index accounts for."""

import cv2
import numpy as np

from vision.observations import Box
from vision.poker.crops import Floats

_MIN_LOGIT = 1.5
_SLACK = 1.3
"""Outlines are estimates, so each is taken to be this much larger."""
_MIN_SHARE = 0.25
"""Of a card's area."""
_SMALLEST_CARD = 90
"""In cells. It stands in for the size of a card when none was found."""


def leftovers(faces: Floats, cell: float, outlines: list[Floats]) -> list[Box]:
    """`faces` is the detector's map, whose cells are `cell` pixels of the frame wide."""
    mask = (faces > _MIN_LOGIT).astype(np.uint8)
    areas = []
    for outline in outlines:
        in_cells = (outline / cell - 0.5).astype(np.float32)
        centre = in_cells.mean(0)
        cv2.fillConvexPoly(mask, np.rint(centre + _SLACK * (in_cells - centre)).astype(np.int32), (0,))
        areas.append(cv2.contourArea(in_cells))
    card_area = float(np.median(areas)) if areas else 2 * _SMALLEST_CARD
    thinnest = max(3, round(0.2 * card_area**0.5))
    solid = cv2.morphologyEx(mask, cv2.MORPH_OPEN, np.ones((thinnest, thinnest), np.uint8))
    patches = cv2.connectedComponentsWithStats(solid)[2][1:]
    return [
        (int(x * cell), int(y * cell), int(width * cell), int(height * cell))
        for x, y, width, height, area in patches
        if area > _MIN_SHARE * card_area
    ]
