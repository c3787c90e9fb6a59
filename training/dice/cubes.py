"""Ray-casts a die: square or round-cornered, solid or translucent, with Western or East Asian pips."""

import itertools
from dataclasses import dataclass, replace

import cv2
import numpy as np
from numpy.random import Generator

from training.board.solids import Sprite, Studio, reach, softened
from training.common.paint import any_colour, hsv, pick, placement

_GRIDS = np.array(
    [
        [int(mark) for mark in grid]
        for grid in ("000010000", "100000001", "100010001", "101000101", "101010101", "101101101")
    ],
    bool,
).reshape(6, 3, 3)
_SURFACE = np.array([p for p in itertools.product(np.linspace(-1, 1, 9), repeat=3) if max(map(abs, p)) == 1])
"""Points all over a cube."""


@dataclass(frozen=True)
class Make:
    """One kind of die. Lengths are in halves of its edge, and arrays have a row for each number."""

    body: np.ndarray
    inks: np.ndarray
    radii: np.ndarray
    spacings: np.ndarray
    ball: float
    """The radius of the sphere that cuts its corners."""
    bevel: float
    dimple: float
    gloss: float
    clearness: float
    marbling: float
    glow: float
    """The share of its shading that is lost because light spreads inside it."""
    polish: float = 1.0
    """How well it mirrors its surroundings."""


def any_make(rng: Generator) -> Make:
    kind = rng.random()
    light = hsv(rng.uniform(0.08, 0.17), 0.45 * rng.random() ** 3, rng.uniform(0.8, 1))
    black, white = hsv(rng.random(), 0.3, rng.uniform(0.02, 0.22)), hsv(0.12, 0.08, rng.uniform(0.75, 1))
    if kind < 0.5:
        body, ink = light, black if rng.random() < 0.88 else hsv(rng.random(), 0.9, rng.uniform(0.3, 0.8))
    elif kind < 0.62:
        body, ink = black, pick(rng, (white, white, white, hsv(rng.random(), 0.6, 0.95)))
    else:
        hue = pick(rng, (0, 0.97, 0.14, 0.36, 0.6, rng.random(), rng.random())) + rng.normal(0, 0.015)
        body = hsv(hue, rng.uniform(0.35, 1), rng.uniform(0.35, 0.95))
        grey = np.dot(body, (0.11, 0.59, 0.3))
        ink = black if grey > rng.uniform(120, 190) else pick(rng, (white,) * 5 + ((70, 190, 235),))
    spacing = rng.uniform(0.42, 0.6)
    inks, radii = np.tile(ink, (6, 1)), np.full(6, min(rng.uniform(0.13, 0.23), 0.47 * spacing))
    spacings = np.full((6, 2), spacing)
    spacings[0] = 9
    spacings[5] *= rng.uniform(0.78, 1), rng.uniform(1, 1.1)
    if kind < 0.2:
        inks[:] = pick(rng, (black, hsv(0.62, 0.85, rng.uniform(0.25, 0.7))))
        inks[pick(rng, ([0, 3], [0, 3], [0, 3], [0]))] = hsv(
            rng.normal(0, 0.01), 0.85, rng.uniform(0.6, 0.95)
        )
        radii[0] = rng.uniform(0.3, 0.52)
        radii[1:4] *= rng.uniform(1, 1.3)
        spacings[[1, 3]] *= rng.uniform(0.68, 1)
    elif rng.random() < 0.15:
        radii[0] *= rng.uniform(1.2, 1.9)
    ball = pick(rng, (1.8, rng.uniform(1.38, 1.5), rng.uniform(1.4, 1.7)))
    clearness = rng.uniform(0.1, 0.5) if kind > 0.62 and rng.random() < 0.4 else 0
    marbling = rng.uniform(0.05, 0.25) if kind > 0.5 and rng.random() < 0.2 else 0.015
    bevel, dimple, gloss = rng.uniform(0.04, 0.3), rng.uniform(0, 1.1), rng.random()
    glow = max(0, rng.uniform(-0.5, 0.6))
    return Make(np.array(body), inks, radii, spacings, ball, bevel, dimple, gloss, clearness, marbling, glow)


def boxed_make(rng: Generator) -> Make:
    """Glossy, with very round corners and white pips, and most often red."""
    hue = rng.normal(0.99, 0.012) if rng.random() < 0.7 else pick(rng, (0.36, 0.6, 0.75, rng.random()))
    spacing = rng.uniform(0.4, 0.54)
    spacings = np.full((6, 2), spacing)
    spacings[0] = 9
    spacings[5, 0] *= rng.uniform(0.8, 1)
    return replace(
        any_make(rng),
        body=np.array(hsv(hue, rng.uniform(0.8, 1), rng.uniform(0.55, 0.95))),
        inks=np.tile(hsv(0.1, rng.uniform(0, 0.1), rng.uniform(0.9, 1.1)), (6, 1)),
        radii=np.full(6, min(rng.uniform(0.15, 0.26), 0.48 * spacing)),
        spacings=spacings,
        ball=rng.uniform(1.32, 1.48),
        gloss=rng.uniform(0.4, 1),
        clearness=pick(rng, (0, 0, rng.uniform(0.05, 0.25))),
        marbling=0.015,
        glow=rng.uniform(0.1, 0.8),
    )


def die(rng: Generator, make: Make, pips: int, edge: float, turn: float, room: Studio) -> Sprite:
    """A die with that many pips on top, turned clockwise on the table by `turn` radians."""
    spin = placement(0, 0, turn)
    hull = _SURFACE * np.minimum(1, make.ball / np.linalg.norm(_SURFACE, axis=1, keepdims=True))
    hull = (hull @ spin.T + (0, 0, 1)) * edge / 2
    half = reach(hull, edge, room)
    left, top, width, height = cv2.boundingRect((hull @ room.projection.T + half).astype(np.float32))
    left, top = max(left - 2, 0), max(top - 2, 0)
    region = np.s_[top : min(top + height + 4, 2 * half), left : min(left + width + 4, 2 * half)]
    y, x = (np.mgrid[region] + 0.5 - half) * 2 / edge
    starts = (np.stack([x, y], -1).reshape(-1, 2) @ room.projection - (0, 0, 1)) @ spin
    colours, cover = _traced(rng, make, pips, starts.astype(np.float32), spin, 2 / edge, room)
    picture, mask = np.zeros((2 * half, 2 * half, 3), np.uint8), np.zeros((2 * half, 2 * half), np.uint8)
    picture[region] = np.clip(colours, 0, 255).reshape(*x.shape, 3)
    mask[region] = 255 * cover.reshape(x.shape)
    shadow = np.zeros_like(mask)
    outline = cv2.convexHull(np.rint(room.cast(hull) + half).astype(np.int32))
    cv2.fillConvexPoly(shadow, outline, 255 * (1 - make.clearness))
    return Sprite(picture, mask, softened(shadow, edge, room))


def top_face(edge: float, turn: float, room: Studio) -> tuple[np.ndarray, float]:
    """Where the middle of the top face is from the foot, and the angle of its sides in the picture."""
    sides = room.projection @ placement(0, 0, turn)[:, :2]
    return room.projection[:, 2] * edge, float(np.angle(((sides[0] + 1j * sides[1]) ** 4).sum()) / 4)


def _traced(
    rng: Generator, make: Make, pips: int, starts: np.ndarray, spin: np.ndarray, pixel: float, room: Studio
) -> tuple[np.ndarray, np.ndarray]:
    ray = (-room.eye @ spin + 1e-5).astype(np.float32)
    middle, thickness = (-starts / ray).T, np.abs(1 / ray)[:, None]
    along = starts @ ray
    inside = make.ball**2 - np.einsum("ij,ij->i", starts, starts) + along**2
    chord = np.sqrt(np.maximum(inside, 0))
    enters, leaves = middle - thickness, middle + thickness
    near, far = np.maximum(enters.max(0), -along - chord), np.minimum(leaves.min(0), -along + chord)
    cover = np.clip((far - near) / (2 * pixel) + 0.3, 0, 1) * (inside > 0)
    points = starts + near[:, None] * ray
    normals = np.sign(points) * np.maximum(np.abs(points) - 1 + make.bevel, 0) / make.bevel
    rounded = np.clip((-along - chord - enters.max(0)) / 0.06 + 0.5, 0, 1)[:, None]
    normals += rounded * (points / make.ball - normals)
    others = [n for n in rng.permutation(6) if n not in (pips - 1, 6 - pips)]
    numbers = np.array([others[0], next(n for n in others[1:] if n != 5 - others[0]), pips - 1])
    mirror = pick(rng, (1, -1))
    number, ink, slope = _pips(make, points, numbers, mirror, pixel)
    normals -= make.dimple * ink[:, None] * slope
    normals /= np.sqrt(np.einsum("ij,ij->i", normals, normals))[:, None] + 1e-6
    body = make.body * (1 + make.marbling * np.sin(3 * np.sin(points @ rng.normal(0, 2, 3))))[:, None]
    if make.clearness:
        ghost = _pips(
            make, points + (far - near)[:, None] * (0.8 * ray - 0.2 * normals), 5 - numbers, 1, 0.15
        )[1]
        body *= (1.25 - make.clearness * np.clip(far - near, 0, 2) / 2)[:, None]
        body += 0.45 * make.clearness * ghost[:, None] * (make.inks[1] * make.body / 255 + 30)
        cover *= 1 - 0.5 * make.clearness * (1 - ink)
    diffuse, glint = room.lit(normals @ spin.T, make.gloss)
    # A pip is a painted hollow, which catches light from every side.
    diffuse += (1 - diffuse) * (make.glow + (1 - make.glow) * ink * rng.uniform(0, 0.8))
    colours = (body + ink[:, None] * (make.inks[number] - body)) * diffuse[:, None] + glint[:, None]
    return colours + make.polish * make.gloss * _mirrored(rng, normals @ spin.T, points, room), cover


def _mirrored(rng: Generator, normals: np.ndarray, points: np.ndarray, room: Studio) -> np.ndarray:
    """What polished plastic reflects, most at a glancing angle: windows and lamps above, a patchy table below."""
    facing = np.clip(normals @ room.eye, 0, 1)
    rays = 2 * facing[:, None] * normals - room.eye
    windows = np.clip(
        8 * (np.sin(rays @ rng.normal(0, 3, (3, 2)) + rng.uniform(0, 7, 2)).prod(1) - 0.6), 0, 1
    )
    patches = 0.5 + 0.5 * np.sin(3 * np.sin((points + rays) @ rng.normal(0, 1.5, (3, 1))))
    surroundings = np.where(rays[:, 2:] > 0, 900 * windows[:, None], patches * any_colour(rng))
    return rng.random() ** 2 * (0.12 + 0.7 * (1 - facing[:, None]) ** 3) * surroundings


def _pips(
    make: Make, points: np.ndarray, numbers: np.ndarray, mirror: int, pixel: float
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """For each point: its face's number less one, how much of it is pip, and the way out of that pip."""
    rows, axis = np.arange(len(points)), np.abs(points).argmax(1)
    number, first, second = numbers[axis], (axis + 1) % 3, (axis + 2) % 3
    flat = np.c_[points[rows, first], points[rows, second]]
    place = np.clip(np.rint(flat / make.spacings[number]), -1, 1).astype(int)
    offset, radius = flat - place * make.spacings[number], make.radii[number]
    ink = np.clip((radius - np.hypot(*offset.T)) / pixel + 0.5, 0, 1)
    slope = np.zeros_like(points)
    slope[rows, first], slope[rows, second] = offset.T / radius
    return number, ink * _GRIDS[number, 1 + mirror * place[:, 1], 1 + place[:, 0]], slope
