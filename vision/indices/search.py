"""Finds and reads the corner indices of a frame, at whatever size they are."""

import statistics
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import starmap, zip_longest
from pathlib import Path

import cv2
import numpy as np

from vision.imaging.pyramid import Pyramid
from vision.indices.corners import Corner, Namer
from vision.indices.crops import CLOSE, Floats, cropped, moved, sizes
from vision.indices.faces import FaceMap
from vision.indices.fans import hunches
from vision.indices.finder import CELL, MODEL, SIZES, Finder
from vision.scenes.observations import Frame

_SEARCHED_PIXELS = 796 * 448
_LEVELS = 4
_STEP = 2
"""Each level sees the frame this much smaller than the one before, and so finds larger indices."""
_WELL_WITHIN = 14
"""If the clear glyphs of one level are no taller than this, in its pixels, the next has nothing to add."""
_HALF_PIXEL = np.array([0.5, 0.5, 0, 0])

_MIN_REAL = 0.25
_SETTLED = 0.9
_TURNS = np.array([(0, 0, turn, 0) for turn in np.radians([45, -45, 90, -90, 135, -135, 180, 0])])
"""Other ways up to try. The finder sees a small index more surely than its direction."""
_PUZZLING, _MOST_TURNED = 0.2, 5
_MOST_CAREFUL = 12
_HUNCH_HEAT = 0.3
_NEXT_LETTERS = 2.2
_UNCHANGED = 0.12
"""The most by which any patch of an index's crop may change, as a share of the crop's contrast."""


@dataclass(frozen=True)
class FinderModel:
    path: Path
    faintest: float
    """The least logit at which a mark is read."""
    worth_turning: float
    """The least heat at which a puzzling mark is tried other ways up."""


ANY_DECK = FinderModel(MODEL, -0.7, 0.5)


@dataclass(frozen=True)
class Findings:
    corners: list[Corner]
    faces: FaceMap


@dataclass(frozen=True)
class _Settled:
    pose: Floats
    crop: Frame
    corner: Corner | None
    """None for a faint mark that proved to be no index."""


class Search:
    """An incremental search does not read again what it has settled, while the pixels there stay the same."""

    def __init__(self, namer: Namer, incremental: bool = False, model: FinderModel = ANY_DECK) -> None:
        self._model = model
        self._finders = [Finder(model.path) for _ in range(_LEVELS)]
        self._namer = namer
        self._incremental = incremental
        self._settled: list[_Settled] = []

    def run(self, pyramid: Pyramid) -> Findings:
        height, width = pyramid.level(0).shape[:2]
        scale = max(1.0, (height * width / _SEARCHED_PIXELS) ** 0.5)
        crops = cropped(pyramid, _poses(self._settled), CLOSE)
        kept = [old for old, crop in zip(self._settled, crops, strict=True) if _same(old.crop, crop)]
        corners, maps, faint = [old.corner for old in kept if old.corner], [], []
        for finder in self._finders:
            found = finder.find(_shrunk(pyramid, scale), self._model.faintest)
            maps.append(FaceMap(found.faces, CELL * scale))
            poses = (found.poses + _HALF_PIXEL) * scale - _HALF_PIXEL
            new = ~_coinciding(poses, _poses(kept)).any(1)
            corners += self._read(pyramid, poses[new], found.heat[new])
            faint.append(poses[new & (found.heat < self._model.worth_turning)])
            clear = [corner.size for corner in corners if corner.legible > _SETTLED and corner.heat > 0.5]
            if len(clear) >= 2 and statistics.median(clear) < _WELL_WITHIN * scale:
                break
            scale *= _STEP
        size = statistics.median(
            clear or [c.size for c in corners if c.real > _SETTLED and c.heat > 0.5] or [0]
        )
        faces = next((faces for faces in maps if size < SIZES[1] * faces.cell / CELL), maps[-1])
        corners = self._second_looks(pyramid, corners)
        if self._incremental:
            self._remember(pyramid, kept, corners, np.vstack(faint))
        return Findings(corners, faces)

    def _remember(self, pyramid: Pyramid, kept: list[_Settled], corners: list[Corner], faint: Floats) -> None:
        """What was kept keeps its first crop, so that slow changes add up."""
        self._settled = [old for old in kept if old.corner is None or old.corner in corners]
        known = {old.corner for old in kept}
        fresh = [corner for corner in corners if corner.legible >= _SETTLED and corner not in known]
        dismissed = faint[~_coinciding(faint, _poses(corners)).any(1)]
        poses = np.vstack([_poses(fresh), dismissed])
        self._settled += starmap(_Settled, zip_longest(poses, cropped(pyramid, poses, CLOSE), fresh))

    def _second_looks(self, pyramid: Pyramid, corners: list[Corner]) -> list[Corner]:
        corners = _distinct(corners)
        puzzles = [c for c in corners if c.legible < _PUZZLING and c.heat > self._model.worth_turning]
        puzzles = sorted(puzzles, key=lambda corner: -corner.heat)[:_MOST_TURNED]
        turned = moved(_poses(puzzles).repeat(len(_TURNS), 0), np.tile(_TURNS, (len(puzzles), 1)))
        corners += self._confirmed(pyramid, turned, np.repeat([0.7 * c.heat for c in puzzles], len(_TURNS)))
        corners = _distinct([corner for corner in corners if corner.real > 0.2 * _MIN_REAL])
        corners += self._confirmed(pyramid, hunches([c for c in corners if c.real > 0.8]), _HUNCH_HEAT)
        # An unsettled corner is read again from its corrected pose, which frames it better.
        settled = [corner for corner in corners if corner.legible >= _SETTLED]
        again = sorted((c for c in corners if c.legible < _SETTLED), key=lambda c: -c.real * c.heat)
        likely = min(sum(corner.real > _MIN_REAL for corner in again), _MOST_CAREFUL)
        for some, careful in ((again[:likely], True), (again[likely:], False)):
            settled += self._read(pyramid, _poses(some), np.array([c.heat for c in some]), careful)
        return _distinct(
            [corner for corner in settled if corner.real > 0.6 * _MIN_REAL * (1.2 - corner.heat)]
        )

    def _confirmed(self, pyramid: Pyramid, poses: Floats, heat: Floats | float) -> list[Corner]:
        corners = self._read(pyramid, poses, np.full(len(poses), heat))
        return [corner for corner in corners if corner.real > 0.5 * _MIN_REAL]

    def _read(self, pyramid: Pyramid, poses: Floats, heat: Floats, careful: bool = False) -> list[Corner]:
        return self._namer.read(pyramid, poses, heat, careful) if len(poses) else []


def _poses(corners: Sequence[Corner | _Settled]) -> Floats:
    return np.reshape([corner.pose for corner in corners], (-1, 4))


def _same(old: Frame, new: Frame) -> bool:
    contrast = float(old.max()) - float(old.min())
    return bool(cv2.blur(cv2.absdiff(old, new), (4, 4)).max() < _UNCHANGED * contrast)


def _shrunk(pyramid: Pyramid, scale: float) -> Frame:
    height, width = pyramid.level(0).shape[:2]
    picture = pyramid.level(int(np.log2(1.2 * scale)))
    size = max(1, round(width / scale)), max(1, round(height / scale))
    return picture if size == picture.shape[1::-1] else cv2.resize(picture, size)


def _coinciding(poses: Floats, others: Floats) -> Floats:
    """For every pair, whether they are at one place."""
    gaps = np.abs(poses[:, None, :2] @ (1, 1j) - others[:, :2] @ (1, 1j))
    return np.asarray(gaps < 0.6 * np.maximum(sizes(poses)[:, None], sizes(others)))


def _distinct(corners: list[Corner]) -> list[Corner]:
    """Of several readings of one place, keeps the best. The next letters of a word count as the same place."""
    ranked = sorted(corners, key=lambda corner: -(corner.real + corner.legible + 0.2 * corner.heat))
    poses = _poses(ranked)
    places, words = poses[:, :2] @ (1, 1j), np.array([corner.word for corner in ranked], bool)
    steps = (places - places[:, None]) / (poses[:, 2:] @ (1, 1j))[:, None]
    in_one_word = words[:, None] & words & (np.abs(steps.real) < _NEXT_LETTERS) & (np.abs(steps.imag) < 0.45)
    dropped: set[int] = set()
    for better, worse in np.argwhere(
        np.triu(np.logical_or(_coinciding(poses, poses), in_one_word), 1)
    ).tolist():
        if better not in dropped:
            dropped.add(worse)
    return [corner for i, corner in enumerate(ranked) if i not in dropped]
