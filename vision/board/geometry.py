"""Homographies, and the picture operations that the search and the fit share."""

from collections.abc import Sequence
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.scenes.observations import Frame

Matrix = NDArray[Any]
"""Three by three."""
Points = NDArray[Any]
"""A row of x and y for each."""


def shifting(x: float, y: float) -> Matrix:
    return np.array([[1, 0, x], [0, 1, y], [0, 0, 1]], float)


def scaling(across: float, down: float) -> Matrix:
    """Keeps the picture's outer edge where it is, as `cv2.resize` does."""
    return np.asarray(shifting(-0.5, -0.5) @ np.diag([across, down, 1]) @ shifting(0.5, 0.5))


def moved(matrix: Matrix, points: Points) -> Points:
    rays = points @ matrix[:, :2].T + matrix[:, 2]
    return np.asarray(rays[..., :2] / rays[..., 2:])


def corners(matrix: Matrix, shape: Sequence[int]) -> Points:
    """Where the corners of a picture of that shape go."""
    return moved(matrix, np.array([(0, 0), (1, 0), (1, 1), (0, 1)]) * (shape[1], shape[0]))


def plausible(matrix: Matrix, shape: Sequence[int]) -> bool:
    """Whether a camera could see a picture of that shape so: not mirrored, tiny, folded over or edge on."""
    depths = np.array([(0, 0, 1), (shape[1], 0, 1), (shape[1], shape[0], 1), (0, shape[0], 1)]) @ matrix[2]
    if (
        not np.isfinite(matrix).all()
        or depths.min() * depths.max() <= 0
        or np.abs(depths).max() > 5 * np.abs(depths).min()
    ):
        return False
    middle = moved(matrix, np.array([(0, 0), (1, 0), (0, 1)]) + np.array([shape[1], shape[0]]) / 2)
    axes = middle[1:] - middle[0]
    longer, shorter = np.linalg.svd(axes, compute_uv=False)
    return bool(longer < 2.5 * shorter and np.linalg.det(axes) * shape[0] * shape[1] > 100**2)


def resized(picture: Frame, scale: float) -> tuple[Frame, Matrix]:
    """A copy at about that scale, and the matrix that leads to it."""
    height, width = picture.shape[:2]
    size = max(1, round(width * scale)), max(1, round(height * scale))
    copy = cv2.resize(picture, size, interpolation=cv2.INTER_AREA if scale < 1 else cv2.INTER_LINEAR)
    return copy, scaling(size[0] / width, size[1] / height)


def relief(grey: Frame, fine: float, broad: float) -> Frame:
    """The detail between two sizes, with about the same contrast everywhere, whatever the light."""
    logs = cv2.log(grey.astype(np.float32) + 12)
    window = (2 * round(1.5 * broad) + 1,) * 2
    detail = cv2.GaussianBlur(logs, (0, 0), fine) - cv2.blur(logs, window)
    return np.asarray(detail / cv2.sqrt(cv2.blur(detail * detail, window) + 0.04**2))
