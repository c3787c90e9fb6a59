"""Weighs the likeliest references for a card against each other, and against its being none of them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from vision.observations import Frame
from vision.taught.compare import Fit, Print
from vision.taught.geometry import Array, is_convex
from vision.taught.matching import Match
from vision.taught.references import References

LEAST_SCORE = 0.45
CLOSE_SCORE, CLOSE_FLAW = 0.13, 0.5
"""References that are within both of the best are compared in full."""
LEAST_LEAD, FULL_LEAD = 0.55, 2.0
FULL_MARGIN = 0.25
MOST_MEAN, MOST_WORST = 0.2, 0.5
LEAST_PRINTED = 5
WEIGHTS = (-8.46, 0.64, 5.7, -1.63, -1.03, 0.56, -0.44)
"""For `Verdict.evidence`, fitted by `training.taught.fit_verdict`."""
NAMED = -0.5
"""The log odds from which a card gets its name."""


@dataclass(frozen=True)
class Verdict:
    match: Match
    fit: Fit
    lead: float
    """Over the closest other label, as `lead_over` gives it."""
    margin: float
    """In correlation, over the next label. It is small in a deck of near twins."""

    @cached_property
    def plausible(self) -> bool:
        """The bounds within which `odds` means anything."""
        fit = self.fit
        fits = fit.mean_misfit < MOST_MEAN * fit.mean_print and fit.share.max() < MOST_WORST
        return bool(fits and self.lead > LEAST_LEAD and fit.printed > LEAST_PRINTED)

    @property
    def evidence(self) -> Array:
        """Noise and poor light leave a misfit that is spread evenly. An untaught twin leaves a peak."""
        fit = self.fit
        peak = fit.misfit.max()
        sizes = [peak / fit.boldest + 0.003, peak / fit.mean_misfit + 1, fit.printed, fit.tint + 0.003]
        return np.array([1, min(self.lead, FULL_LEAD), min(self.margin, FULL_MARGIN), *np.log(sizes)])

    @cached_property
    def odds(self) -> float:
        """Log odds that the card is this one, were an untaught card as likely as a taught one."""
        return float(self.evidence @ WEIGHTS) if self.plausible else -np.inf


def judge(picture: Frame, visible: Array, found: Sequence[Match], references: References) -> Verdict | None:
    """Each label's best match competes. If the winner falls short, its label's other matches get a turn."""
    least = max(found[0].score - CLOSE_SCORE, LEAST_SCORE)
    by_label: dict[str, list[Match]] = {}
    for match in found:
        if match.score >= least and match.flaw < found[0].flaw + CLOSE_FLAW and is_convex(match.corners):
            by_label.setdefault(references.label(match.reference), []).append(match)
    if not by_label:
        return None
    shown, entries = Print(picture, visible), list(by_label.values())

    def fit_of(match: Match) -> Fit:
        return shown.fit(references.picture(match.reference), match.corners)

    def verdict_on(place: int, match: Match, fit: Fit) -> Verdict:
        leads = [lead_over(fit, rival) for other, rival in enumerate(fits) if other != place]
        label = references.label(match.reference)
        scores = [one.score for one in found if references.label(one.reference) != label]
        margin = match.score - max(scores) if scores else FULL_MARGIN
        return Verdict(match, fit, min(leads, default=FULL_LEAD), margin)

    fits = [fit_of(matches[0]) for matches in entries]
    verdicts = [verdict_on(place, entries[place][0], fit) for place, fit in enumerate(fits)]
    winner = int(np.argmax([verdict.lead for verdict in verdicts]))
    best = verdicts[winner]
    for match in entries[winner][1:3]:
        if best.odds < NAMED:
            best = max(best, verdict_on(winner, match, fit_of(match)), key=lambda verdict: verdict.odds)
    return best


def lead_over(fit: Fit, rival: Fit) -> float:
    """The logarithm of how much better it fits where it most beats the rival, less the reverse.

    One small symbol thus decides between twins, and what neither explains hardly counts.
    """
    both = fit.shows & rival.shows
    if not both.any():
        return 0
    floor = min(fit.mean_misfit, rival.mean_misfit) + 0.004 * min(fit.mean_print, rival.mean_print)
    ratios = np.log((rival.misfit[both] + floor) / (fit.misfit[both] + floor))
    return float(ratios.max() + ratios.min() + np.log((rival.tint + 0.01) / (fit.tint + 0.01)) / 2)
