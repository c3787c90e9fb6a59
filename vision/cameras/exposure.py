"""Decides when a camera whose exposure is held should meter again."""

import cv2

from vision.imaging.changes import quantile
from vision.scenes.observations import Frame

_METERING, _PATIENCE = 1.0, 3.0
"""Seconds. An arm has come and gone within the second of these."""
_DRIFT = 1.5
_CLIPPED_SHARE, _WHITE = 0.005, 250
_STEP, _DIMMEST = 0.5, -2.0


class ExposureHold:
    """Exposure that follows every arm makes the whole picture swing. Held for good, it fails when a lamp is lit."""

    def __init__(self, now: float) -> None:
        self.held = False
        self.stops = 0.0
        """How far below the camera's own choice to aim. It meters for a dark cloth, on which cards burn out."""
        self._since = now
        """When metering began, or when the held exposure last looked right."""
        self._level = 0.0

    def meter(self, now: float) -> None:
        self.held, self._since = False, now

    def see(self, glance: Frame, now: float) -> None:
        grey = cv2.cvtColor(glance, cv2.COLOR_BGR2GRAY)[::2, ::2]
        level = quantile(grey, 0.5) + 8
        if not self.held:
            if now - self._since >= _METERING:
                self.held, self._level, self._since = True, level, now
            return
        drifted = not 1 / _DRIFT < level / self._level < _DRIFT
        clipped = self.stops > _DIMMEST and quantile(grey, 1 - _CLIPPED_SHARE) >= _WHITE
        if not (drifted or clipped):
            self._since = now
        elif now - self._since >= _PATIENCE:
            self.stops = 0.0 if drifted else self.stops - _STEP
            self.meter(now)
