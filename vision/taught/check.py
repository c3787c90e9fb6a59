"""A deck's check on itself."""

import cv2
import numpy as np

from vision.taught.deck import Deck
from vision.taught.differences import Print
from vision.taught.features import FACE_MASK
from vision.taught.geometry import is_convex
from vision.taught.matching import matches
from vision.taught.references import References

_ALIKE = 0.75
"""The correlation from which two cards are compared in full."""
_CLEARLY_DIFFERENT = 1.0
"""In log odds."""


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
        for match in matches(as_played, FACE_MASK, np.ones(4), references):
            other = references.label(match.reference)
            if other == label or match.score < _ALIKE or not is_convex(match.corners):
                continue
            if shown.against(references.picture(match.reference), match.corners).peak < _CLEARLY_DIFFERENT:
                pairs.add((label, other) if order[label] < order[other] else (other, label))
    return sorted(pairs, key=lambda pair: (order[pair[0]], order[pair[1]]))
