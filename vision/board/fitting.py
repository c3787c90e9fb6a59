"""Lays the board's picture exactly over a frame, following folds and the lens as well as the perspective.

The work is done on a view: the frame, turned and scaled so that the board lies level and has a set area.
"""

import math
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from vision.board.geometry import Matrix, Points, corners, moved, plausible, relief, scaling, shifting
from vision.scenes.observations import Frame

_TILE = 16
"""Bends are measured, and agreement is counted, on tiles of this many pixels of the view."""
_MATCH = 0.55
_STILL = 0.7
"""A smaller shift than this, in pixels of the view, is no bump."""


@dataclass(frozen=True)
class Fit:
    """Where the board lies in a frame, and the ways between its picture, the frame and the view."""

    picture: Frame
    homography: Matrix
    """From the picture to the frame, without the bend."""
    to_view: Matrix
    """From the frame."""
    bend: Frame
    """For each tile, how far off in the view the homography puts what is seen there."""
    frame_shape: tuple[int, ...]

    @property
    def size(self) -> tuple[int, int]:
        return self.bend.shape[1] * _TILE, self.bend.shape[0] * _TILE

    @property
    def nearer(self) -> complex:
        """The way in the view towards the camera, as long as the share by which the board's scale grows across it."""
        across, down, rest = self._from_view[2]
        width, height = self.size
        return complex(
            complex(across, down) * math.sqrt(width * height) / ((across * width + down * height) / 2 + rest)
        )

    def view(self, frame: Frame) -> Frame:
        matrix = self.to_view
        while math.hypot(*matrix[0, :2]) < 0.5:
            frame, matrix = cv2.resize(frame, None, fx=0.5, fy=0.5), matrix @ scaling(2, 2)
        return cv2.warpAffine(frame, matrix[:2], self.size, borderMode=cv2.BORDER_REPLICATE)

    @cached_property
    def empty(self) -> Frame:
        """What the view would show if nothing were on the board."""
        return _bent(self._flat(self.picture, cv2.BORDER_REPLICATE), self.bend)

    @cached_property
    def on_picture(self) -> Frame:
        return _bent(
            self._flat(np.full(self.picture.shape[:2], 255, np.uint8), cv2.BORDER_CONSTANT), self.bend
        )

    @cached_property
    def in_frame(self) -> Frame:
        outline = np.rint(corners(self.to_view, self.frame_shape)).astype(np.int32)
        return cv2.fillConvexPoly(np.zeros(self.size[::-1], np.uint8), outline, 255)

    @cached_property
    def usable(self) -> Frame:
        """A mask of the view: where both the picture and the frame are."""
        return cv2.erode(
            cv2.inRange(cv2.min(self.on_picture, self.in_frame), np.array(250), np.array(255)),
            np.ones((3, 3), np.uint8),
        )

    def to_picture(self, points: Points) -> Points:
        """From the view."""
        return moved(self._from_view, points + self._bend_at(points))

    def from_picture(self, points: Points) -> Points:
        """To the view."""
        flat = moved(self.to_view @ self.homography, points)
        return np.asarray(flat - self._bend_at(flat))

    def compared(self, view: Frame) -> "Comparison":
        return Comparison(_relief(view, 2), self._fine_relief, self.usable, self.on_picture)

    @cached_property
    def _from_view(self) -> Matrix:
        return np.linalg.inv(self.to_view @ self.homography)

    @cached_property
    def _fine_relief(self) -> Frame:
        return _relief(self.empty, 2)

    def _flat(self, picture: Frame, border: int) -> Frame:
        return cv2.warpPerspective(picture, self.to_view @ self.homography, self.size, borderMode=border)

    def _bend_at(self, points: Points) -> Points:
        x, y = np.clip(points // _TILE, 0, np.array(self.bend.shape[1::-1]) - 1).astype(int).T
        return np.asarray(self.bend[y, x])


class Comparison:
    """How the detail of a view and of the empty board agree, tile by tile."""

    def __init__(self, seen: Frame, expected: Frame, usable: Frame, on_picture: Frame) -> None:
        self._seen, self._expected = seen, expected
        self._tiles = usable.shape[1] // _TILE, usable.shape[0] // _TILE
        self._usable, self._on_picture = (self._tiled(mask) > 250 for mask in (usable, on_picture))
        self._detail = self._tiled(expected * expected)
        both, own = self._tiled(seen * expected), self._tiled(seen * seen)
        self._likeness = both / np.sqrt(self._detail * own + 1e-3) * self._usable

    @property
    def agreement(self) -> float:
        """The share of the picture's detail that is seen where it should be."""
        weights = np.minimum(self._detail, 0.4) * self._on_picture
        return float(
            (weights * np.clip((self._likeness - _MATCH) / 0.3 + 0.5, 0, 1)).sum() / (weights.sum() + 1e-6)
        )

    @property
    def still(self) -> bool:
        matching = self._likeness > _MATCH
        return bool(matching.any() and np.percentile(np.hypot(*self.slip(5)[matching].T), 85) < _STILL)

    def slip(self, spread: float) -> Frame:
        """For each tile, the further bend that fits best around it. Tiles that disagree have little say."""
        both = cv2.addWeighted(self._seen, 0.5, self._expected, 0.5, 0)
        across, down = (cv2.Sobel(both, cv2.CV_32F, x, 1 - x, scale=1 / 8) for x in (1, 0))
        error = self._seen - self._expected
        weights = np.clip(self._likeness + 0.15, 0.02, 1) ** 2 * self._usable
        xx, xy, yy, xe, ye = (
            cv2.GaussianBlur(self._tiled(one * other) * weights, (0, 0), spread)
            for one, other in ((across, across), (across, down), (down, down), (across, error), (down, error))
        )
        stiffness = 0.04 * (xx + yy).mean() + 1e-5
        xx, yy = xx + stiffness, yy + stiffness
        step = np.dstack([yy * xe - xy * ye, xx * ye - xy * xe]) / (xx * yy - xy * xy)[..., None]
        return np.asarray(
            np.clip(step, -1.5, 1.5) * (self._tiles[0] * _TILE / self._seen.shape[1]), np.float32
        )

    def matching_tiles(self) -> Frame:
        return np.asarray((self._likeness > _MATCH) & (self._detail > 0.1))

    def _tiled(self, field: Frame) -> Frame:
        return cv2.resize(field, self._tiles, interpolation=cv2.INTER_AREA)


def fitted(picture: Frame, frame: Frame, rough: Matrix, area: float) -> Fit | None:
    """Refines a rough homography. `area` is what the picture is to measure in the view."""
    fit = _framed(picture, frame, rough, area)
    if fit is None:
        return None
    bend, last = _followed(fit, frame, ((8, 6), (8, 5), (8, 4), (4, 4), (4, 3), (4, 3)))
    y, x = np.nonzero(last.matching_tiles())
    if len(x) > 20:
        places = (np.c_[x, y] + 0.5) * _TILE - 0.5
        change, _ = cv2.findHomography(places + bend[y, x], places, cv2.LMEDS)
        if change is not None:
            fit = (
                _framed(picture, frame, np.linalg.inv(fit.to_view) @ change @ fit.to_view @ rough, area)
                or fit
            )
    bend, _ = _followed(fit, frame, ((8, 4), (4, 3), (4, 2.5), (4, 2.5), (2, 2.5), (2, 2), (2, 2)))
    return Fit(picture, fit.homography, fit.to_view, bend, frame.shape)


def _followed(fit: Fit, frame: Frame, steps: tuple[tuple[int, float], ...]) -> tuple[Frame, Comparison]:
    """Finds the bend, from coarse to fine. Each step gives how far to shrink, and over how many tiles to pool."""
    view, bend = fit.view(frame), fit.bend
    reliefs = {
        shrink: (_relief(view, shrink), _relief(fit.empty, shrink)) for shrink in {step[0] for step in steps}
    }
    for shrink, spread in steps:
        seen, expected = reliefs[shrink]
        comparison = Comparison(seen, _bent(expected, bend / shrink), fit.usable, fit.on_picture)
        bend = bend + comparison.slip(spread)
    return bend, comparison


def _framed(picture: Frame, frame: Frame, homography: Matrix, area: float) -> Fit | None:
    """Chooses the view, and as yet no bend."""
    if not plausible(homography, picture.shape):
        return None
    outline = corners(homography, picture.shape).astype(np.float32)
    whole = cv2.contourArea(outline)
    if (
        cv2.intersectConvexConvex(outline, corners(np.eye(3), frame.shape).astype(np.float32))[0]
        < 0.3 * whole
    ):
        return None
    scale = math.sqrt(area / whole)
    turns = [
        np.vstack([cv2.getRotationMatrix2D((0, 0), math.degrees(math.atan2(y, x)), scale), (0, 0, 1)])
        for x, y in (np.roll(outline, -1, 0) - outline).tolist()
    ]
    turn = min(turns, key=lambda matrix: float(np.ptp(moved(matrix, outline), axis=0).prod()))
    turned = moved(turn, outline)
    columns, rows = (np.ceil(np.ptp(turned, axis=0) / 32) * 32 // _TILE).astype(int).tolist()
    bend = np.zeros((rows, columns, 2), np.float32)
    return Fit(picture, homography / homography[2, 2], shifting(*-turned.min(0)) @ turn, bend, frame.shape)


def _relief(view: Frame, shrink: int) -> Frame:
    grey = cv2.cvtColor(view, cv2.COLOR_BGR2GRAY)
    return relief(cv2.resize(grey, None, fx=1 / shrink, fy=1 / shrink, interpolation=cv2.INTER_AREA), 1, 4)


def _bent(image: Frame, bend: Frame) -> Frame:
    if not bend.any():
        return image
    height, width = image.shape[:2]
    sources: Frame = cv2.resize(bend, (width, height))
    sources[..., 0] += np.arange(width, dtype=np.float32)
    sources[..., 1] += np.arange(height, dtype=np.float32)[:, None]
    return cv2.remap(
        image, sources[..., 0], sources[..., 1], cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE
    )
