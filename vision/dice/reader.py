"""Finds dice of any size in a frame, and reads them."""

import math
from functools import lru_cache

import cv2
import numpy as np

from vision.dice.classifier import classified
from vision.dice.detector import Detector, Spots
from vision.dice.readings import DiceReading, SeenDie
from vision.imaging.boxes import centre
from vision.scenes.observations import Box, Doubt, Frame

_PIXELS = 960 * 540
"""The first search is on a copy of about this size, or on one of half the frame's width if that is larger."""
_SMALLEST_SIDE = 32
_MOST_SPOTS, _MOST_FAINT, _STRONG = 160, 24, 0.6
"""A busy board has many faint spots, and reading each takes time."""
_SUSPICION = 6
"""The detector gives real dice better odds than this."""
_SPECK = 5
"""A thing that is this many times smaller than a likelier die is a speck."""
_READ, _DOUBTED = 0.87, 0.55
"""The chance of one number that makes a reading, and the chance of being a die that makes a doubt."""


class DiceReader:
    """It keeps nothing between frames but its nets. Use it from one thread."""

    def __init__(self) -> None:
        self._detectors = lru_cache(12)(lambda _shape: Detector())

    def read(self, frame: Frame) -> DiceReading:
        spots = self._search(frame)
        first = classified(frame, spots)
        promising = first.spots[:, 3] > 0.25
        spots = np.c_[first.spots[:, :3], spots[:, 3]][promising]
        looks = [classified(frame, spots, mirrored) for mirrored in (False, True)]
        chances = (looks[0].chances + looks[1].chances) / 2
        # The detector saw more of the surroundings, so its doubts count too.
        chances[:, 0] *= np.maximum(1, _SUSPICION * (1 - spots[:, 3]) / spots[:, 3])
        chances /= chances.sum(1, keepdims=True)
        places = (looks[0].spots + looks[1].spots)[:, :3] / 2
        angles = np.degrees(np.angle(looks[0].turns + looks[1].turns)) / 4 % 90
        dice: list[SeenDie] = []
        doubts: list[Doubt] = []
        taken: list[Box] = []
        for i in np.argsort(-chances[:, 1:].max(1) * (1 + spots[:, 3])).tolist():
            x, y, edge = places[i].tolist()
            box = round(x - edge / 2), round(y - edge / 2), round(edge), round(edge)
            if 1 - chances[i, 0] < _DOUBTED or any(_one_die(box, other) for other in taken):
                continue
            if any(die.box[2] > _SPECK * edge for die in dice):
                continue
            taken.append(box)
            best, second = (np.argsort(-chances[i, 1:])[:2] + 1).tolist()
            if chances[i, best] > _READ:
                dice.append(SeenDie(best, box, float(chances[i, best]), float(angles[i])))
            else:
                doubts.append(Doubt(box, (str(best), str(second))))
        return DiceReading(tuple(sorted(dice, key=lambda die: die.box)), tuple(doubts))

    def _search(self, frame: Frame) -> Spots:
        """Each copy is half as wide as the one before, down to one that a die could fill."""
        height, width = frame.shape[:2]
        scale = min(1, max(0.5, math.sqrt(_PIXELS / (height * width))))
        found, copy = [np.zeros((0, 4))], frame
        while scale * min(height, width) >= _SMALLEST_SIDE:
            size = round(scale * width), round(scale * height)
            smoothing = cv2.INTER_LINEAR if scale > 0.5 else cv2.INTER_AREA
            copy = cv2.resize(copy, size, interpolation=smoothing)
            spots = self._detectors(size).find(copy)
            found.append((spots + np.array([0.5, 0.5, 0, 0])) / (scale, scale, scale, 1) - (0.5, 0.5, 0, 0))
            scale /= 2
        spots = np.concatenate(found)
        count = min(np.count_nonzero(spots[:, 3] > _STRONG) + _MOST_FAINT, _MOST_SPOTS)
        return np.asarray(spots[np.argsort(-spots[:, 3])[:count]])


def _one_die(box: Box, other: Box) -> bool:
    """Two top faces cannot be this near: one is a second sighting, a side or a pip."""
    return math.dist(centre(box), centre(other)) < 0.68 * max(box[2], other[2])
