"""What a cheap camera and a living room's light do to a clean picture."""

import math
from functools import cache

import cv2
import numpy as np
from numpy.random import Generator

from training.common.paint import log_uniform, placement, smooth_noise


def viewpoint(rng: Generator, height: int, width: int, max_tilt: float = 40) -> np.ndarray:
    """A homography from the table to the picture, which takes the origin to the picture's centre.

    `max_tilt` is in degrees. Lengths along the axis of the tilt stay as they are at the centre.
    """
    tilt = math.radians(max_tilt) * rng.random()
    distance = max(height, width) * rng.uniform(1.6, 5)
    lean = np.array([[1, 0, 0], [0, math.cos(tilt), 0], [0, -math.sin(tilt) / distance, 1]])
    turn = rng.uniform(0, 2 * math.pi)
    return placement(width / 2, height / 2, turn) @ lean @ placement(0, 0, -turn)


def photographed(rng: Generator, scene: np.ndarray, blur: float = 1.2) -> np.ndarray:
    """Light, glare, haze, softness, shake, sharpening and noise. `blur` is the largest sigma, in pixels."""
    picture = _lit(rng, scene)
    picture = cv2.GaussianBlur(picture, (0, 0), 0.3 + max(blur - 0.3, 0) * rng.random() ** 1.7)
    if rng.random() < 0.14:
        picture = cv2.filter2D(picture, -1, _shake(rng, rng.uniform(1, 4.5) * blur))
    gamma = log_uniform(rng, 0.7, 1.4)
    picture = cv2.LUT(picture, (255 * np.linspace(0, 1, 256) ** gamma).astype(np.uint8))
    if rng.random() < 0.75:
        noise = _noise(*picture.shape[:2], coloured=rng.random() < 0.5)
        y, x = rng.integers(0, 64, 2)
        noise = noise[y : y + picture.shape[0], x : x + picture.shape[1]]
        strength = log_uniform(rng, 1, 11) * (0.4 + cv2.mean(picture)[1] / 200) / 32
        picture = cv2.addWeighted(picture, 1, noise, strength, -128 * strength)
    if rng.random() < 0.35:
        amount = rng.uniform(0.3, 1.3)
        soft = cv2.GaussianBlur(picture, (0, 0), rng.uniform(0.8, 1.8))
        picture = cv2.addWeighted(picture, 1 + amount, soft, -amount, 0)
    return picture


def jpeg(rng: Generator, picture: np.ndarray) -> bytes:
    return cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, int(rng.uniform(45, 96))])[1].tobytes()


def _lit(rng: Generator, scene: np.ndarray) -> np.ndarray:
    """Light varies slowly, so it is worked out at an eighth of the size."""
    height, width = scene.shape[:2]
    rows, columns = height // 8, width // 8
    light = np.exp(rng.uniform(0, 0.25) * smooth_noise(rng, rows, columns, 3, 3))
    if rng.random() < 0.3:
        edge = smooth_noise(rng, rows, columns, 3, 4) * log_uniform(rng, 2, 30) - rng.uniform(0, 2)
        light *= 1 - rng.uniform(0.2, 0.65) * np.clip(edge, 0, 1)
    exposure = log_uniform(rng, 0.25, 0.7) if rng.random() < 0.2 else rng.uniform(0.7, 1.2)
    warmth = rng.uniform(0.1, 0.45) if rng.random() < 0.2 else rng.normal(0.01, 0.06)
    cast = np.exp(np.array([-1.3 * warmth, rng.normal(0, 0.03), 0.5 * warmth], np.float32))
    veil = np.full((rows, columns), rng.uniform(0, 0.3) if rng.random() < 0.3 else 0, np.float32)
    if rng.random() < 0.3:
        y, x = np.ogrid[:rows, :columns]
        spread = rng.uniform(0.05, 0.35, 2) * rows
        away = ((y - rng.uniform(0, rows)) / spread[0]) ** 2 + (
            (x - rng.uniform(0, columns)) / spread[1]
        ) ** 2
        veil += (1 - veil) * rng.uniform(0.3, 0.85) * np.exp(-away)
    gain = (light * (1 - veil) * exposure)[..., None] * cast
    glow = (veil * min(1, exposure + 0.15))[..., None] * np.sqrt(cast)
    gain, glow = (
        cv2.resize(np.clip(field, 0, 255).astype(np.uint8), (width, height))
        for field in (gain * 150, glow * 255)
    )
    return cv2.add(cv2.multiply(scene, gain, scale=1 / 150), glow)


def _shake(rng: Generator, length: float) -> np.ndarray:
    radius = math.ceil(length / 2)
    kernel = np.zeros((2 * radius + 1,) * 2, np.float32)
    angle = rng.uniform(0, math.pi)
    for step in np.linspace(-length / 2, length / 2, 15):
        kernel[round(radius + step * math.sin(angle)), round(radius + step * math.cos(angle))] += 1 / 15
    return kernel


@cache
def _noise(height: int, width: int, coloured: bool) -> np.ndarray:
    """Bytes around 128 with a spread of 32, larger than the picture so that each can take its own window."""
    noise = np.random.default_rng(0).normal(128, 32, (height + 64, width + 64, 3 if coloured else 1))
    return np.broadcast_to(np.clip(noise, 0, 255), (height + 64, width + 64, 3)).astype(np.uint8, order="C")
