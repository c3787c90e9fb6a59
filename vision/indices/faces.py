"""Where the faces of cards show, whether or not their indices can be read."""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.indices.crops import Floats
from vision.indices.joining import Card
from vision.net import Array
from vision.scenes.observations import Box

_MIN_LOGIT_BESIDE, _MIN_LOGIT, _MIN_LOGIT_ALONE = -0.2, 1.3, 2.2
"""Where a card could stick out from under a known one; elsewhere; and if no card is known."""
_BESIDE = 2.4
"""That is within the known card's outline, enlarged this much."""
_SLACK = 1.3
"""Outlines are estimates, so each is taken to be this much larger, unless it was read at both ends."""
_MIN_SHARE = 0.15
"""Of a card's area."""
_CARD_IF_NONE = 300
"""In cells. It stands in for the size of a card when none was found."""
_PROBES = np.array(
    [
        ((1 - x) * (1 - y), x * (1 - y), x * y, (1 - x) * y)
        for x in (0.2, 0.5, 0.8)
        for y in (0.15, 0.4, 0.6, 0.85)
    ]
)
"""Points spread over a card, as blends of its four corners."""


@dataclass(frozen=True)
class FaceMap:
    logits: Floats
    """For each cell, that it lies on a face-up card."""
    cell: float
    """The width of a cell, in pixels of the frame."""

    def share(self, outline: Floats) -> float:
        """How much of an outline lies on faces. What is beyond the frame counts as the frame's edge does."""
        x, y = (_PROBES @ outline / self.cell).astype(int).T
        found = self.logits.take(np.ravel_multi_index((y, x), self.logits.shape, mode="clip"))
        return np.count_nonzero(found > -1) / len(found)

    def leftovers(self, cards: list[Card], leeway: float = 0) -> list[Box]:
        """The patches of face that none of the cards accounts for. Some `leeway` admits fainter ones."""
        least = np.full(self.logits.shape, _MIN_LOGIT if cards else _MIN_LOGIT_ALONE, np.float32)
        outlines = [(card.outline / self.cell - 0.5).astype(np.float32) for card in cards]
        for outline in outlines:
            cv2.fillConvexPoly(least, _enlarged(outline, _BESIDE), (_MIN_LOGIT_BESIDE,))
        mask = (self.logits + leeway > least).astype(np.uint8)
        for card, outline in zip(cards, outlines, strict=True):
            slack = 1 if card.shows_both_ends else _SLACK
            cv2.fillConvexPoly(mask, _enlarged(outline, slack), (0,))
        areas = list(map(cv2.contourArea, outlines))
        card_area = sorted(areas)[len(areas) // 2] if areas else _CARD_IF_NONE
        if cv2.countNonZero(mask) <= _MIN_SHARE * card_area:
            return []
        thinnest = max(3, round(0.2 * card_area**0.5))
        solid = cv2.morphologyEx(mask, cv2.MORPH_OPEN, np.ones((thinnest, thinnest), np.uint8))
        patches = cv2.connectedComponentsWithStats(solid)[2][1:]
        return [
            (int(x * self.cell), int(y * self.cell), int(width * self.cell), int(height * self.cell))
            for x, y, width, height, area in patches
            if area > _MIN_SHARE * card_area
        ]


def _enlarged(outline: Floats, factor: float) -> Array:
    centre = (outline[0] + outline[2]) / 2
    return np.asarray(np.rint(centre + factor * (outline - centre)), np.int32)
