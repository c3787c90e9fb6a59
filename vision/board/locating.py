"""Searches a whole frame for the board. It offers rough places; `vision.board.fitting` tests and refines them."""

import math
from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise, product

import cv2
import numpy as np

from vision.board.geometry import Matrix, corners, plausible, relief, resized, shifting
from vision.scenes.observations import Frame

_PICTURE_SIDE = 800
_FRAME_SIDES = (1000, 1700)
"""The larger is for a board that is small in the frame."""
_TILE, _MARGIN = 350, 32
"""SIFT needs 240 bytes a pixel, so it is given a tile at a time."""
_MOST_FEATURES, _MOST_IN_TILE = 2500, 900
_NARROWEST = 100
"""A narrower frame or picture shows no board, and its sketch would be too long to turn."""
_SKETCH_SIDE = 56
_SKETCH_TRIES = 6


class Locator:
    """Knows one picture's features. Any place that it offers may be wrong."""

    def __init__(self, picture: Frame) -> None:
        self._picture = cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)
        self._sift = cv2.SIFT.create(_MOST_IN_TILE, contrastThreshold=0.025)
        self._points, self._descriptions = self._features(self._picture, _PICTURE_SIDE)

    def places(self, frame: Frame) -> Iterator[list[Matrix]]:
        """Homographies from the picture to the frame, the cheapest to find first, in groups of rivals."""
        grey = cv2.cvtColor(frame, cv2.COLOR_BGR2GRAY)
        if min(*grey.shape, *self._picture.shape) < _NARROWEST:
            return
        yield from ([place] for place in self._by_features(grey, _FRAME_SIDES[0]))
        longer, shorter = sorted(grey.shape, reverse=True)
        fits = min(longer / max(self._picture.shape), shorter / min(self._picture.shape))
        filling = fits * math.sqrt(self._picture.size / grey.size)
        yield list(self._by_sketch(grey, [filling * 1.3 * 0.87**step for step in range(9)]))
        if max(grey.shape) > 1.2 * _FRAME_SIDES[0]:
            yield from ([place] for place in self._by_features(grey, _FRAME_SIDES[1]))

    def turns(self, frame: Frame, place: Matrix) -> Iterator[Matrix]:
        """Other ways round for a board that is nearly symmetric, found once the perspective is undone."""
        height, width = self._picture.shape
        back = place @ shifting(-width // 4, -height // 4)
        size = width * 3 // 2, height * 3 // 2
        grey = cv2.cvtColor(frame, cv2.COLOR_BGR2GRAY)
        level = cv2.warpPerspective(grey, np.linalg.inv(back), size, borderMode=cv2.BORDER_REPLICATE)
        return (back @ matrix for matrix in self._by_sketch(level, [2 / 3]))

    def _features(self, grey: Frame, side: int) -> tuple[Frame, Frame]:
        """The places of the strongest, and their RootSIFT descriptions."""
        small, matrix = resized(grey, min(1, side / max(grey.shape)))
        found = np.concatenate(list(self._tile_features(cv2.createCLAHE(2.0, (4, 4)).apply(small))))
        found = found[np.argsort(-found[:, 2])[:_MOST_FEATURES]]
        points, descriptions = (found[:, :2] - matrix[:2, 2]) / matrix.diagonal()[:2], found[:, 3:]
        return points, np.sqrt(descriptions / (descriptions.sum(1, keepdims=True) + 1e-6))

    def _tile_features(self, grey: Frame) -> Iterator[Frame]:
        """For each tile, rows of x, y, strength and description."""
        downs, acrosses = (
            np.linspace(0, side, math.ceil(side / _TILE) + 1, dtype=int) for side in grey.shape
        )
        for (top, bottom), (left, right) in product(pairwise(downs), pairwise(acrosses)):
            x, y = max(0, left - _MARGIN), max(0, top - _MARGIN)
            keys, descriptions = self._sift.detectAndCompute(
                grey[y : bottom + _MARGIN, x : right + _MARGIN], None
            )
            places = [(key.pt[0] + x, key.pt[1] + y, key.response) for key in keys]
            rows = (np.c_[places, descriptions] if keys else np.zeros((0, 131))).astype(np.float32)
            yield rows[((rows[:, :2] >= (left, top)) & (rows[:, :2] < (right, bottom))).all(1)]

    def _by_features(self, grey: Frame, side: int) -> Iterator[Matrix]:
        """Repeated art can gather more matches in a wrong place, so the matches left over get a turn too."""
        points, descriptions = self._features(grey, side)
        if min(len(points), len(self._points)) < 8:
            return
        likeness = descriptions @ self._descriptions.T
        rows, nearest = np.arange(len(points)), likeness.argmax(1)
        best = likeness[rows, nearest]
        likeness[rows, nearest] = 0
        clear = 1 - best < 0.85**2 * (1 - likeness.max(1))
        sources, targets = self._points[nearest[clear]], points[clear]
        for _ in range(2):
            if len(sources) < 8:
                return
            matrix, fits = cv2.findHomography(sources, targets, cv2.USAC_MAGSAC, 5 * max(grey.shape) / side)
            if matrix is None or np.count_nonzero(fits) < 8:
                return
            if plausible(matrix, self._picture.shape):
                yield matrix
            sources, targets = sources[fits.ravel() == 0], targets[fits.ravel() == 0]

    def _by_sketch(self, grey: Frame, shares: list[float]) -> Iterator[Matrix]:
        """A board of plain lines has no features to match, so a thumbnail is tried at every angle.

        `shares` are the sizes to try: the root of the board's area over the frame's.
        """
        tries = []
        thumbnail, to_thumbnail = resized(self._picture, _SKETCH_SIDE / np.sqrt(self._picture.size))
        sketch = relief(thumbnail, 1, 5)
        for share in shares:
            small, to_small = resized(grey, _SKETCH_SIDE / (share * np.sqrt(grey.size)))
            margin = _SKETCH_SIDE // 2
            ground = cv2.copyMakeBorder(
                relief(small, 1, 5), margin, margin, margin, margin, cv2.BORDER_CONSTANT
            )
            back = np.linalg.inv(shifting(margin, margin) @ to_small)
            for score, matrix in _turned_matches(sketch, ground):
                tries.append((score, back @ matrix @ to_thumbnail))
        tries.sort(key=lambda attempt: -attempt[0])
        for _, rough in tries[:_SKETCH_TRIES]:
            with suppress(cv2.error):  # the alignment raises it when it does not converge
                matrix = self._aligned(grey, rough)
                if plausible(matrix, self._picture.shape):
                    yield matrix

    def _aligned(self, grey: Frame, matrix: Matrix) -> Matrix:
        for side, motion in (
            (48, cv2.MOTION_AFFINE),
            (64, cv2.MOTION_HOMOGRAPHY),
            (128, cv2.MOTION_HOMOGRAPHY),
        ):
            template, to_template = resized(self._picture, side / np.sqrt(self._picture.size))
            area = cv2.contourArea(corners(matrix, self._picture.shape).astype(np.float32))
            small, to_small = resized(grey, min(2, side / np.sqrt(area + 1)))
            warp = to_small @ matrix @ np.linalg.inv(to_template)
            rows = 2 if motion == cv2.MOTION_AFFINE else 3
            start = (warp / warp[2, 2])[:rows].astype(np.float32)
            stop = (cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 25, 1e-3)
            everywhere = np.ones_like(small)
            _, found = cv2.findTransformECC(
                relief(template, 1.2, 6), relief(small, 1.2, 6), start, motion, stop, everywhere, 1
            )
            matrix = np.linalg.inv(to_small) @ np.vstack([found, (0, 0, 1)])[:3] @ to_template
        return matrix


def _turned_matches(sketch: Frame, ground: Frame) -> Iterator[tuple[float, Matrix]]:
    height, width = sketch.shape
    for degrees in range(0, 360, 12):
        turn = np.vstack([cv2.getRotationMatrix2D((0, 0), degrees, 1), (0, 0, 1)])
        outline = corners(turn, (height, width))
        turn = shifting(*-outline.min(0)) @ turn
        across, down = np.ptp(outline, axis=0).astype(int).tolist()
        if down <= ground.shape[0] and across <= ground.shape[1]:
            scores = cv2.matchTemplate(ground, cv2.warpAffine(sketch, turn[:2], (across, down)), cv2.TM_CCORR)
            _, score, _, place = cv2.minMaxLoc(scores)
            yield score, shifting(*place) @ turn
