"""Finds pale shapes with a card's proportions and some print on them, with no net and no index.

To the detector, a joker with bare corners is just a leaflet. This is what keeps it from vanishing.
"""

import math

import cv2
import numpy as np

from vision.imaging.pyramid import Pyramid
from vision.indices.crops import Floats
from vision.scenes.observations import Box, Frame

_SEARCHED_PIXELS = 700 * 400
_SMALLEST, _LARGEST = 0.003, 0.8
"""Shares of the frame."""
_USUAL = (0.5, 1.7), (1.15, 1.85)
_STEEP = (0.15, 3.0), (1.0, 3.0)
"""The range of a card's area, as a multiple of a known card's, and of its length over its width."""
_PAPER_LEVELS = (0.45, 0.7, 0.92)
"""Shares of the brightest pixel. One of them usually parts a card from its table."""
_LEAST_BARE, _LEAST_INKED = 0.42, 0.02
"""Shares of the middle of a card. A back shows less bare paper than this, and a napkin less ink."""
_FLAT = np.array([(0, 0), (24, 0), (24, 24), (0, 24)], np.float32)


def unexplained_shapes(pyramid: Pyramid, outlines: list[Floats], steep: bool) -> list[Box]:
    """Those that lie clear of every outline. A steep view stretches cards, so it admits more shapes."""
    areas, proportions = _STEEP if steep else _USUAL
    height, width = pyramid.level(0).shape[:2]
    level = max(0, math.ceil(math.log(height * width / _SEARCHED_PIXELS, 4)))
    blue, green, red = cv2.split(pyramid.level(level))
    paleness = cv2.min(cv2.min(blue, green), red)
    known = [(outline / 2**level).astype(np.float32) for outline in outlines]
    least, most = _SMALLEST * paleness.size, _LARGEST * paleness.size
    if known:
        usual = sorted(map(cv2.contourArea, known))[len(known) // 2]
        least, most = areas[0] * usual, areas[1] * usual
    taken = np.zeros_like(paleness)
    for outline in known:
        cv2.fillConvexPoly(taken, outline.astype(np.int32), (1,))
    boxes: list[Box] = []
    white = float(paleness.max())
    for share in _PAPER_LEVELS:
        paper = cv2.threshold(paleness, share * white, 1, cv2.THRESH_BINARY)[1]
        for contour in cv2.findContours(paper, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
            if len(contour) < 4 or not least < cv2.contourArea(contour) < most:
                continue
            x, y, across, down = cv2.boundingRect(contour)
            whole = 0 < x < paleness.shape[1] - across and 0 < y < len(paleness) - down
            if (
                whole
                and not taken[y + down // 2, x + across // 2]
                and _is_a_face(paleness, contour, proportions)
            ):
                cv2.drawContours(taken, [contour], 0, (1,), cv2.FILLED)
                boxes.append((x << level, y << level, across << level, down << level))
    return boxes


def _is_a_face(paleness: Frame, contour: Frame, proportions: tuple[float, float]) -> bool:
    hull = cv2.convexHull(contour)
    quad = cv2.approxPolyDP(hull, 0.035 * cv2.arcLength(hull, True), True).reshape(-1, 2).astype(np.float32)
    if len(quad) != 4 or not 0.93 < cv2.contourArea(contour) / cv2.contourArea(quad) < 1.2:
        return False
    sides = np.linalg.norm(quad - np.roll(quad, 1, 0), axis=1)
    short, long = sorted((sides[0] + sides[2], sides[1] + sides[3]))
    if not proportions[0] <= long / short < proportions[1]:
        return False
    flat = cv2.warpPerspective(paleness, cv2.getPerspectiveTransform(quad, _FLAT), (24, 24))
    middle = flat[3:-3, 3:-3] / (np.percentile(flat, 96) + 1)
    return bool((middle > 0.89).mean() > _LEAST_BARE and (middle < 0.68).mean() > _LEAST_INKED)
