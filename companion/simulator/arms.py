"""Arms that reach over the table, with their sleeves, their shadows and what they carry."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from companion.simulator.tabletop import Load, Point
from vision.scenes.observations import Frame

Colour = tuple[int, int, int]
"""Blue, green and red."""

SKINS: tuple[Colour, ...] = ((135, 165, 215), (165, 190, 232), (105, 145, 195), (70, 100, 150), (45, 62, 95))
_PALM, _WRIST = 85, 105
_SUBPIXEL_BITS = 4


@dataclass(frozen=True)
class Limb:
    """How one person's arm looks. Lengths are pixels of the full frame."""

    skin: Colour = SKINS[0]
    sleeve: Colour = SKINS[0]
    width: float = 120
    cuff: float = 170
    """From the middle of the palm to where the sleeve starts."""


@dataclass(frozen=True)
class Arm:
    """One reach: in to `target`, where it is halfway through `lasts`, and out again."""

    shoulder: Point
    target: Point
    began: float
    lasts: float
    limb: Limb = Limb()
    brings: Load | None = None
    removes: Load | None = None

    def palm(self, now: float) -> Point | None:
        progress = (now - self.began) / self.lasts
        if not 0 < progress < 1:
            return None
        return _between(self.shoulder, self.target, math.sin(math.pi * progress) ** 0.6)

    def draw(self, frame: Frame, palm: Point, now: float, scale: float) -> None:
        load = self.brings if now < self.began + self.lasts / 2 else self.removes
        if load:
            load.draw(frame, (palm[0] - self.target[0], palm[1] - self.target[1]), small=scale < 1)
        limb, length = self.limb, math.dist(palm, self.shoulder)
        _stroke(frame, self.shoulder, palm, _WRIST, limb.skin, scale)
        _stroke(frame, palm, palm, 2 * _PALM, limb.skin, scale)
        if (bare := limb.cuff + limb.width / 2) < length:
            _stroke(
                frame,
                self.shoulder,
                _between(palm, self.shoulder, bare / length),
                limb.width,
                limb.sleeve,
                scale,
            )


@dataclass(frozen=True)
class Lamp:
    """The shadow that it throws of an arm."""

    offset: Point
    darkness: float
    """The share of the light that the shadow takes away."""
    softness: float
    """The standard deviation of its edge, in pixels of the full frame."""

    @classmethod
    def anywhere(cls, random: np.random.Generator) -> "Lamp":
        angle, distance = random.uniform(0, 2 * math.pi), random.uniform(40, 220)
        offset = (distance * math.cos(angle), distance * math.sin(angle))
        return cls(offset, random.uniform(0.15, 0.45), random.uniform(8, 35))

    def shade(self, arms: list[tuple[Arm, Point]], size: tuple[int, int], scale: float) -> Frame:
        """How much light reaches each pixel of a small picture, out of 255. `arms` come with their palms."""
        light = np.full(size[::-1], 255, np.uint8)
        tone = round(255 * (1 - self.darkness))
        for arm, palm in arms:
            start, end = ((x + self.offset[0], y + self.offset[1]) for x, y in (arm.shoulder, palm))
            _stroke(light, start, end, arm.limb.width, (tone, tone, tone), scale)
            _stroke(light, end, end, 2 * _PALM, (tone, tone, tone), scale)
        return cv2.cvtColor(cv2.GaussianBlur(light, (0, 0), self.softness * scale), cv2.COLOR_GRAY2BGR)


def _between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def _stroke(frame: Frame, start: Point, end: Point, width: float, colour: Colour, scale: float) -> None:
    fine = scale * 2**_SUBPIXEL_BITS
    first, last = ((round(x * fine), round(y * fine)) for x, y in (start, end))
    cv2.line(frame, first, last, colour, round(width * scale), cv2.LINE_AA, _SUBPIXEL_BITS)
