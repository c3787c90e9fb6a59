"""The table top as a camera sees it: things on a cloth, arms and their shadows, and light that drifts."""

import bisect
import math
from collections.abc import Callable

import cv2
import numpy as np

from companion.simulator.arms import Arm, Lamp
from companion.simulator.tabletop import Point, Tabletop, Thing
from vision.cameras.base import FRAME_RATE
from vision.scenes.observations import Frame

WIDTH, HEIGHT = 1920, 1080

_CLOTHS = ((70, 105, 40), (60, 85, 130), (110, 70, 45), (55, 50, 115), (95, 100, 105))
_LIGHT_GRID = np.meshgrid(np.linspace(0, 1, 24), np.linspace(0, 1, 14))


def edge_point(bearing: float, beyond: float = 0.0) -> Point:
    """Where a line from the middle, clockwise from straight up, is `beyond` pixels past the frame's edge."""
    east, south = math.sin(math.radians(bearing)), -math.cos(math.radians(bearing))
    distance = 1 / max(abs(east) / (WIDTH / 2), abs(south) / (HEIGHT / 2)) + beyond
    return WIDTH / 2 + east * distance, HEIGHT / 2 + south * distance


class Stage:
    """Stands in for a camera, with the Pi camera's frame rate. Its clock moves only by `glance` and `advance`."""

    live = True

    def __init__(self, seed: int, sleep: Callable[[float], object] = lambda seconds: None) -> None:
        self.now = 0.0
        self.grabs = 0
        self.arms: list[Arm] = []
        self.tremble = 0.0
        """How far the stand shakes each way, in pixels of the full frame."""
        self.flicker = 0.0
        """By what share the light differs each way from frame to frame, in bands as a rolling shutter shows it."""
        self._sleep = sleep
        self._cues: list[tuple[float, Callable[[], object]]] = []
        self._random = np.random.default_rng(seed)
        self.cloth, weave = _cloth(self._random)
        self._top = Tabletop(weave)
        self._grain = (
            self._random.normal(0, 2.5, (HEIGHT + 16, WIDTH + 16, 1)).astype(np.int8).repeat(3, axis=2)
        )
        self._tint = self._random.uniform(0.88, 1.0, 3)
        rows, columns, _colours = self._top.small.shape
        self._small_grain = self._random.normal(0, 1, (rows + 64, columns + 64, 3)).round().astype(np.int8)
        self.lamp = Lamp.anywhere(self._random)

    def put(self, *things: Thing) -> None:
        """On top of what is there. A thing that is there already moves to the top."""
        self._top.take(things)
        self._top.put(things)

    def take(self, *things: Thing) -> None:
        self._top.take(things)

    def clear(self) -> None:
        self._top.clear()

    def at(self, time: float, act: Callable[[], object]) -> None:
        """Has `act` called once the clock reaches `time`."""
        bisect.insort(self._cues, (time, act), key=lambda cue: cue[0])

    def advance(self, seconds: float) -> None:
        self._sleep(seconds)
        self.now += seconds
        while self._cues and self._cues[0][0] <= self.now:
            self._cues.pop(0)[1]()
        self.arms = [arm for arm in self.arms if self.now < arm.began + arm.lasts]

    def glance(self, after: float) -> Frame:
        self.advance(math.ceil(after * FRAME_RATE - 1e-6) / FRAME_RATE)
        return self._grainy(self._lit(self._top.small), self._small_grain)

    def grab(self) -> Frame:
        self.grabs += 1
        return self._grainy(cv2.GaussianBlur(self._lit(self._top.frame), (3, 3), 0.7), self._grain)

    def close(self) -> None:
        self.clear()

    def _grainy(self, frame: Frame, grain: Frame) -> Frame:
        height, width = frame.shape[:2]
        x, y = self._random.integers(0, len(grain) - height, 2)
        return cv2.add(frame, grain[y : y + height, x : x + width], dtype=cv2.CV_8U)

    def _lit(self, frame: Frame) -> Frame:
        height, width = frame.shape[:2]
        if arms := [(arm, palm) for arm in self.arms if (palm := arm.palm(self.now))]:
            rows, columns, _colours = self._top.small.shape
            shade = self.lamp.shade(arms, (columns, rows), columns / WIDTH)
            frame = cv2.multiply(frame, cv2.resize(shade, (width, height)), scale=1 / 255)
            for arm, palm in arms:
                arm.draw(frame, palm, self.now, width / WIDTH)
        if self.tremble:
            x, y = self._random.uniform(-1, 1, 2) * self.tremble * width / WIDTH
            shift = np.array([[1, 0, x], [0, 1, y]])
            frame = cv2.warpAffine(frame, shift, (width, height), borderMode=cv2.BORDER_REPLICATE)
        gains = (255 * self._light()[..., None] * self._tint).astype(np.uint8)
        return cv2.multiply(frame, cv2.resize(gains, (width, height)), scale=1 / 255)

    def _light(self) -> Frame:
        """The lamp swells and fades, and someone's soft shadow wanders across the table."""
        xs, ys = _LIGHT_GRID
        east, south = 0.5 + 0.7 * math.sin(self.now / 11), 0.5 + 0.5 * math.cos(self.now / 7)
        shadow = 0.3 * np.exp(-((xs - east) ** 2 + (ys - south) ** 2) / 0.06)
        light: Frame = (0.86 + 0.14 * math.sin(self.now / 23)) * (1 - shadow)
        if self.flicker:
            light *= 1 - self.flicker * (1 + np.sin(9 * ys + self._random.uniform(0, 2 * math.pi)))
        return light


def _cloth(random: np.random.Generator) -> tuple[tuple[int, int, int], Frame]:
    """Its colour, and its picture."""
    period = random.uniform(12, 40)
    weave = np.outer(7 * np.sin(np.arange(HEIGHT) / period), np.sin(np.arange(WIDTH) / period))
    weave += cv2.resize(random.normal(0, 4, (270, 480)), (WIDTH, HEIGHT))
    colour = _CLOTHS[random.integers(len(_CLOTHS))]
    return colour, cv2.merge([np.clip(weave + tone, 0, 255).astype(np.uint8) for tone in colour])
