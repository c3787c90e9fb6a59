"""Weighs the likeliest references for a card against each other, and against its being none of them."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from vision.observations import Frame
from vision.taught.compare import Fit, Print
from vision.taught.geometry import Array, is_convex
from vision.taught.matching import Match
from vision.taught.references import References

LEAST_SCORE = 0.45
CLOSE_SCORE = 0.13
"""References that correlate within this of the best are compared in full."""
MOST_LABELS = 4
LEAST_LEAD, FULL_LEAD = 0.4, 1.5
MOST_MEAN, MOST_WORST = 0.2, 0.5
NAMED = 0.3
"""The log odds from which a card gets its name."""


@dataclass(frozen=True)
class Verdict:
    match: Match
    fit: Fit
    lead: float
    """Over the closest other label, as `lead_over` gives it."""

    @property
    def odds(self) -> float:
        """Log odds that the card is this one and not an untaught twin, by a logistic fit.

        Noise and poor light leave a misfit that is spread evenly. A twin leaves a peak.
        """
        fit = self.fit
        worst, mean = float(fit.share.max()), fit.mean_misfit / fit.mean_print
        peak = float(fit.misfit.max()) / fit.mean_misfit
        logs = np.log([worst + 0.01, mean, peak + 1e-6, fit.tint + 0.003])
        odds = 2.3 * min(self.lead, FULL_LEAD) - float(logs @ (0.8, 1.0, 2.8, 0.5)) - 3.9
        plausible = self.lead > LEAST_LEAD and mean < MOST_MEAN and worst < MOST_WORST and fit.shows.sum() > 8
        return odds if plausible else min(odds, NAMED - 1)


def judge(picture: Frame, visible: Array, found: Sequence[Match], references: References) -> Verdict | None:
    """Each label's best match competes. If the winner falls short, its label's other matches get a turn."""
    least = max(found[0].score - CLOSE_SCORE, LEAST_SCORE)
    by_label: dict[str, list[Match]] = {}
    for match in found:
        if match.score >= least and is_convex(match.corners):
            by_label.setdefault(references.label(match.reference), []).append(match)
    if not by_label:
        return None
    shown, entries = Print(picture, visible), list(by_label.values())[:MOST_LABELS]

    def fit_of(match: Match) -> Fit:
        return shown.fit(references.picture(match.reference), match.corners)

    def verdict_on(place: int, match: Match, fit: Fit) -> Verdict:
        leads = [lead_over(fit, rival) for other, rival in enumerate(fits) if other != place]
        return Verdict(match, fit, min(leads, default=FULL_LEAD))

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
    floor = min(fit.mean_misfit, rival.mean_misfit) + 0.01 * min(fit.mean_print, rival.mean_print)
    ratios = np.log((rival.misfit[both] + floor) / (fit.misfit[both] + floor))
    return float(ratios.max() + ratios.min() + np.log((rival.tint + 0.01) / (fit.tint + 0.01)) / 2)
