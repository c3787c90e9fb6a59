"""Looks over a view of the board: what stands on it, what covers it, and where it is bare."""

from dataclasses import dataclass
from functools import lru_cache

import cv2
import numpy as np

from vision.board.choosing import CERTAIN, LIKELY
from vision.board.finds import Find, tokens_in
from vision.board.fitting import Fit
from vision.board.geometry import Points, resized
from vision.board.light import Pair, matched
from vision.board.net import BLOCK, BOARD, COVER, Maps, TokenNet
from vision.scenes.observations import Frame

_BIG = 50
"""From about this width, in pixels of the view, a token is better seen from further away."""
_FURTHER = 2.5


@dataclass(frozen=True)
class Survey:
    finds: list[Find]
    out_of_sight: Frame
    bare: Frame
    """Like `out_of_sight`, true or false for each of the net's blocks."""


def at(blocks: Frame, points: Points) -> Frame:
    """The blocks at these points of the view, or the nearest to them."""
    x, y = np.clip(points // BLOCK, 0, np.array(blocks.shape[::-1]) - 1).astype(int).T
    return np.asarray(blocks[y, x])


class Surveyor:
    def __init__(self, any_size: bool) -> None:
        """`any_size` is for a board without a map, where no cell limits the size of a token."""
        self._any_size = any_size
        self._nets = lru_cache(2)(lambda _shape: TokenNet())

    def survey(self, view: Frame, fit: Fit) -> Survey:
        pair = matched(view, fit.empty, fit.usable)
        cv2.copyTo(pair.seen, cv2.bitwise_not(fit.usable), pair.expected)
        maps = self._maps(pair)
        finds, cover = tokens_in(maps, pair, fit.empty), (maps.kinds[COVER] > 0.5).astype(np.uint8)
        for big in self._big_tokens(pair, fit.empty, finds) if self._any_size else ():
            finds = [big, *(find for find in finds if not _within(find, big))]
            centre = round(big.middle.real / BLOCK), round(big.middle.imag / BLOCK)
            cv2.circle(cover, centre, round(0.85 * big.width / BLOCK), 0, -1)
        covered = cv2.morphologyEx(cover, cv2.MORPH_OPEN, np.ones((3, 3), np.uint8)) > 0
        in_frame, usable = (mask[::BLOCK, ::BLOCK] > 0 for mask in (fit.in_frame, fit.usable))
        usable[[0, -1]] = usable[:, [0, -1]] = False
        return Survey(finds, covered | ~in_frame, usable & (maps.kinds[BOARD] > 0.9))

    def _big_tokens(self, pair: Pair, empty: Frame, small: list[Find]) -> list[Find]:
        """A huddle of small tokens can pass for a big one, so the nearer look has the last word on those."""
        far, empty = Pair(_from_further(pair.seen), _from_further(pair.expected)), _from_further(empty)
        finds = [find.enlarged(_FURTHER) for find in tokens_in(self._maps(far), far, empty)]
        certain = [find for find in small if find.confidence > CERTAIN]
        return [
            big
            for big in finds
            if big.width > _BIG
            and big.confidence > LIKELY
            and sum(_within(find, big) for find in certain) < 2
        ]

    def _maps(self, pair: Pair) -> Maps:
        return self._nets(pair.seen.shape).compare(pair)


def _within(find: Find, big: Find) -> bool:
    return abs(find.middle - big.middle) < 0.55 * big.width


def _from_further(image: Frame) -> Frame:
    small, _ = resized(image, 1 / _FURTHER)
    return cv2.copyMakeBorder(small, 0, -small.shape[0] % 32, 0, -small.shape[1] % 32, cv2.BORDER_REPLICATE)
