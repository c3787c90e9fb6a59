"""Chooses where, and at what scale, the corner net looks at a frame."""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.imaging.pyramid import Pyramid
from vision.net import Array
from vision.outlines.corners import STRIDE, CardMaps, box_maps
from vision.outlines.geometry import holds, sides
from vision.outlines.linking import rings_of_four
from vision.scenes.observations import Box

GLANCE_PIXELS, CLOSE_PIXELS = 160_000, 430_000
BEST_LENGTH, LEAST_LENGTH = 135, 85
"""How long cards are when the net looks closely: by choice, and when they are spread all over the frame."""
FAINT, CLEAR = 0.12, 0.3
"""Merits: from the first a look has found cards, and from the second it has measured a whole one."""


@dataclass(frozen=True)
class _Look:
    found: CardMaps
    length: float
    merit: float

    @staticmethod
    def of(found: CardMaps) -> "_Look":
        return _Look(found, *_card_length(found))


def card_maps(pyramid: Pyramid) -> CardMaps:
    """Glances at the whole frame to learn where cards are and how big, then looks closely at that part."""
    look = _first_look(pyramid)
    for tolerance in (0.08, 0.3, 0.5, np.inf):
        found, before = look.found, look.found.scale * STRIDE
        box = _round_cards(found, 0.4 * look.length)
        if not look.length or not box[2]:
            break
        affordable = (CLOSE_PIXELS / (box[2] * box[3])) ** 0.5 * found.scale
        scale = min(
            BEST_LENGTH / look.length, 3, max(affordable, min(LEAST_LENGTH / look.length, 1.6 * affordable))
        )
        if look.merit <= CLEAR:
            scale = max(scale, min(before, affordable))
        if abs(np.log(scale / before)) < tolerance:
            break
        better = _Look.of(box_maps(pyramid, scale, _fitted(box, scale / found.scale)))
        if scale < before and better.merit < 0.7 * look.merit:
            break
        look = better
    return look.found


def _first_look(pyramid: Pyramid) -> _Look:
    pixels = pyramid.width * pyramid.height
    scale = min(1.5, (GLANCE_PIXELS / pixels) ** 0.5)
    look = _Look.of(_glance(pyramid, scale))
    if look.merit > FAINT and look.length * scale < (130 if look.merit > CLEAR else 100):
        return look
    farther = _Look.of(_glance(pyramid, scale / 2.2))
    # A whole card beats the frame that is printed on it.
    bonus = 1.4 if farther.length > 1.3 * look.length else 1
    if farther.merit > CLEAR and farther.length * scale > 130 and farther.merit * bonus > look.merit:
        return farther
    if look.merit > CLEAR:
        return look
    # Small cards on a busy cloth may not show at a glance, or may look like part of one big card.
    closer = _Look.of(_glance(pyramid, min(2, (CLOSE_PIXELS / pixels) ** 0.5)))
    return max(closer, look, farther, key=lambda look: look.merit)


def _glance(pyramid: Pyramid, scale: float) -> CardMaps:
    return box_maps(pyramid, scale, _fitted((0, 0, pyramid.width, pyramid.height), scale))


def _fitted(box: Box, factor: float) -> Box:
    left, top = (int(start * factor / STRIDE) * STRIDE for start in box[:2])
    slack = STRIDE if left or top else 0
    width, height = (max(2, int(np.ceil((side * factor + slack) / 32))) * 32 for side in box[2:])
    return left, top, width, height


def _on_cards(found: CardMaps) -> Array:
    """A wide, even cloth can pass for the middle of a card, so only what lies near an edge counts."""
    near_edge: Array = cv2.dilate((found.edge > 0.18).astype(np.uint8), np.ones((15, 15), np.uint8))
    return cv2.morphologyEx(
        near_edge * (found.card > 0.25).astype(np.uint8), cv2.MORPH_OPEN, np.ones((3, 3), np.uint8)
    )


def _card_length(found: CardMaps) -> tuple[float, float]:
    """A card's length in the frame, or 0, and how clearly it was seen. A measure beats the net's guess."""
    corners = found.corners
    if rings := rings_of_four(found):
        quads, strengths = corners.points[rings], corners.strengths[rings].mean(1)
        inside = (quads + quads.mean(1, keepdims=True)) / 2
        merits = strengths * (found.at(found.face, inside) + 0.3 * found.at(found.back, inside)).mean(1)
        merits[(holds(quads) & (strengths[:, None] > 0.6 * strengths)).any(0)] = 0
        if merits.max() > CLEAR:
            return _median(np.array([max(sides(quad)) for quad in quads]), merits**4), float(merits.max())
    strongest = float(corners.strengths.max(initial=0))
    if strongest > 0.3:
        return _median(corners.lengths.max(1), corners.strengths**4), 0.25 * strongest
    on_cards = _on_cards(found) > 0
    return (
        _median(found.size[on_cards], found.edge[on_cards] ** 2) if on_cards.any() else 0
    ), 0.25 * strongest


def _median(values: Array, weights: Array) -> float:
    order = np.argsort(values)
    running = np.cumsum(weights[order])
    return float(values[order[np.searchsorted(running, running[-1] / 2)]])


def _round_cards(found: CardMaps, margin: float) -> Box:
    """The box, in the maps' cells, round everything that may be a card. It is empty if nothing may."""
    reach = 2 * round(margin * found.scale + 0.5) + 1
    x, y, width, height = cv2.boundingRect(cv2.dilate(_on_cards(found), np.ones((reach, reach), np.uint8)))
    return x, y, width, height
