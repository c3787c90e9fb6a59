"""The one change detector: where two small colour pictures of a table differ, other than in their light."""

import cv2
import numpy as np

from vision.scenes.observations import Frame

_CHANGE, _CHANGE_IN_NOISE = 0.12, 0.3
"""In the logarithm of brightness, about a share of it."""
_NOISE = 17
"""The lower quartile of the differences, times this, is over five standard deviations of a sensor's noise."""
_NEIGHBOURS = np.ones((3, 3), np.uint8)


def log_light(picture: Frame) -> Frame:
    light: Frame = cv2.log(picture.astype(np.float32) + 24)
    return light


def changes(light: Frame, other: Frame) -> Frame:
    """A mask of what differs between two results of `log_light`."""
    return _exceeds(_contrast(light, other), _CHANGE)


def movement(light: Frame, other: Frame, shake: float) -> Frame:
    """The `changes` of a whole view, less noise, and less the edges that both have within `shake` of a pixel."""
    contrast = _contrast(light, other)
    least = min(_CHANGE_IN_NOISE, max(_CHANGE, _NOISE * quantile(contrast[::7, ::7], 0.25)))
    if contrast.max() > least:
        edges = (cv2.morphologyEx(each, cv2.MORPH_GRADIENT, _NEIGHBOURS) for each in (light, other))
        contrast = cv2.scaleAdd(cv2.min(*edges), -shake, contrast)
    return _exceeds(contrast, least)


def quantile(values: Frame, share: float) -> float:
    """On a small sample, NumPy's own takes ten times as long."""
    place = int(share * values.size)
    return float(np.partition(values, place, axis=None)[place])


def _contrast(light: Frame, other: Frame) -> Frame:
    """Local contrast is compared, since lamps, exposure and soft shadows leave that as it is."""
    difference = light - other
    return cv2.absdiff(difference, cv2.blur(difference, (11, 11)))


def _exceeds(contrast: Frame, least: float) -> Frame:
    blue, green, red = cv2.split(contrast)
    changed: Frame = cv2.max(cv2.max(blue, green), red) > least
    return changed
