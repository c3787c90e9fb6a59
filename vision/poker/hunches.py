"""Further poses to try, where the detector may have erred. Only the classifier can confirm one."""

import numpy as np

from vision.poker.classifier import Corner
from vision.poker.crops import Floats, moved

_TURNS = np.array([(0, 0, turn, 0) for turn in np.radians([65, -65, 125, -125, 180])])
_LONGEST_STEP = 3.5
"""Between the indices of a fan, in glyph heights."""


def turned(corner: Corner) -> Floats:
    """The same place, other ways up. The detector finds a small index more surely than its direction."""
    return moved(np.tile(corner.pose, (len(_TURNS), 1)), _TURNS)


def along_fans(corners: list[Corner]) -> Floats:
    """One step on from each index of a fan, either way, wherever no index is known."""
    if len(corners) < 2:
        return np.empty((0, 4))
    poses = np.array([corner.pose for corner in corners])
    places, downs = poses[:, 0] + 1j * poses[:, 1], poses[:, 2] + 1j * poses[:, 3]
    turns = downs / downs[:, None]
    distances = np.abs((places - places[:, None]) / downs[:, None])
    in_step = (np.abs(np.angle(turns)) < 0.45) & (distances > 0.6) & (distances < _LONGEST_STEP)
    first, second = np.nonzero(in_step)
    turn = turns[first, second] / np.abs(turns[first, second])
    ahead, down = places[second] + (places[second] - places[first]) * turn, downs[second] * turn
    taken = places.tolist()
    hunches = []
    for i in np.argsort(distances[first, second]):
        if np.abs(np.subtract(taken, ahead[i])).min() > 0.7 * abs(down[i]):
            taken.append(ahead[i])
            hunches.append((ahead[i].real, ahead[i].imag, down[i].real, down[i].imag))
    return np.reshape(hunches, (-1, 4))
