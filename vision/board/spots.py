"""Picks, from the first net's maps, the spots that are worth a close look."""

import cv2
import numpy as np

from vision.board.net import BLOCK, SMALL, TOKEN, Maps, block_centres
from vision.scenes.observations import Frame

_FAINTEST = 0.08
_MOST = 96
_DEEP = 1.5
"""How far inside a thing a spot must be, in blocks, if the first net gave the thing no middle."""


def spots_in(maps: Maps) -> Frame:
    """As x + iy: the middles of likely tokens, then the insides of whatever things those leave unexplained."""
    centres = block_centres(*maps.heat.shape)
    thing = maps.kinds[TOKEN] + maps.kinds[SMALL] > 0.5
    hot = (maps.heat > _FAINTEST) & (maps.kinds[TOKEN] + maps.kinds[SMALL] > 0.25)
    middles = _spread(maps.middles[hot], maps.heat[hot], np.maximum(0.42 * maps.widths[hot], 5))
    depth = cv2.distanceTransform(thing.astype(np.uint8), cv2.DIST_L2, 3)
    inside = (depth > _DEEP) & (maps.kinds[TOKEN] > 0.003)
    places, widths = centres[inside], maps.widths[inside]
    left = (np.abs(places[:, None] - np.array(middles)) > 0.6 * widths[:, None]).all(1)
    reaches = np.maximum(0.6 * widths[left], 3 * BLOCK)
    return np.array([*middles, *_spread(places[left], depth[inside][left], reaches)][:_MOST], complex)


def _spread(places: Frame, strengths: Frame, reaches: Frame) -> list[complex]:
    """The strongest places, each of which rules out the others within its reach."""
    free, chosen = np.ones(len(places), bool), list[complex]()
    while free.any() and len(chosen) < _MOST:
        best = int((strengths * free).argmax())
        free &= np.abs(places - places[best]) > reaches[best]
        chosen.append(complex(places[best]))
    return chosen
