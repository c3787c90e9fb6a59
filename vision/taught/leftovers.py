"""Finds card faces that no outline accounts for, so that a missed card is a doubt and not a silence."""

from collections.abc import Iterable, Sequence

import cv2
import numpy as np

from vision.observations import Box
from vision.taught.corners import STRIDE, Survey
from vision.taught.geometry import Array, bounds, rescaled
from vision.taught.looking import BEST_LENGTH
from vision.taught.outlines import Outline

LEAST_SHARE = 0.1
"""Of a card's area."""
LEAST_COVERED_CELLS = 20


def leftovers(found: Survey, outlines: Sequence[Outline], foreign: Iterable[Array]) -> list[Box]:
    """`foreign` has, per named card, the points where it should show and something else does."""
    faces = [points[found.at(found.face, points[None])[0] > 0.8] for points in foreign if len(points)]
    return _beside(found, outlines) + [
        bounds(points) for points in faces if len(points) >= LEAST_COVERED_CELLS
    ]


def _beside(found: Survey, outlines: Sequence[Outline]) -> list[Box]:
    length = np.median([one.length for one in outlines]) * found.scale if outlines else BEST_LENGTH / STRIDE
    mask = (found.face > 0.75).astype(np.uint8)
    for outline in outlines:
        points = np.rint(rescaled(outline.quad, found.scale)).astype(np.int32)
        cv2.fillConvexPoly(mask, points, (0,))
        cv2.polylines(mask, [points], True, (0,), 2)
    opened = cv2.morphologyEx(mask, cv2.MORPH_OPEN, np.ones((3, 3), np.uint8))
    blobs = cv2.connectedComponentsWithStats(opened)[2][1:]
    return [
        bounds(np.array([(left, top), (left + width, top + height)]) / found.scale)
        for left, top, width, height, cells in blobs
        if cells > LEAST_SHARE * 0.68 * length**2 * (1 if outlines else 3)
    ]
