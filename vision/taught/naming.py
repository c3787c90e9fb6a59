"""Names one card, or declines to."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from vision.imaging.pyramid import Pyramid
from vision.net import Array, sigmoid
from vision.outlines.geometry import cut_out, homography, is_convex, mapped, norm, rectangle
from vision.outlines.quads import Outline
from vision.taught.features import FINE
from vision.taught.matching import matches
from vision.taught.occlusion import visible_mask
from vision.taught.references import References
from vision.taught.verdict import LEAST_SCORE, NAMED, judge

LEAST_AREA = 0.035
"""The share of a card that must show."""
_SMALL_AREA, _NAMING_SCORE = 0.055, 0.66
_MOVED = 4
"""An outline that its best match moves by more pixels of the finest size is cut out again."""


@dataclass(frozen=True)
class Naming:
    outline: Outline
    """Lined up with the reference, if the card is named."""
    label: str = ""
    confidence: float = 0
    guesses: tuple[str, ...] = ()
    score: float = 0
    upside_down: bool = False
    """Whether the taught picture's top is at the far end of the outline."""

    @property
    def angle(self) -> float:
        """In degrees clockwise from the frame's top."""
        dx, dy = (self.outline.quad[2:] - self.outline.quad[:2]).sum(0)
        return (math.degrees(math.atan2(-dx, dy)) + 180 * self.upside_down) % 360


def name(
    pyramid: Pyramid, outline: Outline, covers: Sequence[Array], references: References, wide: bool = False
) -> Naming:
    """`covers` are the quads that lie on the card. `wide` trusts the outline less."""
    result, quad = Naming(outline), outline.quad
    for again in (False, True, True):
        visible = visible_mask(quad, covers, pyramid)
        if not len(references) or visible.mean() < LEAST_AREA:
            break
        picture = cut_out(pyramid, quad, FINE)
        found = matches(picture, visible, outline.seen, references, wide and not again)
        if not found:
            break
        verdict = judge(picture, visible, found, references)
        best = verdict.match if verdict else found[0]
        guesses = tuple(dict.fromkeys(references.label(match.reference) for match in (best, *found)))[:3]
        quad = mapped(homography(rectangle(FINE), quad), best.corners)
        # Every retry, and every small patch, is another chance to match by accident.
        needed = NAMED + 0.7 * wide + 1.5 * (visible.mean() < _SMALL_AREA)
        if verdict and verdict.odds >= needed and best.score >= _NAMING_SCORE:
            confidence = float(sigmoid(np.array(verdict.odds + 1)))
            return Naming(
                replace(outline, quad=quad),
                guesses[0],
                confidence,
                guesses,
                best.score,
                best.reference % 2 == 1,
            )
        if best.score < result.score + 0.02:
            break
        result = Naming(outline, guesses=guesses, score=best.score)
        if (
            best.score < LEAST_SCORE
            or norm(best.corners - rectangle(FINE)).max() < _MOVED
            or not is_convex(quad)
        ):
            break
    return result
