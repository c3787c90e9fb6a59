"""Draws things that lie on a cloth, and redraws only the part that changed."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from vision.scenes.observations import Frame

Point = tuple[float, float]
_Rect = tuple[int, int, int, int]
"""Left, top, right, bottom: all multiples of `_SHRINK`."""

_SHRINK = 10


@dataclass(eq=False)
class Thing:
    art: Frame
    """B, G, R and alpha."""
    centre: Point
    angle: float = 0.0
    """Degrees clockwise."""
    scale: float = 1.0


class _Laid:
    """A thing in the pose that it was put down in, with the thin shadow round it."""

    def __init__(self, thing: Thing) -> None:
        height, width = thing.art.shape[:2]
        turn = cv2.getRotationMatrix2D((width / 2, height / 2), -thing.angle, thing.scale)
        reach = np.abs(turn[:, :2]) @ (width / 2, height / 2) + 5
        left, top = (_SHRINK * math.floor(edge / _SHRINK) for edge in thing.centre - reach)
        right, bottom = (_SHRINK * math.ceil(edge / _SHRINK) for edge in thing.centre + reach)
        self.rect: _Rect = (left, top, right, bottom)
        turn[:, 2] += (thing.centre[0] - left - width / 2, thing.centre[1] - top - height / 2)
        art = cv2.warpAffine(thing.art, turn, (right - left, bottom - top))
        cover = art[..., 3].astype(np.float32) / 255
        under = (255 * (1 - cover) * (1 - 0.45 * cv2.blur(cover, (7, 7)))).astype(np.uint8)
        self._under = cv2.merge([under] * 3)
        self._ink = cv2.multiply(art[..., :3], cv2.merge([art[..., 3]] * 3), scale=1 / 255)

    def draw(self, frame: Frame, within: _Rect, origin: _Rect = (0, 0, 0, 0)) -> None:
        if part := _overlap(self.rect, within):
            own = _slices(part, self.rect)
            _print(frame[_slices(part, origin)], self._under[own], self._ink[own])


class Load:
    """Things that a hand carries, in the pose in which they lie at the end of its reach."""

    def __init__(self, things: Sequence[Thing]) -> None:
        laid = [_Laid(thing) for thing in things]
        left, top, right, bottom = self._rect = _around([one.rect for one in laid])
        # Drawing on black gives the ink, and what white adds to that is the share of the table that shows.
        self._ink, white = (np.full((bottom - top, right - left, 3), tone, np.uint8) for tone in (0, 255))
        for one in laid:
            one.draw(self._ink, self._rect, origin=self._rect)
            one.draw(white, self._rect, origin=self._rect)
        self._under = cv2.subtract(white, self._ink)
        self._small = _shrunk(self._under), _shrunk(self._ink)

    def draw(self, frame: Frame, offset: Point, *, small: bool) -> None:
        under, ink = self._small if small else (self._under, self._ink)
        left, top = (round((self._rect[axis] + offset[axis]) / (_SHRINK if small else 1)) for axis in (0, 1))
        rect = (left, top, left + ink.shape[1], top + ink.shape[0])
        if part := _overlap(rect, (0, 0, frame.shape[1], frame.shape[0])):
            own = _slices(part, rect)
            _print(frame[_slices(part)], under[own], ink[own])


class Tabletop:
    """`frame` and `small`, which is a tenth as wide, always show what has been put and not taken."""

    def __init__(self, cloth: Frame) -> None:
        self.frame = cloth.copy()
        self.small = _shrunk(cloth)
        self._cloth = cloth
        self._laid: dict[Thing, _Laid] = {}

    def put(self, things: Iterable[Thing]) -> None:
        for thing in things:
            laid = self._laid[thing] = _Laid(thing)
            if rect := self._visible(laid.rect):
                laid.draw(self.frame, rect)
                self._shrink(rect)

    def take(self, things: Iterable[Thing]) -> None:
        gone = [self._laid.pop(thing).rect for thing in dict.fromkeys(things) if thing in self._laid]
        if gone and (rect := self._visible(_around(gone))):
            self.frame[_slices(rect)] = self._cloth[_slices(rect)]
            for laid in self._laid.values():
                laid.draw(self.frame, rect)
            self._shrink(rect)

    def clear(self) -> None:
        self.take(list(self._laid))

    def _visible(self, rect: _Rect) -> _Rect | None:
        return _overlap(rect, (0, 0, self.frame.shape[1], self.frame.shape[0]))

    def _shrink(self, rect: _Rect) -> None:
        left, top, right, bottom = (edge // _SHRINK for edge in rect)
        self.small[top:bottom, left:right] = _shrunk(self.frame[_slices(rect)])


def _print(patch: Frame, under: Frame, ink: Frame) -> None:
    patch[:] = cv2.add(cv2.multiply(patch, under, scale=1 / 255), ink)


def _around(rects: Sequence[_Rect]) -> _Rect:
    lefts, tops, rights, bottoms = zip(*rects, strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)


def _shrunk(frame: Frame) -> Frame:
    return cv2.resize(frame, None, fx=1 / _SHRINK, fy=1 / _SHRINK, interpolation=cv2.INTER_AREA)


def _overlap(one: _Rect, other: _Rect) -> _Rect | None:
    left, top = max(one[0], other[0]), max(one[1], other[1])
    right, bottom = min(one[2], other[2]), min(one[3], other[3])
    return (left, top, right, bottom) if left < right and top < bottom else None


def _slices(rect: _Rect, origin: _Rect = (0, 0, 0, 0)) -> tuple[slice, slice]:
    return slice(rect[1] - origin[1], rect[3] - origin[1]), slice(rect[0] - origin[0], rect[2] - origin[0])


def fan(cards: Sequence[Thing], centre: Point, angle: float, step: float, bend: float) -> None:
    """Spreads cards to the right, as they are held, so that each one's top left corner shows."""
    heading = angle - bend * (len(cards) - 1) / 2
    x = y = 0.0
    places = []
    for card in cards:
        card.angle = heading
        places.append((x, y))
        x, y = x + step * math.cos(math.radians(heading)), y + step * math.sin(math.radians(heading))
        heading += bend
    middle_x, middle_y = (sum(values) / len(places) for values in zip(*places, strict=True))
    for card, (x, y) in zip(cards, places, strict=True):
        card.centre = (centre[0] + x - middle_x, centre[1] + y - middle_y)
