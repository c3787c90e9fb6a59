"""Measures a token's colour. Pixels come as rows of blue, green and red."""

import numpy as np

from vision.scenes.observations import Frame

Colour = tuple[float, float, float]


def token_colour(own: Frame, weights: Frame, around: Frame, around_empty: Frame) -> Colour:
    """As it would be in the light of the board's picture, judging by the bare board around it."""
    blue, green, red = (_main_colour(own, weights) / _light(around, around_empty)).tolist()
    return blue, green, red


def _main_colour(colours: Frame, weights: Frame) -> Frame:
    """The commonest tint, as it shows where it is well lit."""
    weights = np.sqrt(weights)
    lightness = colours.max(1, keepdims=True) + 30
    traits = np.c_[colours / lightness, 0.3 * np.log(lightness)]
    squares = (traits**2).sum(1)
    alike = np.exp((2 * traits @ traits.T - squares - squares[:, None]) / 0.03) * weights
    members = alike[alike.sum(1).argmax()] * lightness[:, 0] ** 2
    return np.asarray(members @ colours / members.sum())


def _light(seen: Frame, empty: Frame) -> float:
    """How bright the bare board is here, against its picture. The token's own shadow is left out."""
    if len(seen) < 4:
        return 1
    now, before = seen.sum(1) + 20, empty.sum(1) + 20
    ratios = np.sort((now / before)[before >= np.sort(before)[len(before) // 2]])
    return min(max(float(ratios[int(0.7 * len(ratios))]), 0.3), 1.8)
