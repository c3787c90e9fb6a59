"""A deck's check on itself."""

import cv2
import numpy as np

from vision.taught.compare import compare
from vision.taught.deck import Deck
from vision.taught.features import FACE_MASK, FINE
from vision.taught.geometry import is_convex, warped
from vision.taught.matching import matches
from vision.taught.naming import LEAD, LEAST_SCORE, SAME
from vision.taught.references import References


def confusable(deck: Deck) -> list[tuple[str, str]]:
    """Pairs of labels whose whole cards look alike to the reader, each pair once and in the deck's order.

    Such cards tend to come back as doubts. A card taught under two labels shows up here.
    """
    references, order = References(deck), {label: place for place, label in enumerate(deck.labels)}
    pairs = set()
    for reference in range(0, len(references), 2):
        label = references.label(reference)
        as_played = cv2.GaussianBlur(references.picture(reference), (0, 0), 0.6)
        for match in matches(as_played, FACE_MASK, np.ones(4), references):
            other = references.label(match.reference)
            if other == label or match.score < LEAST_SCORE or not is_convex(match.corners):
                continue
            aligned = warped(as_played, match.corners, FINE)
            if compare(aligned, references.picture(match.reference), FACE_MASK).differs < SAME + LEAD / 2:
                pairs.add((label, other) if order[label] < order[other] else (other, label))
    return sorted(pairs, key=lambda pair: (order[pair[0]], order[pair[1]]))
