"""The table top as a camera sees it: things on a cloth, arms, a shadow, and light that drifts."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import cv2
import numpy as np

from companion.simulator.tabletop import Point, Tabletop, Thing
from vision.cameras.base import GLANCE_WIDTH, small_grey
from vision.scenes.observations import Frame

WIDTH, HEIGHT = 1920, 1080

_CLOTHS = ((70, 105, 40), (60, 85, 130), (110, 70, 45), (55, 50, 115), (95, 100, 105))
_GLANCE = (GLANCE_WIDTH, GLANCE_WIDTH * HEIGHT // WIDTH)
_LIGHT_GRID = np.meshgrid(np.linspace(0, 1, 24), np.linspace(0, 1, 14))
_SKIN = (135, 165, 215)


@dataclass(frozen=True)
class Arm:
    shoulder: Point
    target: Point
    began: float
    lasts: float

    def hand(self, now: float) -> Point | None:
        progress = (now - self.began) / self.lasts
        if not 0 < progress < 1:
            return None
        reach = math.sin(math.pi * progress) ** 0.6
        (x, y), (to_x, to_y) = self.shoulder, self.target
        return x + (to_x - x) * reach, y + (to_y - y) * reach


def edge_point(bearing: float, beyond: float = 0.0) -> Point:
    """Where a line from the middle, clockwise from straight up, is `beyond` pixels past the frame's edge."""
    east, south = math.sin(math.radians(bearing)), -math.cos(math.radians(bearing))
    distance = 1 / max(abs(east) / (WIDTH / 2), abs(south) / (HEIGHT / 2)) + beyond
    return WIDTH / 2 + east * distance, HEIGHT / 2 + south * distance


class Stage:
    """Stands in for a camera. Its clock moves only while it is being watched."""

    live = True

    def __init__(self, seed: int, sleep: Callable[[float], object] = lambda seconds: None) -> None:
        self.now = 0.0
        self.arms: list[Arm] = []
        self._sleep = sleep
        self._random = np.random.default_rng(seed)
        self._top = Tabletop(_cloth(self._random))
        self._grain = (
            self._random.normal(0, 2.5, (HEIGHT + 16, WIDTH + 16, 1)).astype(np.int8).repeat(3, axis=2)
        )
        self._tint = self._random.uniform(0.88, 1.0, 3)
        self._small_grain = self._random.normal(0, 1, (_GLANCE[1] + 64, _GLANCE[0] + 64)).astype(np.float32)

    def put(self, *things: Thing) -> None:
        """On top of what is there. A thing that is there already moves to the top."""
        self._top.take(things)
        self._top.put(things)

    def take(self, *things: Thing) -> None:
        self._top.take(things)

    def clear(self) -> None:
        self._top.clear()

    def glance(self, after: float) -> Frame:
        self._sleep(after)
        self.now += after
        self.arms = [arm for arm in self.arms if self.now < arm.began + arm.lasts]
        grey = small_grey(self._lit(self._top.small.copy()))
        x, y = self._random.integers(0, 64, 2)
        return cv2.add(grey, self._small_grain[y : y + _GLANCE[1], x : x + _GLANCE[0]], dtype=cv2.CV_8U)

    def grab(self) -> Frame:
        frame = cv2.GaussianBlur(self._lit(self._top.frame.copy()), (3, 3), 0.7)
        x, y = self._random.integers(0, 16, 2)
        return cv2.add(frame, self._grain[y : y + HEIGHT, x : x + WIDTH], dtype=cv2.CV_8U)

    def close(self) -> None:
        self.clear()

    def _lit(self, frame: Frame) -> Frame:
        height, width = frame.shape[:2]
        scale = width / WIDTH
        for arm in self.arms:
            if hand := arm.hand(self.now):
                shoulder, palm = ((round(x * scale), round(y * scale)) for x, y in (arm.shoulder, hand))
                cv2.line(frame, shoulder, palm, _SKIN, round(120 * scale), cv2.LINE_AA)
                cv2.circle(frame, palm, round(85 * scale), _SKIN, -1, cv2.LINE_AA)
        # The lamp swells and fades, and someone's soft shadow wanders across the table.
        xs, ys = _LIGHT_GRID
        away = (xs - 0.5 - 0.7 * math.sin(self.now / 11)) ** 2 + (
            ys - 0.5 - 0.5 * math.cos(self.now / 7)
        ) ** 2
        light = (0.86 + 0.14 * math.sin(self.now / 23)) * (1 - 0.3 * np.exp(-away / 0.06))
        gains = cv2.resize((255 * light[..., None] * self._tint).astype(np.uint8), (width, height))
        return cv2.multiply(frame, gains, scale=1 / 255)


def _cloth(random: np.random.Generator) -> Frame:
    xs, ys = np.meshgrid(np.arange(WIDTH, dtype=np.float32), np.arange(HEIGHT, dtype=np.float32))
    period = random.uniform(12, 40)
    weave = 7 * np.sin(xs / period) * np.sin(ys / period) + cv2.resize(
        random.normal(0, 4, (270, 480)), (WIDTH, HEIGHT)
    )
    colour = np.array(_CLOTHS[random.integers(len(_CLOTHS))])
    cloth: Frame = np.clip(colour + weave[..., None], 0, 255).astype(np.uint8)
    return cloth
