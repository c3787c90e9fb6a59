"""The indices of a fan or a row stand in step, so each tells where to expect the next."""

import numpy as np

from vision.indices.corners import Corner
from vision.indices.crops import Complexes, Floats

_LONGEST_STEP, _WIDEST_TURN = 3.5, 0.45
"""The most by which one index of a fan differs from the next, in glyph heights and in radians."""


def hunches(corners: list[Corner]) -> Floats:
    """The poses one step on from each index, either way, wherever no index is known."""
    if len(corners) < 2:
        return np.empty((0, 4))
    places, downs = _vectors(corners)
    distances = np.abs(_steps(places, downs))
    first, second = np.nonzero(distances < _LONGEST_STEP)
    turn = np.exp(1j * np.angle(downs[second] / downs[first]))
    ahead, down = places[second] + (places[second] - places[first]) * turn, downs[second] * turn
    vacant = np.flatnonzero(np.abs(places - ahead[:, None]).min(1) > 0.7 * np.abs(down))
    chosen: list[int] = []
    for i in vacant[np.argsort(distances[first, second][vacant])].tolist():
        if (np.abs(ahead[chosen] - ahead[i]) > 0.7 * abs(down[i])).all():
            chosen.append(i)
    poses: Floats = np.c_[ahead.real, ahead.imag, down.real, down.imag][chosen]
    return poses


def fitting_neighbours(corner: Corner, others: list[Corner]) -> int:
    """2 if the corner fills a gap in a fan of the others, 1 if it is a step beyond the end, or else 0."""
    if not others:
        return 0
    places, downs = _vectors(others)
    # The corner's own direction is not asked, since a joker's round sign has none.
    across = _across((complex(*corner.pose[:2]) - places) * 1j / downs)
    left, right = (np.min(side[side > 0], initial=np.inf) for side in (across, -across))
    nearest = np.abs(_across(_steps(places, downs))).min(1)
    usual = float(np.median(nearest[nearest < _LONGEST_STEP])) if (nearest < _LONGEST_STEP).any() else 1.6
    if max(left, right) < _LONGEST_STEP:
        return 2 if left + right > 1.7 * usual and min(left, right) > 0.55 * usual else 0
    return int(0.8 * usual < min(left, right) < 1.5 * usual)


def _across(steps: Complexes) -> Floats:
    """How far to the right each step goes; infinite unless it goes sideways."""
    return np.where(np.abs(steps.imag) < 0.15 + 0.3 * np.abs(steps.real), steps.real, np.inf)


def _vectors(corners: list[Corner]) -> tuple[Complexes, Complexes]:
    poses = np.array([corner.pose for corner in corners])
    return poses[:, 0] + 1j * poses[:, 1], poses[:, 2] + 1j * poses[:, 3]


def _steps(places: Complexes, downs: Complexes) -> Complexes:
    """From each index to each other, in its own coordinates; infinite unless both point much the same way."""
    steps = (places - places[:, None]) * 1j / downs[:, None]
    in_step = (np.abs(np.angle(downs / downs[:, None])) < _WIDEST_TURN) & (np.abs(steps) > 0.6)
    return np.where(in_step, steps, np.inf)
