"""Weighs the likeliest references for a card against each other, and against its being none of them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from vision.net import Array
from vision.outlines.geometry import is_convex
from vision.scenes.observations import Frame
from vision.taught.differences import Differences, Print
from vision.taught.matching import Match
from vision.taught.references import References

LEAST_SCORE = 0.45
CLOSE_SCORE = 0.13
"""References that are within this of the best are compared in full."""
MOST_RIVALS = 11
LEAST_LEAD = 1.5
_BY_MARGIN = (0, 0.04, 0.25), (-1, 0.15, 1)
"""Margins, and what each adds to the log odds: where taught twins abound, so may untaught ones."""
LEAST_PRINTED = 5
NAMED = -0.3
"""The log odds from which a card gets its name."""


@dataclass(frozen=True)
class Verdict:
    match: Match
    differences: Differences
    lead: float
    """By how much, in log odds, the closest other label differs more."""
    margin: float
    """In correlation, over the next label. It is small in a deck of near twins."""

    @property
    def odds(self) -> float:
        """Log odds that the card is this one. Blank paper, or what two labels share, proves nothing."""
        peak, printed = self.differences.peak, self.differences.printed
        if self.lead < LEAST_LEAD or printed < LEAST_PRINTED:
            return -np.inf
        # Much print gives the net more places to raise a false alarm, and an untaught twin more to betray it.
        allowance = 0.7 * math.log(printed) + 5 * self.match.score - 7
        return allowance + float(np.interp(self.margin, *_BY_MARGIN)) - peak


def judge(picture: Frame, visible: Array, found: Sequence[Match], references: References) -> Verdict | None:
    """Each label's best match competes. If the winner falls short, its label's other matches get a turn."""
    least = max(found[0].score - CLOSE_SCORE, LEAST_SCORE)
    by_label: dict[str, list[Match]] = {}
    for match in found:
        if match.score >= least and is_convex(match.corners):
            by_label.setdefault(references.label(match.reference), []).append(match)
    if not by_label:
        return None
    shown, entries = Print(picture, visible), list(by_label.values())[: 1 + MOST_RIVALS]

    def compared(match: Match) -> Differences:
        return shown.against(references.picture(match.reference), match.corners)

    firsts = [compared(matches[0]) for matches in entries]
    winner = int(np.argmin([first.peak for first in firsts]))
    closest = min((first.peak for first in firsts if first is not firsts[winner]), default=np.inf)
    label = list(by_label)[winner]
    next_score = max((one.score for one in found if references.label(one.reference) != label), default=0)

    def verdict_on(match: Match, differences: Differences) -> Verdict:
        return Verdict(match, differences, closest - differences.peak, match.score - next_score)

    best = verdict_on(entries[winner][0], firsts[winner])
    for match in entries[winner][1:3]:
        if best.odds < NAMED:
            best = max(best, verdict_on(match, compared(match)), key=lambda verdict: verdict.lead)
    return best
