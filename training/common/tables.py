"""Procedural table tops: wood, cloth, stone, checks and prints."""

import cv2
import numpy as np
from numpy.random import Generator

from training.common.paint import any_colour, filled, hsv, log_uniform, pick, placement, smooth_noise


def table(rng: Generator, height: int, width: int) -> np.ndarray:
    """A random table top at a random angle. Some have a second surface beyond an edge."""
    top = _surface(rng, height, width)
    if rng.random() < 0.2:
        angle = rng.uniform(0, 2 * np.pi)
        beyond = np.zeros((height, width), np.uint8)
        frame = placement(rng.uniform(0, width), rng.uniform(0, height), angle, 2 * (height + width))
        outline = np.array([(0, -1, 1), (0, 1, 1), (1, 1, 1), (1, -1, 1)]) @ frame[:2].T
        cv2.fillConvexPoly(beyond, outline.astype(np.int32), 255)
        cv2.copyTo(_surface(rng, height, width), beyond, top)
    return top


def pattern(rng: Generator, height: int, width: int) -> np.ndarray:
    """A small motif, mirrored and repeated, as on an oilcloth or the back of a card."""
    side = int(log_uniform(rng, 4, 60))
    colours = [any_colour(rng), any_colour(rng), hsv(0, 0, rng.uniform(0.8, 1))]
    motif = filled(48, 48, pick(rng, colours))
    for _ in range(rng.integers(2, 9)):
        points = rng.integers(-4, 52, (3, 2), np.int32)
        colour, thickness = pick(rng, colours), int(rng.integers(1, 7))
        kind = rng.random()
        if kind < 0.4:
            cv2.circle(
                motif, points[0].tolist(), int(rng.integers(3, 26)), colour, pick(rng, (-1, thickness))
            )
        elif kind < 0.7:
            cv2.polylines(motif, [points], False, colour, thickness)
        else:
            cv2.fillConvexPoly(motif, points, colour)
    motif = cv2.resize(motif, (side, side), interpolation=cv2.INTER_AREA)
    border = pick(rng, (cv2.BORDER_REFLECT, cv2.BORDER_REFLECT, cv2.BORDER_WRAP))
    return cv2.copyMakeBorder(motif, 0, height, 0, width, border)[:height, :width].copy()


def _surface(rng: Generator, height: int, width: int) -> np.ndarray:
    side = 256
    texture = pick(rng, (_wood, _wood, _cloth, _cloth, _stone, _checks, _print))(rng, side)
    scale = rng.uniform(0.5, 1.1)
    # Mirroring the texture outwards first is several times quicker than letting the warp do it.
    reach = int(scale * np.hypot(height, width) / 2) + 1
    texture = cv2.copyMakeBorder(texture, *[reach] * 4, cv2.BORDER_REFLECT)
    turn = placement(*reach + rng.uniform(0, side - 1, 2), rng.uniform(0, 2 * np.pi), scale)
    turn = (turn @ placement(-width / 2, -height / 2))[:2]
    return cv2.warpAffine(texture, turn, (width, height), flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP)


def _tinted(field: np.ndarray, low: tuple, high: tuple) -> np.ndarray:
    """Maps a field of about unit spread onto the colours between two."""
    ramp = np.linspace(low, high, 256).astype(np.uint8)[:, None]
    return cv2.applyColorMap(np.clip(128 + 60 * field, 0, 255).astype(np.uint8), ramp)


def _wood(rng: Generator, side: int) -> np.ndarray:
    rings = np.sin(smooth_noise(rng, side, side, rng.integers(3, 12), 3) * rng.uniform(3, 22))
    fibres = smooth_noise(rng, side, side, rng.integers(60, 200), rng.integers(4, 40))
    field = rng.uniform(0, 1.2) * rings + rng.uniform(0.3, 1) * fibres
    if rng.random() < 0.3:
        field[:: rng.integers(30, 120)] = -4
    hue, saturation, value = rng.uniform(0.02, 0.12), rng.uniform(0.15, 0.85), rng.uniform(0.25, 0.95)
    return _tinted(
        field, hsv(hue - 0.01, saturation, value * rng.uniform(0.1, 0.85)), hsv(hue, saturation, value)
    )


def _cloth(rng: Generator, side: int) -> np.ndarray:
    field = rng.random() * rng.standard_normal((side, side), np.float32)
    field += rng.random() * smooth_noise(rng, side, side, rng.integers(2, 12), rng.integers(2, 12))
    felt, grey = hsv(rng.uniform(0.28, 0.45), 0.7, rng.uniform(0.3, 0.7)), hsv(0.1, 0.05, rng.random())
    colour = pick(
        rng, (felt, grey, hsv(0.6, 0.1, 0.15), hsv(0.1, 0.04, 0.96), any_colour(rng), any_colour(rng))
    )
    return _tinted(field, tuple(np.multiply(colour, rng.uniform(0.6, 0.98))), colour)


def _stone(rng: Generator, side: int) -> np.ndarray:
    field = sum(rng.random() * smooth_noise(rng, side, side, n, n) for n in (6, 18, 50, 120))
    if rng.random() < 0.3:
        field = 2 * np.abs(field) - 1.5
    dark = hsv(rng.random(), rng.uniform(0, 0.6), rng.uniform(0, 0.6))
    return _tinted(field, dark, hsv(rng.uniform(0, 0.2), rng.uniform(0, 0.5), rng.uniform(0.4, 1)))


def _checks(rng: Generator, side: int) -> np.ndarray:
    stripes = (np.arange(side) / log_uniform(rng, 5, 90) % 1 < rng.uniform(0.1, 0.9)).astype(np.float32)
    across, down = stripes[None], stripes[:, None]
    field = pick(rng, ((across + down) / 2, np.abs(across - down), across * down, across + 0 * down))
    return _tinted(4 * field - 2, any_colour(rng), pick(rng, (any_colour(rng), (240, 240, 240))))


def _print(rng: Generator, side: int) -> np.ndarray:
    return pattern(rng, side, side)
