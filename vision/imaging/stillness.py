"""Watches a small grey stream: when the play area is still, and where arms reached in from."""

import math
from dataclasses import dataclass, replace

import cv2
import numpy as np

from vision.process.messages import Area, Visit, apart
from vision.scenes.observations import Frame

STILL_FOR = 0.5
ARM_PATIENCE = 6.0
"""After this long, something that lies across the area's edge is taken to belong there."""

_CHANGE = 0.11
"""In the logarithm of brightness, about a share of it."""
_MOVING_SHARE = 0.001
_WITHDRAWN_SHARE = 0.003
_SAME_ARM = 40.0
_JOIN = np.ones((5, 5), np.uint8)


@dataclass(frozen=True)
class Settled:
    began: float
    ended: float
    visits: tuple[Visit, ...]
    obscured: bool


class Stillness:
    def __init__(self, area: Area) -> None:
        self._area = area
        self._last: Frame | None = None
        self._empty_of_arms: list[Frame] = []
        """Earlier still tables to compare with. None at first: the first frame may have an arm in it."""
        self.began: float | None = None
        self._moved = 0.0
        self._moving_frames = 0
        self._furthest = 0.0
        self._tracks: list[_Track] = []

    @property
    def busy(self) -> bool:
        return self.began is not None

    def feed(self, glance: Frame, now: float) -> Settled | None:
        """Returns something once the area has come to rest, and that includes the start."""
        light = _light(cv2.cvtColor(glance, cv2.COLOR_BGR2GRAY))
        last, self._last = self._last, light
        if last is None or last.shape != light.shape:
            self._empty_of_arms = []
            self.began = self._moved = now
            return None
        moving = self._differs(light, last)
        if not self.busy and not moving and not self._differs(light, self._empty_of_arms[-1]):
            # Follows slow changes outside the area, so that they are not later joined up into an arm.
            self._empty_of_arms[-1] = cv2.addWeighted(self._empty_of_arms[-1], 0.95, light, 0.05, 0)
            return None
        if moving or self.began is None:
            self.began = now if self.began is None else self.began
            self._moved = now
            self._moving_frames += 1
            self._note_arms(light, last, now)
            return None
        if now - self._moved < STILL_FOR:
            return None
        # A change within one frame is a cut or a lamp, never an arm.
        obscured = self._moving_frames > 2 and self._arm_rests(light)
        if obscured and now - self._moved < ARM_PATIENCE:
            return None
        visits = tuple(track.visit for track in self._tracks if track.visit.ended > track.visit.began)
        settled = Settled(self.began, self._moved, visits, obscured)
        self._empty_of_arms = [self._empty_of_arms[0], light] if obscured else [light]
        self.began, self._moving_frames, self._tracks, self._furthest = None, 0, [], 0.0
        return settled

    def _arm_rests(self, light: Frame) -> bool:
        """Cards that touch a won pile at the edge look like an arm too, but cover less than the arm did."""
        arms = [self._arms(light, clear) for clear in self._empty_of_arms]
        return bool(arms) and all(arms) and _share(arms[-1]) > self._furthest - _WITHDRAWN_SHARE

    def _inside(self, image: Frame, inset: float = 0.0) -> Frame:
        height, width = image.shape
        left, top, right, bottom = self._area
        dx, dy = inset * (right - left), inset * (bottom - top)
        rows = slice(int((top + dy) * height), math.ceil((bottom - dy) * height))
        return image[rows, int((left + dx) * width) : math.ceil((right - dx) * width)]

    def _differs(self, light: Frame, other: Frame) -> bool:
        changed = self._inside(_changed(light, other))
        return int(np.count_nonzero(changed)) > max(3, _MOVING_SHARE * changed.size)

    def _arms(self, light: Frame, clear: Frame) -> dict[float, Frame]:
        """The bearing and the mask of each new thing that runs from the frame's edge well into the area."""
        _, labels = cv2.connectedComponents(_new_things(light, clear))
        height, width = labels.shape
        left, top, right, bottom = self._area
        rim = labels.copy()
        rim[1:-1, 1:-1] = 0
        arms = {}
        for label in np.intersect1d(self._inside(labels, 0.12), rim[rim > 0]):
            rows, columns = np.nonzero(rim == label)
            east, south = columns - (left + right) / 2 * width, rows - (top + bottom) / 2 * height
            direction = (1j * east - south) / np.maximum(1, np.hypot(east, south))
            if abs(direction.mean()) > 0.9:  # otherwise it is two arms that touch, or the whole table
                arms[math.degrees(np.angle(direction.mean())) % 360] = labels == label
        return arms

    def _note_arms(self, light: Frame, last: Frame, now: float) -> None:
        arms = self._arms(light, self._empty_of_arms[-1]) if self._empty_of_arms else {}
        self._furthest = max(self._furthest, _share(arms))
        for bearing, mask in arms.items():
            known = (track for track in self._tracks if apart(track.visit.bearing, bearing) < _SAME_ARM)
            track = next(known, None) or _Track(Visit(bearing, now, now))
            track.follow(mask, _changed(light, last), now)
            if track not in self._tracks:
                self._tracks = [*self._tracks[-7:], track]


@dataclass(eq=False)
class _Track:
    visit: Visit
    depth: float = 0.0

    def follow(self, arm: Frame, moving: Frame, now: float) -> None:
        """The tip is the arm's moving part that is furthest from where it crosses the frame's edge."""
        self.visit = replace(self.visit, ended=now)
        points = np.argwhere(arm)
        shoulder = points[((points == 0) | (points == np.array(arm.shape) - 1)).any(axis=1)].mean(axis=0)
        points = np.argwhere(arm & moving)
        depths = np.linalg.norm(points - shoulder, axis=1)
        if depths.max(initial=0) > self.depth:
            self.depth, (y, x) = depths.max(), points[depths.argmax()] / arm.shape
            self.visit = replace(self.visit, tip=(float(x), float(y)))


def _share(arms: dict[float, Frame]) -> float:
    return float(sum(mask.mean() for mask in arms.values()))


def _light(grey: Frame) -> Frame:
    light: Frame = cv2.log(cv2.blur(grey, (2, 2)).astype(np.float32) + 24)
    return light


def _changed(light: Frame, other: Frame) -> Frame:
    """Where local contrast differs, which soft shadows and changing light leave as it is."""
    difference = light - other
    changed: Frame = cv2.absdiff(difference, cv2.blur(difference, (9, 9))) > _CHANGE
    return changed


def _new_things(light: Frame, other: Frame) -> Frame:
    """The same, filled in and without its halo, which would join things that lie near each other."""
    difference = light - other
    solid = np.abs(difference - np.median(difference[::4, ::4])) > _CHANGE
    things = cv2.dilate(_changed(light, other).astype(np.uint8), _JOIN) & solid
    return cv2.morphologyEx(things, cv2.MORPH_CLOSE, _JOIN[:3, :3])
