"""Chooses where, and at what scale, the corner net looks at a frame."""

import cv2
import numpy as np

from vision.observations import Box
from vision.taught.corners import STRIDE, Survey, survey_boxes
from vision.taught.geometry import Array, Pyramid, holds, sides
from vision.taught.linking import whole_cards

GLANCE_PIXELS, CLOSE_PIXELS = 160_000, 430_000
BEST_LENGTH, LEAST_LENGTH = 135, 85
"""How long cards are when the net looks closely: by choice, and when they are spread all over the frame."""
CLEAR = 0.3
"""The merit from which a whole card's length is believed."""


def survey(pyramid: Pyramid) -> Survey:
    """Glances at the whole frame to learn where cards are and how big, then looks closely at those parts."""
    scale = min(1.5, (GLANCE_PIXELS / (pyramid.width * pyramid.height)) ** 0.5)
    found = _glance(pyramid, scale)
    length, merit = _card_length(found)
    if not (merit > CLEAR and length * scale < 130):
        farther = _glance(pyramid, scale / 2.2)
        far_length, far_merit = _card_length(farther)
        bonus = 1.4 if far_merit > CLEAR and far_length > 1.3 * length else 1
        if far_length * scale > 130 and far_merit * bonus > max(merit, 0.15):
            found, length, merit, scale = farther, far_length, far_merit, scale / 2.2
    if merit <= CLEAR and length * scale > 100 and found.corners.strengths.max(initial=0) < 0.45:
        # Big cards would have shown a corner. Small ones on a busy cloth can look like one big card.
        scale = min(2, (CLOSE_PIXELS / (pyramid.width * pyramid.height)) ** 0.5)
        found = _glance(pyramid, scale)
        length = _card_length(found)[0]
    for tolerance in (0.08, 0.3):
        boxes = _card_boxes(found, length)
        if not length or not boxes:
            break
        affordable = (CLOSE_PIXELS / sum(box[2] * box[3] for box in boxes)) ** 0.5 * found.scale
        wanted = min(BEST_LENGTH / length, 3, max(affordable, min(LEAST_LENGTH / length, 1.6 * affordable)))
        if abs(np.log(wanted / scale)) < tolerance:
            break
        scale = wanted
        found = survey_boxes(pyramid, scale, [_fitted(box, scale / found.scale) for box in boxes])
        length = _card_length(found)[0]
    return found


def _glance(pyramid: Pyramid, scale: float) -> Survey:
    return survey_boxes(pyramid, scale, [_fitted((0, 0, pyramid.width, pyramid.height), scale)])


def _fitted(box: Box, factor: float) -> Box:
    left, top = (int(start * factor / STRIDE) * STRIDE for start in box[:2])
    width, height = (max(2, int(np.ceil(side * factor / 32))) * 32 for side in box[2:])
    return left, top, width, height


def _on_cards(found: Survey) -> Array:
    """A wide, even cloth can pass for the middle of a card, so only what lies near an edge counts."""
    near_edge = cv2.dilate((found.edge > 0.25).astype(np.uint8), np.ones((15, 15), np.uint8))
    return cv2.morphologyEx(near_edge & (found.card > 0.3), cv2.MORPH_OPEN, np.ones((3, 3), np.uint8))


def _card_length(found: Survey) -> tuple[float, float]:
    """A card's length in the frame, or 0, and how clearly it was seen. A measure beats the net's guess."""
    corners = found.corners
    if rings := whole_cards(found):
        quads, strengths = corners.points[rings], corners.strengths[rings].mean(1)
        inside = (quads + quads.mean(1, keepdims=True)) / 2
        merits = strengths * (found.at(found.face, inside) + 0.3 * found.at(found.back, inside)).mean(1)
        merits[(holds(quads) & (strengths[:, None] > 0.6 * strengths)).any(0)] = 0
        if merits.max() > CLEAR:
            return _median(np.array([max(sides(quad)) for quad in quads]), merits**4), float(merits.max())
    on_cards = _on_cards(found) > 0
    if not on_cards.any():
        return 0, 0
    return _median(found.size[on_cards], found.face[on_cards] ** 4 + 0.01), 0.25 * float(
        corners.strengths.max(initial=0)
    )


def _median(values: Array, weights: Array) -> float:
    order = np.argsort(values)
    running = np.cumsum(weights[order])
    return float(values[order[np.searchsorted(running, running[-1] / 2)]])


def _card_boxes(found: Survey, length: float) -> list[Box]:
    """Boxes that do not overlap, in the survey's cells, around everything that may be a card."""
    reach = 2 * round(0.14 * length * found.scale + 0.5) + 1
    mask = cv2.dilate(_on_cards(found), np.ones((reach, reach), np.uint8))
    while True:
        contours = cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
        boxes = [(x, y, width, height) for x, y, width, height in map(cv2.boundingRect, contours)]
        if all(mask[y : y + height, x : x + width].all() for x, y, width, height in boxes):
            break
        for x, y, width, height in boxes:
            mask[y : y + height, x : x + width] = 1
    x, y, width, height = cv2.boundingRect(mask)
    return [(x, y, width, height)] if width * height < 1.3 * mask.sum() else boxes
