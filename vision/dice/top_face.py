"""Reads a thing that is already thought to be a die, where the detector missed it or took a side for its top."""

import cmath
import math

import numpy as np

from vision.dice.classifier import classified
from vision.dice.readings import SeenDie
from vision.scenes.observations import Doubt, Frame

_EDGE = 0.82
"""Of a steeply seen die, over the width of its outline."""
_OFFSETS = np.array([0, *(0.3 * cmath.exp(1j * math.pi * step / 4) for step in range(8))])
"""In edges, from the middle of the outline to where the top may be."""
_VIEWS = [(mirrored, cmath.exp(1j * math.pi * step / 4)) for mirrored in (False, True) for step in range(8)]
_LIKE_A_DIE, _CLEAR = 0.3, 0.85


def read_top_face(frame: Frame, x: float, y: float, width: float) -> SeenDie | Doubt | None:
    """Averages sixteen turned and mirrored views of the likeliest face. None if nothing there is like a die."""
    edge = _EDGE * width
    places = complex(x, y) + edge * _OFFSETS
    spots = np.array([(place.real, place.imag, edge, 1) for place in places])
    for views, kept in ((_VIEWS[::5], 3), (_VIEWS[::2], 1)):
        spots = np.mean([classified(frame, spots, *view).spots for view in views], 0)
        spots = spots[np.argsort(-spots[:, 3])[:kept]]
        if spots[0, 3] < _LIKE_A_DIE / 6:
            return None
    answers = [classified(frame, spots, *view) for view in _VIEWS]
    chances = np.mean([answer.chances[0] for answer in answers], 0)
    is_die = 1 - chances[0]
    if is_die < _LIKE_A_DIE:
        return None
    x, y, edge = np.mean([answer.spots[0, :3] for answer in answers], 0).tolist()
    box = round(x - edge / 2), round(y - edge / 2), round(edge), round(edge)
    numbers = chances[1:] / is_die
    best, second = (np.argsort(-numbers)[:2] + 1).tolist()
    if numbers[best - 1] < _CLEAR or (best == 1 and is_die < _CLEAR):
        return Doubt(box, (str(best), str(second)))
    angle = math.degrees(np.angle(sum(answer.turns[0] for answer in answers))) / 4 % 90
    return SeenDie(best, box, float(numbers[best - 1]), angle)
