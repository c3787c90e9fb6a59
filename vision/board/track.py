"""The cells of a map, as places on the board's picture."""

from collections.abc import Mapping, Sequence

import numpy as np

from vision.board.geometry import Points

_REACH = 0.66
"""How far from its centre a cell's tokens stand, in distances to the nearest other cell."""
_UNCLEAR = 0.06


class Track:
    def __init__(self, cells: Mapping[str, tuple[float, float]], shape: Sequence[int]) -> None:
        self.names = list(cells)
        self.centres = np.array(list(cells.values()), float).reshape(-1, 2)
        gaps = np.linalg.norm(self.centres[:, None] - self.centres, axis=2)
        gaps = np.where(gaps < 1, min(shape[:2]) / 3, gaps).min(1, initial=min(shape[:2]))
        self.pitch = float(np.median(gaps)) if cells else 0.0
        self.pitches = np.clip(gaps, 0.7 * self.pitch, 1.5 * self.pitch)

    def bounds(self, shape: Sequence[int]) -> tuple[int, int, int, int]:
        """The left, top, right and bottom of the part of the picture that is worth watching."""
        if len(self.names) < 2:
            return 0, 0, shape[1], shape[0]
        margin = max(1.7 * self.pitch, 0.1 * min(shape[:2]))
        edges = np.clip([self.centres.min(0) - margin, self.centres.max(0) + margin], 0, (shape[1], shape[0]))
        left, top, right, bottom = edges.astype(int).ravel().tolist()
        return left, top, right, bottom

    def steps_to_cell(self, points: Points) -> Points:
        """How far each point is from the nearest cell, in distances from cell to cell. Infinite without a map."""
        distances = np.linalg.norm(points[:, None] - self.centres, axis=2)
        return np.asarray(distances.min(1, initial=np.inf) / max(self.pitch, 1))

    def cell_at(self, point: Points) -> tuple[str | None, bool]:
        """The cell, and whether a slightly different point would have given another answer."""
        if not self.names:
            return None, False
        distances = np.hypot(*(self.centres - point).T)
        nearest = int(distances.argmin())
        first, second = np.r_[np.sort(distances)[:2], np.inf][:2] / self.pitches[nearest]
        unclear = abs(first - _REACH) < _UNCLEAR or (first < _REACH and second - first < 2 * _UNCLEAR)
        return self.names[nearest] if first < _REACH else None, bool(unclear)
