"""Playing pieces of many makes, and the crates that are not pieces."""

import cv2
import numpy as np
from numpy.random import Generator

from training.board.solids import Sprite, Studio, rendered
from training.common.paint import Colour, any_colour, filled, hsv, pick, placement

DYES = {
    "red": (0.99, 0.85, 0.8),
    "orange": (0.07, 0.9, 0.95),
    "yellow": (0.14, 0.85, 0.93),
    "green": (0.37, 0.8, 0.58),
    "blue": (0.6, 0.85, 0.75),
    "purple": (0.77, 0.65, 0.58),
    "pink": (0.92, 0.5, 0.95),
    "black": (0.6, 0.1, 0.12),
    "white": (0.12, 0.05, 0.93),
}
"""The hue, saturation and value of the usual plastics and paints."""

FLAT = ("disc", "disc", "draught", "dome", "flat meeple")
STANDING = ("pawn", "pawn", "cone", "peg", "meeple")
ODD = ("cap", "chit", "printed disc", "rimmed disc", "block")

_MEEPLE = np.array(
    [(0, -0.55), (0.3, -1), (0.95, -1), (0.5, 0), (1, 0.1), (0.9, 0.4), (0.35, 0.5), (0.33, 0.85), (0, 1.05)]
)


def dye(rng: Generator, name: str) -> Colour:
    hue, saturation, value = DYES[name]
    return hsv(
        hue + rng.normal(0, 0.008), saturation * rng.uniform(0.88, 1.1), value * rng.uniform(0.88, 1.05)
    )


def any_dye(rng: Generator) -> Colour:
    if rng.random() < 0.35:
        return any_colour(rng)
    if rng.random() < 0.1:
        return hsv(rng.uniform(0.07, 0.13), rng.uniform(0.1, 0.45), rng.uniform(0.75, 0.95))
    return dye(rng, pick(rng, (*DYES, "black", "white")))


def piece(rng: Generator, shape: str, width: float, colour: Colour, room: Studio) -> Sprite:
    """`width` is that of its foot, in pixels."""
    outline, decal = _circle(20), None
    if shape in ("meeple", "flat meeple"):
        outline = np.r_[_MEEPLE, _MEEPLE[-2:0:-1] * (-1, 1)] + rng.normal(0, 0.04, (16, 2))
    elif shape in ("chit", "block"):
        outline = _circle(pick(rng, (4, 4, 4, 6, 8))) * 1.25
    if shape == "block" and _is_brown(colour):
        colour = colour[::-1]
    profile = np.array(_profile(rng, shape), float)
    colours = np.tile(colour, (len(profile) - 1, 1))
    if shape == "cap":
        colours[-2:] = pick(rng, (any_dye(rng), hsv(0.1, 0.08, rng.uniform(0.4, 1))))
    if shape == "rimmed disc":
        colours[:-1] = pick(rng, (np.multiply(colour, 0.5), (25, 25, 25), (240, 240, 240)))
    if shape in ("chit", "printed disc"):
        if shape == "chit" and (_is_brown(colour) or rng.random() < 0.5):
            colours[:] = hsv(0.1, 0.05, rng.uniform(0.8, 1))
        decal = _emblem(rng, tuple(colours[0]))
    rings = _rings(outline, profile)
    if shape == "meeple":
        rings = np.stack([rings[..., 0], -rings[..., 2], (rings[..., 1] + 1) * rng.uniform(1, 1.5)], -1)
    return rendered(_turned(rng, rings) * width / 2, colours, rng.random() ** 2, room, decal)


def slip(rng: Generator, width: float, colour: Colour, room: Studio) -> Sprite:
    """A square of paper with a mark on it. On a board of its own colour, only the mark shows."""
    rings = _rings(_circle(4) * 1.3, np.array([(1, 0), (1, rng.uniform(0.01, 0.06)), (0, 0.06)]))
    return rendered(_turned(rng, rings) * width / 2, np.tile(colour, (2, 1)), 0, room, _emblem(rng, colour))


def crate(rng: Generator, width: float, room: Studio) -> Sprite:
    """A wooden cube or a square of cardboard, plain or printed with planks."""
    colour = hsv(rng.uniform(0.055, 0.105), rng.uniform(0.45, 0.8), rng.uniform(0.35, 0.8))
    height = pick(rng, (2, 2, 1.2, 0.25))
    decal = None
    if rng.random() < 0.6:
        decal, ink = filled(48, 48, colour), np.multiply(colour, rng.uniform(0.35, 0.75)).tolist()
        corners = np.array([(47, 24), (24, 47), (0, 24), (24, 0)])
        cv2.polylines(decal, [corners], True, ink, int(rng.integers(2, 8)))
        for start in range(rng.integers(0, 3)):
            cv2.line(
                decal, corners[start].tolist(), corners[start + 2].tolist(), ink, int(rng.integers(2, 5))
            )
    rings = _rings(_circle(4) * 2**0.5, np.array([(1, 0), (1, height), (0, height)]))
    return rendered(_turned(rng, rings) * width / 2, np.tile(colour, (2, 1)), 0.1, room, decal)


def _is_brown(colour: Colour) -> bool:
    blue, green, red = colour
    return blue < green < red < 225 and blue < 0.7 * red


def _circle(points: int) -> np.ndarray:
    angles = np.arange(points) * 2 * np.pi / points
    return np.c_[np.cos(angles), np.sin(angles)]


def _rings(outline: np.ndarray, profile: np.ndarray) -> np.ndarray:
    heights = np.broadcast_to(profile[:, None, 1:], (len(profile), len(outline), 1))
    return np.concatenate([outline * profile[:, None, :1], heights], -1)


def _turned(rng: Generator, rings: np.ndarray) -> np.ndarray:
    return rings @ placement(0, 0, rng.uniform(0, 2 * np.pi)).T


def _ball(radius: float, centre: float, start: float) -> list[tuple[float, float]]:
    return [(radius * np.cos(a), centre + radius * np.sin(a)) for a in np.linspace(start, np.pi / 2, 6)]


def _profile(rng: Generator, shape: str) -> list[tuple[float, float]]:
    """Radius and height from the foot to the top, in radii of the foot."""
    low, tall, head = rng.uniform(0.15, 0.8), rng.uniform(2.4, 4.2), rng.uniform(0.48, 0.75)
    match shape:
        case "pawn":
            waist = [(rng.uniform(0.5, 0.8), 0.3 * tall), (0.3, tall - 1.8 * head)]
            return [(1, 0), (1, 0.25), *waist, *_ball(head, tall - head, -0.95)]
        case "cone":
            return [(1, 0), (1, 0.1), *_ball(0.6 * head, tall - head, 0.2)]
        case "peg":
            top = 0.65 * tall
            return [
                (1, 0),
                (1, 0.3),
                (head + 0.2, 0.45),
                (head + 0.2, top),
                (head, top + 0.15),
                (0, top + 0.15),
            ]
        case "meeple":
            return [(0, -0.5), (1, -0.5), (1, 0.5), (0, 0.5)]
        case "dome":
            squash = rng.uniform(0.4, 1)
            return [(radius, height * squash) for radius, height in _ball(1, 0.4, -0.4)]
        case "draught":
            radii = np.sort(rng.uniform(0.15, 0.85, 5))[::-1]
            ridges = [(radius, low - rng.uniform(0.03, 0.14) * (i % 2)) for i, radius in enumerate(radii)]
            return [(1, 0), (1, low - 0.08), (0.92, low), *ridges, (0, low)]
        case "cap":
            return [(1, 0), (1, 1.5 * low), (head + 0.12, 1.5 * low), (0.3, 1.5 * low + 0.02), (0, 1.5 * low)]
        case "chit":
            return [(1, 0), (1, low / 5), (0, low / 5)]
        case "block":
            return [(1, 0), (1, 1 + low), (0, 1 + low + pick(rng, (0, 0, 0.7)))]
    return [(1, 0), (1, 0.9 * low), (rng.uniform(0.82, 0.98), low), (0, low)]


def _emblem(rng: Generator, ground: Colour) -> np.ndarray:
    """A cross, a ring, a letter or a blot."""
    decal = filled(48, 48, ground)
    ink = pick(rng, ((25, 25, 25) if sum(ground) > 300 else (235, 235, 235), any_colour(rng)))
    weight, arm = int(rng.integers(1, 5)), int(rng.integers(12, 21))
    match pick(rng, (0, 0, 1, 2, 3)):
        case 0:
            cv2.drawMarker(decal, (24, 24), ink, cv2.MARKER_CROSS, 2 * arm, weight)
        case 1:
            cv2.circle(decal, (24, 24), arm - 4, ink, weight)
        case 2:
            cv2.putText(decal, pick(rng, "ABKMRSX2358"), (14, 34), cv2.FONT_HERSHEY_SIMPLEX, 1, ink, weight)
        case _:
            cv2.fillPoly(decal, [rng.integers(8, 40, (7, 2), np.int32)], ink)
    return decal
