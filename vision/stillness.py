"""Watches a small grey stream: when the play area is still, and where arms reached in from."""

import math
from dataclasses import dataclass, replace

import cv2
import numpy as np

from vision.messages import Area, Visit, apart
from vision.observations import Frame

STILL_FOR = 0.5
ARM_PATIENCE = 6.0
"""After this long, something that lies across the area's edge is taken to belong there."""

_CHANGE = 0.11
"""In the logarithm of brightness, about a share of it."""
_MOVING_SHARE = 0.001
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
        self._began: float | None = None
        self._moved = 0.0
        self._moving_frames = 0
        self._visits: list[Visit] = []

    @property
    def busy(self) -> bool:
        return self._began is not None

    def feed(self, grey: Frame, now: float) -> Settled | None:
        """Returns something once the area has come to rest, and that includes the start."""
        detail = _detail(grey)
        last, self._last = self._last, detail
        if last is None or last.shape != detail.shape:
            self._empty_of_arms = [detail]
            self._began = self._moved = now
            return None
        moving = self._differs(detail, last)
        if not self.busy and not moving and not self._differs(detail, self._empty_of_arms[-1]):
            # Follows slow changes outside the area, so that they are not later joined up into an arm.
            self._empty_of_arms[-1] = cv2.addWeighted(self._empty_of_arms[-1], 0.95, detail, 0.05, 0)
            return None
        if moving or self._began is None:
            self._began = now if self._began is None else self._began
            self._moved = now
            self._moving_frames += 1
            self._note_arms(detail, now)
            return None
        if now - self._moved < STILL_FOR:
            return None
        # A change within one frame is a cut or a lamp, never an arm.
        obscured = self._moving_frames > 2 and all(self._arms(detail, clear) for clear in self._empty_of_arms)
        if obscured and now - self._moved < ARM_PATIENCE:
            return None
        visits = tuple(visit for visit in self._visits if visit.ended > visit.began)
        settled = Settled(self._began, self._moved, visits, obscured)
        self._empty_of_arms = [self._empty_of_arms[0], detail] if obscured else [detail]
        self._began, self._moving_frames, self._visits = None, 0, []
        return settled

    def _inside(self, image: Frame, inset: float = 0.0) -> Frame:
        height, width = image.shape
        left, top, right, bottom = self._area
        dx, dy = inset * (right - left), inset * (bottom - top)
        rows = slice(int((top + dy) * height), math.ceil((bottom - dy) * height))
        return image[rows, int((left + dx) * width) : math.ceil((right - dx) * width)]

    def _differs(self, detail: Frame, other: Frame) -> bool:
        changed = cv2.absdiff(self._inside(detail), self._inside(other)) > _CHANGE
        return int(np.count_nonzero(changed)) > max(3, _MOVING_SHARE * changed.size)

    def _arms(self, detail: Frame, clear: Frame) -> list[float]:
        """The bearing of each new thing that stretches from the frame's edge well into the area."""
        changed = cv2.dilate((cv2.absdiff(detail, clear) > _CHANGE).astype(np.uint8), _JOIN)
        _, labels = cv2.connectedComponents(changed)
        height, width = labels.shape
        left, top, right, bottom = self._area
        rim = labels.copy()
        rim[1:-1, 1:-1] = 0
        bearings = []
        for label in np.intersect1d(self._inside(labels, 0.12), rim[rim > 0]):
            rows, columns = np.nonzero(rim == label)
            east, south = columns - (left + right) / 2 * width, rows - (top + bottom) / 2 * height
            direction = (1j * east - south) / np.maximum(1, np.hypot(east, south))
            if abs(direction.mean()) > 0.9:  # otherwise it is two arms that touch, or the whole table
                bearings.append(math.degrees(np.angle(direction.mean())) % 360)
        return bearings

    def _note_arms(self, detail: Frame, now: float) -> None:
        for bearing in self._arms(detail, self._empty_of_arms[-1]):
            for index, visit in enumerate(self._visits):
                if apart(visit.bearing, bearing) < _SAME_ARM:
                    self._visits[index] = replace(visit, ended=now)
                    break
            else:
                self._visits = [*self._visits[-7:], Visit(bearing, now, now)]


def _detail(grey: Frame) -> Frame:
    """Local contrast alone, which soft shadows and changing light leave as it is."""
    light = cv2.log(cv2.blur(grey, (2, 2)).astype(np.float32) + 24)
    detail: Frame = light - cv2.blur(light, (9, 9))
    return detail
