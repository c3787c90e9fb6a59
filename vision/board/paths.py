"""How far it is from each cell to a place on the board's picture, keeping to what is printed there.

A shop's picture is joined to its entrances by printed paths, and parted from other cells by bare ground. So
this geodesic distance tells whose crate a crate is, where the straight distance would not.
"""

from functools import lru_cache

import cv2
import numpy as np

from vision.board.geometry import Points, moved, resized
from vision.board.track import Track
from vision.scenes.observations import Frame

_PITCH = 16
"""Pixels from cell to cell, in the copy that is measured."""
_REACH = 40
_ON_CELL = 0.33 * _PITCH
_GROUND_COST = 8
_UNJOINED = 2.8


class Paths:
    def __init__(self, picture: Frame, track: Track) -> None:
        small, self._to_small = resized(picture, _PITCH / max(track.pitch, _PITCH))
        self._to_pixel = lru_cache(256)(self._distances_to)
        self._hull = cv2.convexHull(track.centres.astype(np.float32))
        self._names = track.names
        self._centres = np.rint(moved(self._to_small, track.centres)).astype(int)
        self._centres = np.clip(self._centres, 0, np.array(small.shape[1::-1]) - 1)
        costs = np.pad(_costs(small, self._centres), _REACH, constant_values=_GROUND_COST)
        side = 2 * _REACH + 1
        self._distances = _geodesic(
            np.stack([costs[y : y + side, x : x + side] for x, y in self._centres], -1)
        )

    def to(self, place: Points) -> tuple[tuple[str, float], ...]:
        """The cells around that place, each with its distance in steps from cell to cell."""
        return self._to_pixel(*np.rint(moved(self._to_small, place)).astype(int).tolist())

    def is_off_board(self, place: Points) -> bool:
        """Whether it is outside the track and joined to no cell, as the table in a photo's corner is."""
        outside = cv2.pointPolygonTest(self._hull, place.tolist(), measureDist=False) < 0
        return outside and all(far > _UNJOINED for _, far in self.to(place))

    def _distances_to(self, x: int, y: int) -> tuple[tuple[str, float], ...]:
        offsets = np.array([x, y]) - self._centres + _REACH
        near = np.flatnonzero(((offsets >= 0) & (offsets <= 2 * _REACH)).all(1))
        distances = self._distances[offsets[near, 1], offsets[near, 0], near] / _PITCH
        return tuple(
            (self._names[cell], round(float(far), 2)) for cell, far in zip(near, distances, strict=True)
        )


def _costs(picture: Frame, cells: Points) -> Frame:
    """The ground is the commonest colour among the cells, and a pixel costs more the more it is like that."""
    window = (_PITCH + 1,) * 2
    white = cv2.blur(cv2.dilate(picture.max(2), np.ones(window, np.uint8)), window)  # takes out shadows
    roots = np.sqrt(np.minimum(picture * 210.0 / (white[..., None] + 5.0), 255))
    within = cv2.fillConvexPoly(
        np.zeros(picture.shape[:2], np.uint8), cv2.convexHull(cells.astype(np.int32)), 1
    )
    among = roots[within > 0]
    bins = (among // 1.5).astype(int) @ (121, 11, 1)
    ground = np.median(among[bins == np.bincount(bins.ravel()).argmax()], 0)
    likeness = np.clip(2 - np.abs(roots - ground).max(2) / 1.5, 0, 1)
    return np.asarray(1 + (_GROUND_COST - 1) * likeness, np.float32)


def _geodesic(costs: Frame) -> Frame:
    """By fast sweeping, from the middle of each window. The last axis is the window's number."""
    start = cv2.circle(np.full(costs.shape[:2], 1e6, np.float32), (_REACH, _REACH), round(_ON_CELL), 0, -1)
    distances = np.repeat(start[..., None], costs.shape[2], 2)
    for turn in range(8):
        rows, steps = np.rot90(distances, turn), np.rot90(costs, turn)
        for above, row, step in zip(rows, rows[1:], steps[1:], strict=False):
            np.minimum(row, above + step, out=row)
            np.minimum(row[1:], above[:-1] + 1.41 * step[1:], out=row[1:])
            np.minimum(row[:-1], above[1:] + 1.41 * step[:-1], out=row[:-1])
    return distances
