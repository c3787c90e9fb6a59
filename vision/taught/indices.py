"""Finds the corner indices in a picture that one card fills."""

from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np

from vision.imaging.pyramid import Pyramid
from vision.indices.corners import NOTHING
from vision.indices.crops import Floats, sizes
from vision.indices.describer import describe
from vision.indices.finder import Finder
from vision.net import non_maximum_suppression
from vision.scenes.observations import Frame

SIDE, LENGTH = 448, 352
"""Of the square on which the card is set, and of the card."""

_SEARCHED = (160, 96)
"""The sizes at which the finder sees the square."""
_ZONE = (0.36, 0.27)
"""An index lies within these shares of its card's width and length from a corner."""
_GLYPHS = (0.04, 0.26)
"""Shares of the card's length."""
_MIRRORS = np.array([(-1, 1, -1, 1), (1, -1, 1, -1), (-1, -1, -1, -1)])
_ALIKE = 0.6
"""The least cosine with which a corner that the finder passed over repeats the clearest one."""
_FAINT, _CLEAR = 0.2, 0.65
"""The least confidence in an index, and the least as a share of that in the card's clearest."""


@dataclass(frozen=True)
class CardIndices:
    square: Frame
    """The card, in the middle of a plain table."""
    poses: Floats
    """In the square, and upright or upside down. At most one for each corner, the clearest first."""
    confidences: Floats


def card_indices(picture: Frame) -> CardIndices:
    """The picture is portrait. Its indices are found as in play, so that their poses have the same bias."""
    width = max(1, round(LENGTH * picture.shape[1] / picture.shape[0]))
    square = _on_table(cv2.resize(picture, (width, LENGTH), interpolation=cv2.INTER_AREA))
    poses, heat = _proposals(square)
    inset = 0.5 - np.abs(poses[:, :2] - SIDE / 2) / (width, LENGTH)
    shares = sizes(poses) / LENGTH
    possible = ((inset > 0) & (inset < _ZONE)).all(1) & (shares > _GLYPHS[0]) & (shares < _GLYPHS[1])
    if not possible.any():
        return CardIndices(square, poses[:0], heat[:0])
    pyramid = Pyramid(square)
    found = describe(pyramid, poses[possible])
    poses, heat = found.outputs.poses, heat[possible]
    # The clearest index says where to look in the other three corners.
    best = int((heat * (1 - found.labels[:, NOTHING])).argmax())
    middle = np.array([SIDE / 2, SIDE / 2, 0, 0])
    poses = np.vstack([poses, (poses[best] - middle) * _MIRRORS + middle])
    heat = np.r_[heat, [0.8 * heat[best]] * len(_MIRRORS)]
    found = describe(pyramid, poses)
    heat[-len(_MIRRORS) :] *= found.embeddings[-len(_MIRRORS) :] @ found.embeddings[best] > _ALIKE
    poses, confidences = found.outputs.poses, heat * (1 - found.labels[:, NOTHING])
    poses[:, 2:] = np.c_[0 * confidences, np.copysign(sizes(poses), poses[:, 3])]
    corners = non_maximum_suppression(np.sign(poses[:, :2] - SIDE / 2), confidences, np.zeros(len(poses)), 4)
    kept = [best for best, *_ in corners if confidences[best] > max(_FAINT, _CLEAR * confidences.max())]
    return CardIndices(square, poses[kept], confidences[kept])


def _on_table(card: Frame) -> Frame:
    """The table is of a grey that stands out from the card's rim."""
    square = np.full((SIDE, SIDE, 3), 80 if np.median(card[4]) > 120 else 170, np.uint8)
    left, top = (SIDE - card.shape[1]) // 2, (SIDE - LENGTH) // 2
    square[top : top + LENGTH, left : left + card.shape[1]] = card
    return square


@cache
def _finders() -> dict[int, Finder]:
    return {side: Finder() for side in _SEARCHED}


def _proposals(square: Frame) -> tuple[Floats, Floats]:
    """Poses and their heat. Each points down from its own end of the card, whatever the finder made of it."""
    poses, heat = [], []
    for side, finder in _finders().items():
        found = finder.find(cv2.resize(square, (side, side), interpolation=cv2.INTER_AREA))
        x, y = ((found.poses[:, :2] + 0.5) * SIDE / side - 0.5).T
        poses.append(np.c_[x, y, 0 * x, np.copysign(sizes(found.poses) * SIDE / side, SIDE / 2 - y)])
        heat.append(found.heat)
    return np.vstack(poses), np.concatenate(heat)
