"""Small drawing tools. Pictures are B, G, R bytes; a mask is one byte a pixel, 255 where it covers."""

import colorsys
import math
from collections.abc import Sequence
from typing import TypeVar

import cv2
import numpy as np
from numpy.random import Generator

T = TypeVar("T")
Colour = tuple[float, float, float]


def pick(rng: Generator, options: Sequence[T]) -> T:
    return options[int(rng.random() * len(options))]


def log_uniform(rng: Generator, low: float, high: float) -> float:
    return low * (high / low) ** rng.random()


def hsv(hue: float, saturation: float, value: float) -> Colour:
    """All three run from 0 to 1."""
    red, green, blue = colorsys.hsv_to_rgb(hue % 1, saturation, value)
    return 255 * blue, 255 * green, 255 * red


def any_colour(rng: Generator) -> Colour:
    return hsv(rng.random(), rng.random(), rng.uniform(0.05, 1))


def filled(height: int, width: int, colour: Colour) -> np.ndarray:
    picture = np.empty((height, width, 3), np.uint8)
    picture[0] = colour
    picture[1:] = picture[0]
    return picture


def resized(picture: np.ndarray, width: float, height: float) -> np.ndarray:
    size = max(1, round(width)), max(1, round(height))
    while picture.shape[1] >= 3 * size[0] and picture.shape[0] >= 3 * size[1]:
        picture = cv2.pyrDown(picture)
    shrinking = 1.4 * size[0] < picture.shape[1] or 1.4 * size[1] < picture.shape[0]
    return cv2.resize(picture, size, interpolation=cv2.INTER_AREA if shrinking else cv2.INTER_LINEAR)


def blend(picture: np.ndarray, ink: np.ndarray | Colour, mask: np.ndarray) -> None:
    """Lays a colour, or a picture of the same size, over `picture` in place."""
    if not isinstance(ink, np.ndarray):
        ink = filled(*mask.shape, ink)
    cover = cv2.cvtColor(mask, cv2.COLOR_GRAY2BGR)
    kept = cv2.multiply(picture, cv2.bitwise_not(cover), scale=1 / 255)
    picture[:] = cv2.add(kept, cv2.multiply(ink, cover, scale=1 / 255))


def stamp(picture: np.ndarray, ink: np.ndarray | Colour, mask: np.ndarray, x: float, y: float) -> None:
    """Like `blend`, for a smaller mask centred on (x, y). What falls outside the picture is dropped."""
    height, width = mask.shape
    left, top = round(x - width / 2), round(y - height / 2)
    x0, y0 = max(left, 0), max(top, 0)
    x1, y1 = min(left + width, picture.shape[1]), min(top + height, picture.shape[0])
    if x0 < x1 and y0 < y1:
        inside = np.s_[y0 - top : y1 - top, x0 - left : x1 - left]
        blend(picture[y0:y1, x0:x1], ink[inside] if isinstance(ink, np.ndarray) else ink, mask[inside])


def rounded_mask(width: int, height: int, radius: float) -> np.ndarray:
    mask = np.full((height, width), 255, np.uint8)
    r = max(1, min(round(radius), width // 2, height // 2))
    reach = r - 0.5 - np.arange(r)
    corner = (255 * np.clip(r + 0.5 - np.hypot(reach[:, None], reach), 0, 1)).astype(np.uint8)
    mask[:r, :r], mask[:r, -r:] = corner, corner[:, ::-1]
    mask[-r:, :r], mask[-r:, -r:] = corner[::-1], corner[::-1, ::-1]
    return mask


def trimmed(mask: np.ndarray) -> np.ndarray:
    x, y, width, height = cv2.boundingRect(mask)
    return mask[y : y + height, x : x + width].copy()


def smooth_noise(rng: Generator, height: int, width: int, rows: int, columns: int) -> np.ndarray:
    """Float noise of about unit spread, with that many independent rows and columns."""
    coarse = rng.standard_normal((max(rows, 2), max(columns, 2)), np.float32)
    return cv2.resize(coarse, (width, height), interpolation=cv2.INTER_CUBIC)


def placement(x: float, y: float, angle: float = 0, scale: float = 1) -> np.ndarray:
    """A 3x3 matrix that scales, turns clockwise by `angle` radians, then moves the origin to (x, y)."""
    cos, sin = scale * math.cos(angle), scale * math.sin(angle)
    return np.array([[cos, -sin, x], [sin, cos, y], [0, 0, 1]])


def projected(matrix: np.ndarray, points: np.ndarray | Sequence) -> np.ndarray:
    moved = np.asarray(points, float) @ matrix[:, :2].T + matrix[:, 2]
    return moved[..., :2] / moved[..., 2:]


def lay(
    scene: np.ndarray, picture: np.ndarray, mask: np.ndarray, matrix: np.ndarray, shadow: Sequence[float]
) -> tuple[tuple[slice, slice], np.ndarray] | None:
    """Warps a cut-out onto the scene, over its own shadow: (x offset, y offset, blur, darkness).

    Returns the region that it touched and its mask there, or None if it fell outside the scene.
    """
    height, width = mask.shape
    corners = projected(matrix, [(0, 0), (width, 0), (width, height), (0, height)])
    dx, dy, blur, darkness = shadow
    pad = 2 + 2 * blur + max(abs(dx), abs(dy))
    x0, y0 = (int(max(0, edge - pad)) for edge in corners.min(0))
    x1, y1 = (int(min(end, edge + pad)) for end, edge in zip(scene.shape[1::-1], corners.max(0), strict=True))
    if x1 - x0 < 2 or y1 - y0 < 2:
        return None
    local, size = placement(-x0, -y0) @ matrix, (x1 - x0, y1 - y0)
    cover = cv2.warpPerspective(mask, local, size)
    region = np.s_[y0:y1, x0:x1]
    if darkness > 0:
        shade = cv2.GaussianBlur(cv2.warpAffine(cover, placement(dx, dy)[:2], size), (0, 0), blur)
        light = cv2.cvtColor(cv2.convertScaleAbs(shade, alpha=-darkness, beta=255), cv2.COLOR_GRAY2BGR)
        scene[region] = cv2.multiply(scene[region], light, scale=1 / 255)
    blend(scene[region], cv2.warpPerspective(picture, local, size, borderMode=cv2.BORDER_REPLICATE), cover)
    return region, cover
