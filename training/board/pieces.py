"""Playing pieces of many makes, and the crates that are not pieces."""

from dataclasses import replace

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
FIGURE_DYES = {
    "green": (0.45, 0.9, 0.42),
    "blue": (0.6, 0.92, 0.75),
    "red": (0.995, 0.9, 0.85),
    "pink": (0.96, 0.68, 0.98),
    "black": (0.8, 0.3, 0.13),
    "yellow": (0.14, 0.9, 0.97),
}
"""Those of the boxed game's six figures."""

FLAT = ("disc", "disc", "draught", "dome", "flat meeple")
STANDING = ("pawn", "pawn", "cone", "peg", "meeple")
ODD = ("cap", "chit", "printed disc", "rimmed disc", "block")

_MEEPLE = np.array(
    [(0, -0.55), (0.3, -1), (0.95, -1), (0.5, 0), (1, 0.1), (0.9, 0.4), (0.35, 0.5), (0.33, 0.85), (0, 1.05)]
)


def dye(rng: Generator, name: str, dyes: dict[str, Colour] = DYES) -> Colour:
    hue, saturation, value = dyes[name]
    saturation = min(1, saturation * rng.uniform(0.88, 1.1))
    return hsv(hue + rng.normal(0, 0.008), saturation, value * rng.uniform(0.88, 1.05))


def chest_dye(rng: Generator) -> Colour:
    return hsv(rng.uniform(0.05, 0.095), rng.uniform(0.8, 1), rng.uniform(0.88, 1.12))


def any_dye(rng: Generator) -> Colour:
    if rng.random() < 0.35:
        return any_colour(rng)
    if rng.random() < 0.1:
        return hsv(rng.uniform(0.07, 0.13), rng.uniform(0.1, 0.45), rng.uniform(0.75, 0.95))
    return dye(rng, pick(rng, (*DYES, "black", "white")))


def piece(rng: Generator, shape: str, width: float, colour: Colour, room: Studio) -> Sprite:
    """`width` is that of its foot, in pixels."""
    if shape == "figure":
        return _figure(rng, width, colour, room)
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


def chest(rng: Generator, width: float, colour: Colour, room: Studio, heaped: bool = False) -> Sprite:
    """A plastic chest with a rounded lid, any way up. `width` is the mean of its breadth and its length.

    A heaped one is tipped, and raised as if it lay on others.
    """
    length, height, dome = rng.uniform(1.15, 1.5), rng.uniform(0.85, 1.15), rng.uniform(0.45, 1)
    lid = [(np.cos(a), 2 * height - dome + dome * np.sin(a)) for a in np.linspace(0, np.pi, 8)]
    outline = np.array([(-1, 0.1), (-0.9, 0), (0.9, 0), (1, 0.1), *lid]) - (0, height)
    band = rng.uniform(0.93, 1)
    end = [(0, 1), (0.9, 1), (1, 0.93), (1, 0.78), (band, 0.74)]
    profile = np.array([(radius, -along) for radius, along in end] + end[::-1]) * (1, length)
    rings = _rings(outline, profile)
    if rng.random() < 0.85:
        rings = rings @ placement(0, 0, pick(rng, (0, 0, 0, np.pi / 2, np.pi / 2, np.pi))).T
        rings = np.stack([rings[..., 0], -rings[..., 2], rings[..., 1]], -1)
    if heaped:
        rings = np.roll(np.roll(_turned(rng, rings), 1, -1) @ placement(0, 0, rng.normal(0, 0.35)).T, -1, -1)
    rings[..., 2] += (rng.uniform(1, 2) if heaped else 0) - rings[..., 2].min()
    colours = np.tile(colour, (len(profile) - 1, 1))
    return rendered(
        _turned(rng, rings) * width / (1 + length), colours, rng.uniform(0.2, 1), _glowing(rng, room)
    )


def _figure(rng: Generator, width: float, colour: Colour, room: Studio) -> Sprite:
    """A child with a big head, on a round foot. Arms, legs and ears make it wider than it is deep."""
    tall, head, body = rng.uniform(3.6, 5.8), rng.uniform(0.85, 1.2), rng.uniform(0.68, 0.98)
    sole, neck = rng.uniform(0.2, 0.5), tall - 1.85 * head
    trunk = [(0.8, 0.02), (0.78, 0.25), (1, 0.42), (1, 0.7), (0.75, 0.93), (0.55, 1)]
    profile = np.array(
        [(1, 0), (1, 0.8 * sole), (0.9, sole)]
        + [(body * radius, sole + (neck - sole) * share) for radius, share in trunk]
        + [(head * np.cos(a), tall - head + head * np.sin(a)) for a in np.linspace(-0.9, np.pi / 2, 8)]
    )
    rings, angles = _rings(_circle(16), profile), np.arange(16) * np.pi / 8
    rings[3:9, :, :2] *= (1 + rng.uniform(0, 0.15) * np.cos(2 * angles) + rng.normal(0, 0.05, (6, 16)))[
        ..., None
    ]
    rings[10:12, ::8, :2] *= rng.uniform(1, 1.12)
    colours = np.tile(colour, (len(profile) - 1, 1))
    return rendered(_turned(rng, rings) * width / 2, colours, rng.uniform(0.1, 1), _glowing(rng, room))


def _glowing(rng: Generator, room: Studio) -> Studio:
    """Light spreads inside plastic, so that its shaded side is less dark than wood's."""
    return replace(
        room, ambient=room.ambient + (1 - room.ambient) * rng.uniform(0, 0.6), fill=rng.uniform(0.72, 0.95)
    )


def _is_brown(colour: Colour) -> bool:
    """Orange too: a block of either colour would be a crate."""
    blue, green, red = colour
    return blue < green < 0.85 * red and blue < 0.7 * red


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
