"""Describes a joker's corner, so that the same joker can be known again."""

import cv2
import numpy as np

from vision.poker.crops import Floats, Pyramid, Window

_STRIP = Window(12, 36, 12, 6)
"""The index and what is below it. The rest of the card is hidden in a fan."""


def look(pyramid: Pyramid, pose: Floats) -> tuple[float, ...]:
    """A unit vector. The dot product of two is the likeness of their shapes times that of their inks."""
    strip = pyramid.crops(pose[None], _STRIP)[0].astype(np.float32)
    paper = np.percentile(strip.reshape(-1, 3), 85, axis=0) + 1
    ink = np.clip(1 - strip / paper, 0, 1).astype(np.float32)
    darkness = ink.max(2)
    shape = cv2.resize(cv2.GaussianBlur(darkness, (0, 0), 1), (4, 12), interpolation=cv2.INTER_AREA)
    blue, green, red = (ink * darkness[..., None] ** 2).sum((0, 1))
    colour = np.array([(blue + green + red) / 3, 3 * (green - red), 1.5 * (blue - (green + red) / 2)])
    vector = np.outer(colour, shape - 0.5 * shape.mean()).ravel() + 1e-9
    return tuple(np.round(vector / np.linalg.norm(vector), 5).tolist())
