"""Small solid things, lit and seen from a direction, as sprites with their shadows.

Table coordinates: x runs across the view, y towards the camera and z up, all in pixels.
"""

import math
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from training.common.paint import log_uniform, placement, stamp

_FINE = 2
"""Meshes are drawn this many times too large, and shrunk."""


@dataclass(frozen=True)
class Studio:
    """Where the camera and the lamp are, as seen from one spot of the table."""

    tilt: float
    roll: float
    """How far clockwise from straight up a standing thing leans in the picture, in radians."""
    lamp: np.ndarray
    ambient: float
    softness: float
    """The blur of a shadow, as a share of the thing's width."""
    shade: np.ndarray
    """How much of each colour a full shadow takes away."""
    sheen: float = 0.0
    """How much glossy things reflect of a broad light, such as a window."""
    fill: float = 0.72
    """The share of the ambient light that reaches an upright face."""

    @property
    def eye(self) -> np.ndarray:
        return np.array([0, math.sin(self.tilt), math.cos(self.tilt)])

    @property
    def projection(self) -> np.ndarray:
        """Two rows that take table coordinates to the picture's."""
        flat = np.array([[1, 0, 0], [0, math.cos(self.tilt), -math.sin(self.tilt)]])
        return placement(0, 0, self.roll)[:2, :2] @ flat

    def cast(self, points: np.ndarray) -> np.ndarray:
        """Where the shadows of points fall in the picture."""
        return (points - points[..., 2:] * self.lamp / self.lamp[2]) @ self.projection.T

    def lit(self, normals: np.ndarray, gloss: float) -> tuple[np.ndarray, np.ndarray]:
        """The diffuse light, which is 1 on the table, and the highlight."""
        direct = np.maximum(normals @ self.lamp, 0) / max(self.lamp[2], 0.65)
        diffuse = self.ambient * (self.fill + (1 - self.fill) * normals[..., 2]) + (1 - self.ambient) * direct
        halfway = (self.lamp + self.eye) / np.linalg.norm(self.lamp + self.eye)
        glint = np.maximum(normals @ halfway, 0) ** 40 * (1 - 0.8 * (normals[..., 2] > 0.995))
        broad = self.sheen * np.maximum(normals @ halfway, 0) ** 10
        return diffuse, 255 * gloss * (glint + broad)


def studio(rng: Generator, tilt: float, roll: float) -> Studio:
    height, side = math.radians(rng.uniform(22, 88)), rng.uniform(0, 2 * math.pi)
    lamp = np.array([math.cos(height) * math.cos(side), math.cos(height) * math.sin(side), math.sin(height)])
    depth = rng.uniform(0.05, 0.5) if rng.random() < 0.7 else rng.uniform(0.5, 0.85)
    shade = depth * (1 + rng.normal(0, 0.1) * np.array([-1, 0, 1]))
    ambient = float(np.clip(1 - depth + rng.normal(-0.1, 0.12), 0.25, 0.95))
    softness, sheen = log_uniform(rng, 0.02, 0.25), max(0, rng.uniform(-0.2, 0.3))
    return Studio(tilt, roll, lamp, ambient, softness, np.clip(shade, 0, 0.92), sheen)


@dataclass(frozen=True)
class Sprite:
    """Three squares of one size, centred on the middle of the thing's foot."""

    picture: np.ndarray
    mask: np.ndarray
    shadow: np.ndarray

    def darken(self, scene: np.ndarray, x: int, y: int, shade: np.ndarray) -> None:
        there, here = self.overlap(scene, x, y)
        if scene[there].size:
            light = 1 - self.shadow[here][..., None] * (shade / 255).astype(np.float32)
            scene[there] = scene[there] * light

    def draw(self, scene: np.ndarray, x: int, y: int) -> None:
        stamp(scene, self.picture, self.mask, x, y)

    def overlap(self, scene: np.ndarray, x: int, y: int) -> tuple[tuple[slice, slice], tuple[slice, slice]]:
        """The part of the scene that it lies on, and that part of itself."""
        half = len(self.mask) // 2
        x0, x1 = np.clip((x - half, x + half), 0, scene.shape[1])
        y0, y1 = np.clip((y - half, y + half), 0, scene.shape[0])
        return np.s_[y0:y1, x0:x1], np.s_[y0 - y + half : y1 - y + half, x0 - x + half : x1 - x + half]


def reach(points: np.ndarray, width: float, room: Studio) -> int:
    """Half the side of a sprite that holds these points and their shadow."""
    furthest = max(np.abs(points @ room.projection.T).max(), np.abs(room.cast(points)).max())
    return math.ceil(furthest + 2 * room.softness * width + 2)


def softened(shadow: np.ndarray, width: float, room: Studio) -> np.ndarray:
    side = 2 * round(1.2 * room.softness * width) + 1
    return cv2.blur(cv2.blur(shadow, (side, side)), (side + 2, side + 2))


def rendered(
    rings: np.ndarray, colours: np.ndarray, gloss: float, room: Studio, decal: np.ndarray | None = None
) -> Sprite:
    """Draws a skin over closed rings of points, with a colour for each band between two rings.

    The rings run anticlockwise, from the bottom to the top. A decal is printed over the last band.
    """
    width = float(np.ptp(rings[..., :2].reshape(-1, 2), axis=0).max())
    half = reach(rings, width, room)
    turned = np.roll(rings, -1, 1)
    quads = np.stack([rings[:-1], turned[:-1], turned[1:], rings[1:]], 2).reshape(-1, 4, 3)
    normals = np.cross(quads[:, 2] - quads[:, 0], quads[:, 3] - quads[:, 1])
    normals /= np.linalg.norm(normals, axis=1, keepdims=True) + 1e-9
    diffuse, glint = room.lit(normals, gloss)
    inks = np.repeat(colours, rings.shape[1], 0) * diffuse[:, None] + glint[:, None]
    inks = np.c_[inks, np.full(len(inks), 255)].tolist()
    corners = np.rint(((quads @ room.projection.T + half) * _FINE - 0.5) * 4).astype(np.int32)
    canvas = np.zeros((2 * half * _FINE, 2 * half * _FINE, 4), np.uint8)
    order = np.argsort(quads.mean(1) @ room.eye)
    if decal is not None:
        order = order[np.argsort(order >= len(quads) - rings.shape[1], kind="stable")]
    for i in order[normals[order] @ room.eye > 0].tolist():
        cv2.fillConvexPoly(canvas, corners[i], inks[i], cv2.LINE_8, 2)
    if decal is not None:
        _print(canvas, decal * diffuse[-1], (rings[-2] @ room.projection.T + half) * _FINE)
    canvas = cv2.resize(canvas, (2 * half, 2 * half), interpolation=cv2.INTER_AREA)
    mask = canvas[..., 3].copy()
    picture = cv2.divide(canvas[..., :3].copy(), cv2.cvtColor(mask, cv2.COLOR_GRAY2BGR), scale=255)
    shadow = np.zeros_like(mask)
    for quad in np.rint(room.cast(quads[normals @ room.lamp > 0]) + half).astype(np.int32):
        cv2.fillConvexPoly(shadow, quad, 255)
    return Sprite(picture, mask, softened(shadow, width, room))


def _print(canvas: np.ndarray, decal: np.ndarray, rim: np.ndarray) -> None:
    centre, side = rim.mean(0), len(decal)
    across, down = rim[0] - centre, rim[len(rim) // 4] - centre
    matrix = np.c_[across * 2 / side, down * 2 / side, centre - across - down]
    ink = np.clip(decal, 0, 255).astype(np.uint8)
    ink = cv2.warpAffine(ink, matrix, canvas.shape[1::-1], borderMode=cv2.BORDER_REPLICATE)
    inside = cv2.fillPoly(np.zeros(canvas.shape[:2], np.uint8), [np.rint(rim).astype(np.int32)], 255)
    cv2.copyTo(cv2.cvtColor(ink, cv2.COLOR_BGR2BGRA), inside, canvas)
