"""Finds and reads the corner indices of a frame, at whatever size they are."""

import statistics
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from vision.poker.classifier import JOKER, RANKS, Classifier, Corner
from vision.poker.crops import Floats, Pyramid, moved, sizes
from vision.poker.detector import CELL, SIZES, Detector
from vision.poker.faces import FaceMap
from vision.poker.fans import hunches
from vision.poker.proofreader import Proofreader
from vision.scenes.observations import Frame

_SEARCHED_PIXELS = 796 * 448
_LEVELS = 3
_STEP = 3
"""Each level sees the frame this much smaller than the one before, and so finds larger indices."""
_WELL_WITHIN = 14
"""If the clear glyphs of one level are no taller than this, in its pixels, the next has nothing to add."""
_HALF_PIXEL = np.array([0.5, 0.5, 0, 0])

_MIN_REAL = 0.25
_SETTLED = 0.9
_BEYOND_QUESTION = 0.99
_FEW = 16
"""Up to this many indices there is time to proofread them all."""
_TURNS = np.array([(0, 0, turn, 0) for turn in np.radians([45, -45, 90, -90, 135, -135, 180, 0])])
"""Other ways up to try. The detector finds a small index more surely than its direction."""
_WORTH_TURNING = 0.35
_MOST_TURNED = 5
_MOST_CAREFUL = 12
_HUNCH_HEAT = 0.3
_NEXT_LETTERS = 2.2


@dataclass(frozen=True)
class Findings:
    corners: list[Corner]
    faces: FaceMap


class Search:
    def __init__(self, models: Path) -> None:
        self._detectors = [Detector(models / "detector.onnx") for _ in range(_LEVELS)]
        self._classifier = Classifier(models / "classifier.onnx")
        self._proofreader = Proofreader(models / "proofreader.onnx")

    def run(self, pyramid: Pyramid) -> Findings:
        height, width = pyramid.level(0).shape[:2]
        scale = max(1.0, (height * width / _SEARCHED_PIXELS) ** 0.5)
        corners: list[Corner] = []
        maps = []
        for detector in self._detectors:
            found = detector.find(_shrunk(pyramid, scale))
            maps.append(FaceMap(found.faces, CELL * scale))
            poses = (found.poses + _HALF_PIXEL) * scale - _HALF_PIXEL
            corners += self._classifier.read(pyramid, poses, found.heat)
            clear = [corner.size for corner in corners if corner.legible > _SETTLED and corner.heat > 0.7]
            if len(clear) >= 2 and statistics.median(clear) < _WELL_WITHIN * scale:
                break
            scale *= _STEP
        size = statistics.median(clear or [0])
        faces = next((faces for faces in maps if size < SIZES[1] * faces.cell / CELL), maps[-1])
        return Findings(self._proofread(pyramid, self._second_looks(pyramid, corners)), faces)

    def _second_looks(self, pyramid: Pyramid, corners: list[Corner]) -> list[Corner]:
        corners = _distinct(corners)
        puzzles = [c for c in corners if c.legible < 0.55 and c.heat > _WORTH_TURNING]
        for corner in sorted(puzzles, key=lambda corner: -corner.heat)[:_MOST_TURNED]:
            turned = moved(np.tile(corner.pose, (len(_TURNS), 1)), _TURNS)
            corners += self._confirmed(pyramid, turned, 0.7 * corner.heat)
        corners = _distinct([corner for corner in corners if corner.real > 0.2 * _MIN_REAL])
        corners += self._confirmed(pyramid, hunches([c for c in corners if c.real > 0.8]), _HUNCH_HEAT)
        # An unsettled corner is read again from its corrected pose, which frames it better.
        settled = [corner for corner in corners if _is_settled(corner)]
        again = sorted((c for c in corners if not _is_settled(c)), key=lambda c: -c.real * c.heat)
        likely = min(sum(corner.real > _MIN_REAL for corner in again), _MOST_CAREFUL)
        for some, careful in ((again[:likely], True), (again[likely:], False)):
            poses, heat = np.array([c.pose for c in some]), np.array([c.heat for c in some])
            settled += self._classifier.read(pyramid, poses, heat, careful)
        return _distinct(
            [corner for corner in settled if corner.real > 0.6 * _MIN_REAL * (1.2 - corner.heat)]
        )

    def _proofread(self, pyramid: Pyramid, corners: list[Corner]) -> list[Corner]:
        ranked = sorted(corners, key=lambda corner: corner.legible if corner.real > 0.5 else 2)
        real = [corner for corner in ranked if corner.real > 0.5]
        count = len(real) if len(real) <= _FEW else sum(corner.legible < _BEYOND_QUESTION for corner in real)
        return ranked[count:] + self._proofreader.checked(pyramid, ranked[:count])

    def _confirmed(self, pyramid: Pyramid, poses: Floats, heat: float) -> list[Corner]:
        corners = self._classifier.read(pyramid, poses, np.full(len(poses), heat))
        return [corner for corner in corners if corner.real > 0.5 * _MIN_REAL]


def _is_settled(corner: Corner) -> bool:
    """A true index whose rank alone is in question is left to the proofreader, which is quicker."""
    ranks = corner.labels[: len(RANKS)].sum()
    return corner.legible >= _SETTLED or bool(ranks > 0.98 and corner.legible > 0.55)


def _shrunk(pyramid: Pyramid, scale: float) -> Frame:
    height, width = pyramid.level(0).shape[:2]
    picture = pyramid.level(int(np.log2(1.2 * scale)))
    size = max(1, round(width / scale)), max(1, round(height / scale))
    return picture if size == picture.shape[1::-1] else cv2.resize(picture, size)


def _distinct(corners: list[Corner]) -> list[Corner]:
    """Of several readings of one place, keeps the best. The next letters of JOKER count as the same place."""
    ranked = sorted(corners, key=lambda corner: -(corner.real + corner.legible + 0.2 * corner.heat))
    poses = np.reshape([corner.pose for corner in ranked], (-1, 4))
    places, size = poses[:, 0] + 1j * poses[:, 1], sizes(poses)
    same = np.abs(places[:, None] - places) < 0.6 * np.maximum(size[:, None], size)
    jokers = np.array([corner.labels[JOKER] > 0.5 for corner in ranked], bool)
    steps = (places - places[:, None]) / (poses[:, 2] + 1j * poses[:, 3])[:, None]
    same |= jokers[:, None] & jokers & (np.abs(steps.real) < _NEXT_LETTERS) & (np.abs(steps.imag) < 0.45)
    dropped: set[int] = set()
    for better, worse in np.argwhere(np.triu(same, 1)).tolist():
        if better not in dropped:
            dropped.add(worse)
    return [corner for i, corner in enumerate(ranked) if i not in dropped]
