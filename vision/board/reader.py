"""Finds the board in a frame, and the tokens on it."""

import math
from collections.abc import Mapping
from functools import lru_cache
from types import MappingProxyType

import cv2
import numpy as np

from vision.board.choosing import CERTAIN, LIKELY, Candidate, any_tokens, known_tokens
from vision.board.finds import Find, tokens_in
from vision.board.fitting import Fit
from vision.board.geometry import Points, corners, moved, resized, shifting
from vision.board.light import Pair, balanced, matched, whitened
from vision.board.looks import Look, colour_word, look_of
from vision.board.net import BLOCK, COVER, Maps, TokenNet
from vision.board.readings import BoardReading, SeenToken, TokenDoubt
from vision.board.registration import Registration
from vision.board.track import Track
from vision.observations import Frame

_SIDE = 600
"""The board is looked at with the area of a square of this many pixels."""
_PITCHES = (34, 72)
"""The least and the most pixels from cell to cell in a view, which overrule `_SIDE`."""
_WIDEST = 58
"""The net takes a wider token for a cover. Without a map, a second look from further away finds those."""
_FURTHER = 2.5
_HIDING = 0.1
"""A cell is hidden when this share of it is covered."""


class BoardReader:
    """Keeps the board's place between frames, so use one for each camera, from one thread."""

    def __init__(
        self, picture: Frame, cells: Mapping[str, tuple[float, float]] = MappingProxyType({})
    ) -> None:
        """`picture` shows the empty board, and `cells` gives each cell's centre in its pixels."""
        self._shape = picture.shape
        self._track = Track(cells, picture.shape)
        left, top, right, bottom = self._track.bounds(picture.shape)
        watched = picture[top:bottom, left:right]
        side = math.sqrt(watched.shape[0] * watched.shape[1])
        scale = _SIDE / side
        if cells:
            scale = float(
                np.clip(np.clip(scale, *np.divide(_PITCHES, self._track.pitch)), 0.6 * scale, 1.5 * scale)
            )
        small, to_small = resized(watched, 1.15 * scale)
        self._to_small = to_small @ shifting(-left, -top)
        self._registration = Registration(whitened(balanced(small)), (side * scale) ** 2)
        self._nets = lru_cache(2)(lambda _shape: TokenNet())

    def read(self, frame: Frame, known: Mapping[str, Look] | None = None) -> BoardReading:
        """With `known`, the looks of the tokens in play by any keys, only those are reported, each at most once."""
        registered = self._registration.find(frame)
        if registered is None:
            return BoardReading(
                hidden=frozenset(self._track.names), covered=1, missing=frozenset(known or ())
            )
        fit, view = registered
        finds, cover = self._look(view, fit)
        candidates = [self._candidate(find, fit) for find in finds]
        tokens, doubted = known_tokens(candidates, known) if known else any_tokens(candidates)
        homography = fit.homography @ self._to_small
        return BoardReading(
            homography=tuple((homography / homography[2, 2]).ravel().tolist()),
            outline=tuple((x, y) for x, y in corners(homography, self._shape).tolist()),
            tokens=tuple(tokens),
            hidden=self._hidden(cover, fit),
            covered=float(cover[fit.on_picture[::BLOCK, ::BLOCK] > 0].mean()),
            doubts=tuple(TokenDoubt(token.x, token.y, token.cell) for token in doubted),
            missing=frozenset(known or ()) - {token.known for token in tokens},
        )

    def _look(self, view: Frame, fit: Fit) -> tuple[list[Find], Frame]:
        """What may be tokens, and for each block whether the board is out of sight there."""
        pair = matched(view, fit.empty, fit.usable)
        cv2.copyTo(pair.seen, cv2.bitwise_not(fit.usable), pair.expected)
        maps = self._maps(pair)
        finds, cover = tokens_in(maps, pair.seen, fit.empty), (maps.kinds[COVER] > 0.5).astype(np.uint8)
        if not self._track.names:
            for big in self._big_tokens(pair, fit.empty, finds):
                finds = [big, *(find for find in finds if abs(find.middle - big.middle) > 0.55 * big.width)]
                centre = round(big.middle.real / BLOCK), round(big.middle.imag / BLOCK)
                cv2.circle(cover, centre, round(0.85 * big.width / BLOCK), 0, -1)
        cover = cv2.morphologyEx(cover, cv2.MORPH_OPEN, np.ones((3, 3), np.uint8))
        return finds, (cover > 0) | (fit.in_frame[::BLOCK, ::BLOCK] == 0)

    def _big_tokens(self, pair: Pair, empty: Frame, small: list[Find]) -> list[Find]:
        seen, expected, empty = (
            _padded(resized(image, 1 / _FURTHER)[0]) for image in (pair.seen, pair.expected, empty)
        )
        finds = [find.enlarged(_FURTHER) for find in tokens_in(self._maps(Pair(seen, expected)), seen, empty)]
        certain = [find for find in small if find.confidence > CERTAIN]
        return [
            big
            for big in finds
            if big.width > 0.85 * _WIDEST
            and big.confidence > LIKELY
            and sum(abs(find.middle - big.middle) < 0.55 * big.width for find in certain) < 2
        ]

    def _maps(self, pair: Pair) -> Maps:
        return self._nets(pair.seen.shape).compare(pair)

    def _candidate(self, find: Find, fit: Fit) -> Candidate:
        foot = np.array([[find.foot.real, find.foot.imag]])
        cell, unclear = self._track.cell_at(moved(np.linalg.inv(self._to_small), fit.to_picture(foot))[0])
        x, y = moved(np.linalg.inv(fit.to_view), foot)[0].tolist()
        token = SeenToken(colour_word(*find.colour), x, y, cell, look_of(*find.colour), find.confidence)
        return Candidate(token, unclear, matters=cell is not None or unclear or not self._track.names)

    def _hidden(self, cover: Frame, fit: Fit) -> frozenset[str]:
        track = self._track
        if not track.names:
            return frozenset()
        grid: Points = (np.mgrid[:7, :7].reshape(2, -1).T - 3) * 0.13
        points = (track.centres[:, None] + grid * track.pitches[:, None, None]).reshape(-1, 2)
        blocks = fit.from_picture(moved(self._to_small, points)) // BLOCK
        x, y = np.clip(blocks, 0, np.array(cover.shape[::-1]) - 1).astype(int).T
        shares = cover[y, x].reshape(len(track.names), -1).mean(1)
        return frozenset(name for name, share in zip(track.names, shares, strict=True) if share > _HIDING)


def _padded(image: Frame) -> Frame:
    return cv2.copyMakeBorder(image, 0, -image.shape[0] % 32, 0, -image.shape[1] % 32, cv2.BORDER_REPLICATE)
