"""Background subtraction that tells a thing over the table from a shadow on it.

A shadow dims the table, but keeps its hue and lets its pattern show. A thing does neither.
"""

from functools import cached_property

import cv2
import numpy as np

from vision.imaging.changes import quantile
from vision.scenes.observations import Frame

_DIMMEST_SHADOW, _BRIGHTEST_LIGHT = 0.3, 1.5
"""As shares of the brightness of the background. Beyond them it is a thing."""
_LIT_ALIKE = (0.84, 1.3)
_OTHER_HUE, _HUE_OF_NO_SHADOW = 0.12, 0.3
"""About the angle between two colours, in radians. A shadow deepens the colour of varnished wood."""
_PATTERN = 0.1
"""The least slope of log brightness, per pixel, that counts as a pattern."""
_COVERED, _SHOWS = 0.25, 0.6
"""How much of that slope is left."""
_WINDOW = (5, 5)
_SPECK = np.ones((3, 3), np.uint8)
_SUM = np.ones((1, 3), np.float32)


class Background:
    """The table with no arm over it."""

    def __init__(self, colours: Frame) -> None:
        self.colours = colours

    def follow(self, colours: Frame) -> "Background":
        """A little more like this glance, so that drifting light never becomes a thing."""
        return Background(cv2.addWeighted(self.colours, 0.9, colours, 0.1, 0))

    @cached_property
    def slopes(self) -> Frame:
        return _slopes(self.colours)

    @cached_property
    def pattern(self) -> Frame:
        return cv2.blur(_dot(self.slopes, self.slopes), _WINDOW)


class Foreground:
    """Masks of how one glance differs from the background."""

    def __init__(self, colours: Frame, background: Background) -> None:
        self.colours = colours
        self._background = background
        self._slopes = _slopes(colours)
        growth = (colours[::6, ::6] + 8) / (background.colours[::6, ::6] + 8)
        self.exposure = np.array([quantile(growth[..., channel], 0.5) for channel in range(3)])
        """By how much blue, green and red have grown all over, as a camera's exposure and white balance swing."""
        seen, expected = colours + 6, cv2.transform(background.colours, np.diag(self.exposure)) + 6
        square, product = _dot(seen, seen), _dot(seen, expected)
        gain = product / _dot(expected, expected)
        hue = cv2.sqrt(cv2.max(square - gain * product, 0)) / (cv2.sqrt(square) + 30)

        patterned = background.pattern > _PATTERN**2
        left = cv2.blur(_dot(self._slopes, background.slopes), _WINDOW) / (background.pattern + 1e-6)
        covered = patterned & (left < _COVERED)
        self.shows: Frame = patterned & (left > _SHOWS)
        """The background's pattern is still there."""
        recoloured = (hue > _OTHER_HUE) | (gain < _DIMMEST_SHADOW) | (gain > _BRIGHTEST_LIGHT)
        self.solid = _closed(_opened(recoloured & ~self.shows | covered))
        """Things, and the deepest shadows."""
        self.opaque: Frame = self.solid & (covered | (hue > _HUE_OF_NO_SHADOW))
        """What no shadow could be."""
        tinged = hue > max(_OTHER_HUE / 2, 3 * quantile(hue[::6, ::6], 0.5))
        self.differs = _closed(_opened(tinged | (gain < _LIT_ALIKE[0]) | (gain > _LIT_ALIKE[1])) | self.solid)
        """Things, shadows, and what hardly differs from the table."""

    def is_uncovered(self, region: Frame) -> bool:
        """Whether a region differs because something has left it: its outline is then the background's."""
        outline = cv2.morphologyEx(region.view(np.uint8), cv2.MORPH_GRADIENT, _SPECK).view(bool)
        return bool(np.abs(self._background.slopes[outline]).sum() > np.abs(self._slopes[outline]).sum())


def _dot(one: Frame, other: Frame) -> Frame:
    return cv2.transform(one * other, _SUM[:, : one.shape[2]])


def _slopes(colours: Frame) -> Frame:
    light = cv2.log(cv2.cvtColor(colours, cv2.COLOR_BGR2GRAY) + 6)
    return cv2.merge([cv2.Sobel(light, -1, 1, 0, scale=1 / 8), cv2.Sobel(light, -1, 0, 1, scale=1 / 8)])


def _opened(mask: Frame) -> Frame:
    """Without the slivers that a trembling stand leaves along edges."""
    return cv2.morphologyEx(mask.view(np.uint8), cv2.MORPH_OPEN, _SPECK).view(bool)


def _closed(mask: Frame) -> Frame:
    return cv2.morphologyEx(mask.view(np.uint8), cv2.MORPH_CLOSE, _SPECK).view(bool)
