"""Quads, and pictures cut along them.

A quad is four points, clockwise on the screen. A card's quad starts with a short edge, so it maps
to a portrait picture. Points count pixels from the centre of the top left one.
"""

import math

import cv2
import numpy as np

from vision.imaging.pyramid import Pyramid
from vision.net import Array
from vision.scenes.observations import Box, Frame

NEXT, PREVIOUS = [1, 2, 3, 0], [3, 0, 1, 2]
_QUARTER_TURN = np.array([[0.0, 1], [-1, 0]])


def norm(vectors: Array) -> Array:
    return np.asarray(np.hypot(vectors[..., 0], vectors[..., 1]))


def unit(vectors: Array) -> Array:
    return np.asarray(vectors / (norm(vectors)[..., None] + 1e-9))


def cross(a: Array, b: Array) -> Array:
    return np.asarray(a[..., 0] * b[..., 1] - a[..., 1] * b[..., 0])


def angle(a: Array, b: Array) -> Array:
    """Between vectors, in degrees from 0 to 180."""
    return np.asarray(np.degrees(np.abs(np.arctan2(cross(a, b), (a * b).sum(-1)))))


def sides(quad: Array) -> tuple[float, float]:
    """Width and length."""
    top, right, bottom, left = norm(quad[NEXT] - quad).tolist()
    return (top + bottom) / 2, (left + right) / 2


def area(quad: Array) -> float:
    return float(cross(quad[2] - quad[0], quad[3] - quad[1])) / 2


def is_convex(quad: Array) -> bool:
    edges = quad[NEXT] - quad
    return bool((cross(edges, edges[NEXT]) > 1).all())


def depth(quads: Array, points: Array) -> Array:
    """How far inside a quad each point lies; negative outside. Given several quads, the result has a row each."""
    inward = unit((quads[..., NEXT, :] - quads) @ _QUARTER_TURN)
    depths = inward @ points.reshape(-1, 2).T - (quads * inward).sum(-1, keepdims=True)
    return np.asarray(depths.min(-2).reshape(quads.shape[:-2] + points.shape[:-1]))


def holds(quads: Array) -> Array:
    """`[a, b]` is true where quad `b` lies wholly within quad `a`."""
    return np.asarray(depth(quads, quads).min(2) > 1e-3)


def bounds(points: Array) -> Box:
    left, top = np.rint(points.min(0)).astype(int).tolist()
    right, bottom = np.rint(points.max(0)).astype(int).tolist()
    return left, top, right - left, bottom - top


def rectangle(size: tuple[int, int]) -> Array:
    """The quad around a picture of this width and height."""
    return np.array([(0, 0), (size[0], 0), size, (0, size[1])], np.float32) - 0.5


def homography(source: Array, target: Array) -> Array:
    return cv2.getPerspectiveTransform(source.astype(np.float32), target.astype(np.float32))


def mapped(matrix: Array, points: Array) -> Array:
    return cv2.perspectiveTransform(points.reshape(-1, 1, 2).astype(np.float64), matrix).reshape(points.shape)


def rescaled(points: Array, factor: float) -> Array:
    """Where points go when their picture is resized."""
    return (points + 0.5) * factor - 0.5


def warped(picture: Array, quad: Array, size: tuple[int, int], border: int = cv2.BORDER_REPLICATE) -> Array:
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return cv2.warpPerspective(
        picture, homography(rectangle(size), quad), size, flags=flags, borderMode=border
    )


def cut_out(pyramid: Pyramid, quad: Array, size: tuple[int, int]) -> Frame:
    level = _level(size[1] / sides(quad)[1])
    return warped(pyramid.level(level), rescaled(quad, 0.5**level), size)


def window(pyramid: Pyramid, scale: float, box: Box) -> Frame:
    """A box of the frame as it would be if resized by `scale`."""
    return cut_out(pyramid, rescaled(rectangle(box[2:]) + np.array(box[:2]), 1 / scale), box[2:])


def _level(scale: float) -> int:
    return max(0, math.ceil(math.log2(0.55 / scale)))
