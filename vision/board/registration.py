"""Keeps track of where the board lies, from frame to frame."""

from collections.abc import Iterable

import cv2
import numpy as np

from vision.board.fitting import Fit, fitted
from vision.board.geometry import Matrix
from vision.board.locating import Locator
from vision.scenes.observations import Frame

_ENOUGH = 0.3
"""With less of its picture in sight than this, the board counts as not found."""
_CONVINCING = 0.72
"""The search stops at this score, once the rivals of that place have been tried."""


class Registration:
    """Lays one board's picture over each frame, and searches only when the board has moved."""

    def __init__(self, picture: Frame, area: float) -> None:
        """`area` is what the picture is to measure in a view."""
        self._picture, self._area = picture, area
        self._locator = Locator(picture)
        self._fit: Fit | None = None
        self._score = 0.0

    def find(self, frame: Frame) -> tuple[Fit, Frame] | None:
        """The fit and the view. The last fit is tried first, even if the board was out of sight in between."""
        best: tuple[float, Fit | None] = (0, None)
        if self._fit and self._fit.frame_shape == frame.shape:
            view = self._fit.view(frame)
            comparison = self._fit.compared(view)
            if comparison.agreement > max(_ENOUGH, 0.6 * self._score) and comparison.still:
                return self._fit, view
            best = self._best(frame, [self._fit.homography], best)
        if best[0] < min(_CONVINCING, 0.9 * self._score) or not best[1]:
            for rivals in self._locator.places(frame):
                best = self._best(frame, rivals, best)
                if best[0] >= _CONVINCING:
                    break
            if best[1] and _ENOUGH / 2 < best[0] < _CONVINCING:
                best = self._best(frame, self._locator.turns(frame, best[1].homography), best)
        score, fit = best
        if fit is None or score < _ENOUGH:
            return None
        self._score, self._fit = score, fit
        return fit, fit.view(frame)

    def _best(
        self, frame: Frame, places: Iterable[Matrix], best: tuple[float, Fit | None]
    ) -> tuple[float, Fit | None]:
        for place in places:
            if fit := fitted(self._picture, frame, place, self._area):
                view = fit.view(frame)
                score = fit.compared(view).agreement * _colour_agreement(view, fit)
                if score > best[0]:
                    best = score, fit
        return best


def _colour_agreement(view: Frame, fit: Fit) -> float:
    """Near 1 unless the colours are in other places, as on a board that only its colours make asymmetric."""
    seen, expected, usable = (
        cv2.resize(image, fit.bend.shape[1::-1], interpolation=cv2.INTER_AREA)
        for image in (view, fit.empty, fit.usable)
    )
    if not (usable > 250).any():
        return 0
    one, other = (np.diff(np.log(image[usable > 250] + 20.0)) for image in (seen, expected))
    one, other = one - np.median(one, 0), other - np.median(other, 0)
    coloured = np.hypot(*other.T) > 0.3
    opposed = (one * other).sum(1) < 0.5 * np.hypot(*one.T) * np.hypot(*other.T)
    return float(1 - 0.6 * (coloured & opposed).sum() / (coloured.sum() + 0.1 * len(other)))
