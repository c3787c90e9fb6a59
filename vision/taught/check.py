"""A deck's check on itself."""

import cv2
import numpy as np

from vision.taught.compare import Print
from vision.taught.deck import Deck
from vision.taught.features import FACE_MASK, FINE
from vision.taught.geometry import is_convex, rectangle
from vision.taught.matching import matches
from vision.taught.references import References
from vision.taught.verdict import lead_over

_ALIKE = 0.75
"""The correlation from which two cards are compared in full."""
_SAFE_LEAD = 1.0


def confusable(deck: Deck) -> list[tuple[str, str]]:
    """Pairs of labels whose whole cards look alike to the reader, each pair once and in the deck's order.

    Such cards tend to come back as doubts. A card taught under two labels shows up here.
    """
    references, order = References(deck), {label: place for place, label in enumerate(deck.labels)}
    pairs = set()
    for reference in range(0, len(references), 2):
        label, picture = references.label(reference), references.picture(reference)
        as_played = cv2.GaussianBlur(picture, (0, 0), 0.9)
        shown = Print(as_played, FACE_MASK)
        own = shown.fit(picture, rectangle(FINE))
        for match in matches(as_played, FACE_MASK, np.ones(4), references):
            other = references.label(match.reference)
            if other == label or match.score < _ALIKE or not is_convex(match.corners):
                continue
            if lead_over(own, shown.fit(references.picture(match.reference), match.corners)) < _SAFE_LEAD:
                pairs.add((label, other) if order[label] < order[other] else (other, label))
    return sorted(pairs, key=lambda pair: (order[pair[0]], order[pair[1]]))
