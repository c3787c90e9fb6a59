"""Cuts upright crops out of a frame.

A pose is four numbers: the x and y of the middle of a rank glyph, and the vector from the glyph's
top to its bottom. An index's own coordinates are in glyph heights, to its right and down.
"""

from dataclasses import dataclass
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.imaging.pyramid import Pyramid
from vision.scenes.observations import Frame

Floats = NDArray[np.floating[Any]]
Complexes = NDArray[np.complexfloating[Any, Any]]


@dataclass(frozen=True)
class Window:
    width: int
    height: int
    glyph: float
    """The glyph's height in pixels of the crop."""
    row: float
    """The row of the crop on which the glyph's middle lies."""


CLOSE = Window(32, 48, 15, 13)
WIDE = Window(32, 32, 1.7, 7)


def sizes(poses: Floats) -> Floats:
    heights: Floats = np.hypot(poses[..., 2], poses[..., 3])
    return heights


def to_frame(poses: Floats, right: Floats | float, down: Floats | float) -> Floats:
    """The frame's x and y of a point given in each index's own coordinates."""
    x, y, dx, dy = poses.T
    return np.array([x + right * dy + down * dx, y - right * dx + down * dy]).T


def moved(poses: Floats, changes: Floats) -> Floats:
    """Each change is a step right, a step down, a turn in radians, and the log of a growth."""
    right, down, turn, growth = changes.T
    scale = np.exp(growth)
    vector = to_frame(poses, scale * np.sin(turn), scale * np.cos(turn)) - poses[:, :2]
    return np.hstack([to_frame(poses, right, down), vector])


def cropped(pyramid: Pyramid, poses: Floats, window: Window) -> Frame:
    """One picture per pose, each from the level whose pixels are nearest in size to the crop's."""
    levels = np.log2(np.maximum(1.3 * sizes(poses) / window.glyph, 1)).astype(int)
    origin = to_frame(poses, (1 - window.width) / 2 / window.glyph, -window.row / window.glyph)
    dx, dy = poses[:, 2:].T / window.glyph
    matrices = np.stack([dy, dx, origin[:, 0] + 0.5, -dx, dy, origin[:, 1] + 0.5], 1).reshape(-1, 2, 3)
    matrices = matrices / 2.0 ** levels[:, None, None] - (0, 0, 0.5)
    size, flags = (window.width, window.height), cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    crops = np.empty((len(poses), window.height, window.width, 3), np.uint8)
    for crop, level, matrix in zip(crops, levels, matrices, strict=True):
        cv2.warpAffine(pyramid.level(level), matrix, size, crop, flags, cv2.BORDER_REPLICATE)
    return crops


def standardised(crops: Frame) -> Floats:
    """Crops as a net takes them: channels first, each crop with no mean and about unit spread."""
    values = crops.transpose(0, 3, 1, 2).reshape(len(crops), -1).astype(np.float32)
    values -= np.einsum("ij->i", values)[:, None] / np.float32(values.shape[1])
    values *= 1 / (np.sqrt(np.einsum("ij,ij->i", values, values) / values.shape[1])[:, None] + 4)
    return values.reshape(len(crops), -1, *crops.shape[1:3])
