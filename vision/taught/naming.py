"""Names one card, or declines to."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from vision.taught.compare import Verdict, cell_shares, compare
from vision.taught.features import FACE_MASK, FINE
from vision.taught.geometry import Array, Pyramid, homography, is_convex, mapped, rectangle, warped
from vision.taught.matching import Match, matches
from vision.taught.outlines import Outline
from vision.taught.references import References

LEAST_AREA = 0.025
"""The share of a card that must show."""
LEAST_SCORE = 0.4
CLOSE_SCORE = 0.13
"""References that correlate within this of the best are put to the comparing net."""
MOST_COMPARED = 5
SAME = -0.5
"""The log odds of a difference below which a card is named."""
LEAD = 2.5
"""By how much, in log odds, it must beat every other label."""
_FULL_CELLS = cell_shares(FACE_MASK)


@dataclass(frozen=True)
class Naming:
    outline: Outline
    """Lined up with the reference, if the card is named."""
    label: str = ""
    confidence: float = 0
    guesses: tuple[str, ...] = ()
    score: float = 0
    reference: int = 0
    verdict: Verdict | None = None

    def accounts_for(self, points: Array) -> Array:
        """For points of the frame, from 0 to 1: whether this card shows there, looking as it was taught."""
        if self.verdict is None:
            return np.zeros(points.shape[:-1])
        shares = np.minimum(self.verdict.agrees / _FULL_CELLS, 1)
        cells = mapped(homography(self.outline.quad, rectangle(shares.shape[::-1])), points.reshape(1, -1, 2))
        x, y = np.clip(cells, -9, 99).astype(np.float32).transpose(2, 0, 1)
        inside = (np.minimum(x, y) > -0.7) & (x < shares.shape[1] - 0.3) & (y < shares.shape[0] - 0.3)
        values = cv2.remap(shares, x, y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
        return np.asarray(values * inside).reshape(points.shape[:-1])


def name(
    pyramid: Pyramid, outline: Outline, visible: Array, references: References, wide: bool = False
) -> Naming:
    if not len(references) or visible.mean() < LEAST_AREA:
        return Naming(outline)
    found = matches(pyramid.cut(outline.quad, FINE), visible, outline.seen, references, wide)
    if not found:
        return Naming(outline)
    to_frame = homography(rectangle(FINE), outline.quad)
    best: dict[str, tuple[Verdict, Match]] = {}
    compared = 0
    for match in found:
        label = references.label(match.reference)
        if match.score < max(found[0].score - CLOSE_SCORE, LEAST_SCORE) or compared == MOST_COMPARED:
            break
        if (label in best and best[label][0].differs < SAME - 1) or not is_convex(match.corners):
            continue
        mask = warped(visible, match.corners, FINE, cv2.BORDER_CONSTANT) & FACE_MASK
        if not mask.any():
            continue
        verdict = compare(
            pyramid.cut(mapped(to_frame, match.corners), FINE), references.picture(match.reference), mask
        )
        compared += 1
        if label not in best or verdict.differs < best[label][0].differs:
            best[label] = verdict, match
    ranked = sorted(best, key=lambda label: best[label][0].differs)
    guesses = tuple(dict.fromkeys([*ranked, *(references.label(match.reference) for match in found)]))[:3]
    unnamed = Naming(outline, guesses=guesses, score=found[0].score)
    if not ranked:
        return unnamed
    verdict, match = best[ranked[0]]
    lead = best[ranked[1]][0].differs - verdict.differs if len(ranked) > 1 else np.inf
    if verdict.differs > SAME or lead < LEAD:
        return unnamed
    confidence = 1 / (1 + np.exp(verdict.differs) + np.exp(-lead))
    aligned = replace(outline, quad=mapped(to_frame, match.corners))
    return Naming(aligned, ranked[0], float(confidence), guesses, match.score, match.reference, verdict)


def rechecked(pyramid: Pyramid, card: Naming, visible: Array, references: References) -> Naming:
    """The named card, compared once more now that another part of it is thought to show."""
    if not visible.any():
        return card
    picture = pyramid.cut(card.outline.quad, FINE)
    return replace(card, verdict=compare(picture, references.picture(card.reference), visible))
