"""Finds card faces that no outline accounts for, so that a missed card is a doubt and not a silence."""

from collections.abc import Sequence

import cv2
import numpy as np

from vision.observations import Box
from vision.taught.compare import CELL, SIZE
from vision.taught.corners import STRIDE, Survey
from vision.taught.looking import BEST_LENGTH
from vision.taught.geometry import Array, bounds, homography, mapped, rectangle, rescaled
from vision.taught.naming import Naming
from vision.taught.outlines import Outline

LEAST_SHARE = 0.1
"""Of a card's area."""
LEAST_COVERED_CELLS = 7


def leftovers(found: Survey, named: Sequence[Naming], unread: Sequence[Outline]) -> list[Box]:
    boxes = _beside(found, [*(card.outline for card in named), *unread])
    for card in named:
        points = _covered_by_a_face(found, card)
        if len(points) >= LEAST_COVERED_CELLS and not unread:
            boxes.append(bounds(points))
    return boxes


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


def _covered_by_a_face(found: Survey, card: Naming) -> Array:
    """Where a named card was thought to show, but something lies on it that is itself a card."""
    if card.verdict is None or not (card.verdict.foreign > 0.7).any():
        return np.zeros((0, 2))
    cells = np.argwhere(card.verdict.foreign > 0.7)[:, ::-1]
    points = mapped(homography(rectangle(SIZE), card.outline.quad), (cells + 0.5) * CELL)
    return np.asarray(points[found.at(found.face, points[None])[0] > 0.8])
