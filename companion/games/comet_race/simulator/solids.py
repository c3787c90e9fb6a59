"""The box's kind of figures, chests and die. Each picture has the thing's foot at its centre.

They are drawn in another way than those that the nets were trained on, so that reading them is a fair test.
`lean` is how far a point is displaced in the picture for each pixel of its height above the table.
"""

import cmath
import math
from collections.abc import Callable, Sequence

import cv2
import numpy as np

from vision.scenes.observations import Frame

Colour = tuple[int, int, int]
"""B, G, R."""

_ZOOM = 3
_LAMP = np.array([-0.35, -0.45, 0.82])
_SHADOW = complex(-_LAMP[0], -_LAMP[1]) / _LAMP[2]
_FACE = 96
_ORANGE, _RED, _WHITE = (20, 125, 250), (45, 25, 205), (245, 245, 245)
_CORNERS, _SIDES = ((-1, -1), (1, 1), (-1, 1), (1, -1)), ((-1, 0), (1, 0))
_PIPS = {1: ((0, 0),), 2: _CORNERS[:2], 4: _CORNERS, 6: _CORNERS + _SIDES}
_PIPS |= {3: _PIPS[2] + _PIPS[1], 5: _CORNERS + _PIPS[1]}
_AROUND = {
    1: (2, 3, 5, 4),
    2: (1, 4, 6, 3),
    3: (1, 2, 6, 5),
    4: (1, 5, 6, 2),
    5: (1, 3, 6, 4),
    6: (2, 4, 5, 3),
}


class _Sprite:
    def __init__(self, reach: float) -> None:
        self.half = _ZOOM * math.ceil(reach + 6)
        self.colour = np.zeros((2 * self.half, 2 * self.half, 3), np.float32)
        self.solid = np.zeros(self.colour.shape[:2], np.uint8)
        self.shadow = self.solid.copy()

    def at(self, points: Sequence[complex]) -> Frame:
        return np.array([(p.real, p.imag) for p in points], np.float32) * _ZOOM + self.half

    def finished(self) -> Frame:
        solid = (self.solid > 0).astype(np.float32)
        alpha = np.maximum(solid, 0.3 * cv2.GaussianBlur(self.shadow / np.float32(255), (0, 0), 2 * _ZOOM))
        both = np.dstack([self.colour * solid[..., None], alpha])
        small = cv2.resize(both, None, fx=1 / _ZOOM, fy=1 / _ZOOM, interpolation=cv2.INTER_AREA)
        cover = small[..., 3:]
        sprite: Frame = np.dstack([small[..., :3] / np.maximum(cover, 1e-3), 255 * cover])
        return sprite.clip(0, 255).astype(np.uint8)


def _lit(colour: Colour, normals: Frame) -> Frame:
    """Plastic under one lamp."""
    facing = np.clip(normals @ _LAMP, 0, 1)[..., None]
    gloss = np.clip(normals @ (_LAMP + np.array([0, 0, 1])) / 1.908, 0, 1)[..., None] ** 90
    lit: Frame = np.array(colour) * (0.52 + 0.55 * facing) + 110 * gloss
    return lit


def _turned(
    colour: Colour, width: float, height: float, radius: Callable[[float], float], lean: complex
) -> Frame:
    """A thing made on a lathe, as a stack of discs. `radius` is a share of the widest, from foot to top."""
    sprite, slices = _Sprite(width / 2 + height * max(abs(lean), abs(_SHADOW))), max(6, round(height))
    ys, xs = (np.indices(sprite.solid.shape) - sprite.half) / _ZOOM
    normals = np.zeros(sprite.colour.shape)
    for level in range(slices + 1):
        share = level / slices
        size = width / 2 * radius(share)
        slope = width / 2 * (radius(share) - radius(min(1, share + 1 / slices))) * slices / height
        across, down = xs - lean.real * height * share, ys - lean.imag * height * share
        inside = across**2 + down**2 <= size**2
        outward = np.stack([across[inside], down[inside], np.full(inside.sum(), slope * size)], axis=1)
        normals[inside] = (0, 0, 1) if level == slices else outward / (size * math.hypot(1, slope) + 1e-6)
        sprite.solid[inside] = 255
        x, y = sprite.at([_SHADOW * height * share])[0].round().astype(int).tolist()
        cv2.circle(sprite.shadow, (x, y), round(size * _ZOOM), 255, -1)
    sprite.colour[:] = _lit(colour, normals)
    return sprite.finished()


def figure(colour: Colour, width: float, lean: complex) -> Frame:
    """A child with a big head on a round foot, twice as tall as it is wide."""

    def radius(share: float) -> float:
        head = math.sqrt(max(0, 1 - ((share - 0.76) / 0.24) ** 2))
        body = 0.8 - 2.5 * (share - 0.35) ** 2 if share < 0.6 else 0
        return 1 if share < 0.08 else max(head, body)

    return _turned(colour, width, 2.1 * width, radius, lean)


def die(pips: int, edge: float, angle: float, lean: complex) -> Frame:
    """Red, with white pips and very round corners. The sides that face the camera show."""
    sprite = _Sprite(0.72 * edge + edge * max(abs(lean), abs(_SHADOW)))
    turn = cmath.rect(1, math.radians(angle))
    foot = [edge / 2 * turn * complex(*corner) for corner in ((-1, -1), (1, -1), (1, 1), (-1, 1))]
    top = [corner + lean * edge for corner in foot]
    shadow = sprite.at([*foot, *(corner + _SHADOW * edge for corner in foot)])
    cv2.fillConvexPoly(sprite.shadow, cv2.convexHull(shadow.round().astype(np.int32)), 255)
    quads = []
    for side in range(4):
        ahead = (side + 1) % 4
        outward = (foot[side] + foot[ahead]) / edge
        if (outward * lean.conjugate()).real < -0.01:
            quad = [top[ahead], top[side], foot[side], foot[ahead]]
            quads.append((_AROUND[pips][side], quad, np.array([outward.real, outward.imag, 0])))
    square = np.array([(0, 0), (_FACE, 0), (_FACE, _FACE)], np.float32)
    for number, quad, normal in [*quads, (pips, top, np.array([0, 0, 1]))]:
        matrix = cv2.getAffineTransform(square, sprite.at(quad[:3]))
        face = cv2.warpAffine(_die_face(number), matrix, sprite.solid.shape, borderMode=cv2.BORDER_REPLICATE)
        outline = sprite.at(quad).round().astype(np.int32)
        mask = cv2.fillConvexPoly(np.zeros_like(sprite.solid), outline, 255) > 0
        sprite.colour[mask] = face[mask] * (0.68 + 0.38 * max(0, float(normal @ _LAMP)))
        sprite.solid[mask] = 255
    rounding = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (round(0.6 * edge * _ZOOM) | 1,) * 2)
    sprite.solid = cv2.morphologyEx(sprite.solid, cv2.MORPH_OPEN, rounding)
    sprite.shadow = cv2.morphologyEx(sprite.shadow, cv2.MORPH_OPEN, rounding)
    return sprite.finished()


def _die_face(pips: int) -> Frame:
    """A flat disc, from which the corners fall away into shade."""
    face: Frame = np.full((_FACE, _FACE, 3), np.multiply(_RED, 0.8), np.uint8)
    face = cv2.blur(cv2.circle(face, (_FACE // 2, _FACE // 2), _FACE // 2, _RED, -1), (7, 7))
    for x, y in _PIPS[pips]:
        middle = round(_FACE * (0.5 + 0.23 * x)), round(_FACE * (0.5 + 0.23 * y))
        cv2.circle(face, middle, round(0.095 * _FACE), _WHITE, -1, cv2.LINE_AA)
    return face


def chest(width: float, angle: float, lean: complex) -> Frame:
    """Orange plastic with a rounded lid, as a stack of rectangles. `width` is the mean of its two sides."""
    length, breadth, height = 0.57 * width, 0.43 * width, 0.85 * width
    sprite, slices = _Sprite(0.75 * width + height * max(abs(lean), abs(_SHADOW))), round(2 * height)
    ys, xs = (np.indices(sprite.solid.shape) - sprite.half) / _ZOOM
    turn, normals = cmath.rect(1, math.radians(angle)), np.zeros(sprite.colour.shape)

    def in_slice(shift: complex, rise: float) -> tuple[Frame, Frame]:
        local = (xs + 1j * ys - shift) / turn
        return local, (abs(local.real) <= length) & (abs(local.imag) <= breadth * math.sqrt(1 - rise**2))

    for level in range(slices):
        share = level / slices
        rise = max(0.0, 2 * share - 1)
        local, inside = in_slice(lean * height * share, rise)
        at_end = abs(local.real[inside]) > length - 0.7
        sideways = 1j * np.sign(local.imag[inside]) * math.sqrt(1 - rise**2)
        outward = turn * np.where(at_end, np.sign(local.real[inside]), sideways)
        normals[inside] = np.stack([outward.real, outward.imag, np.where(at_end, 0, rise)], axis=1)
        sprite.solid[inside] = 255
        if level % 6 == 0:
            sprite.shadow[in_slice(_SHADOW * height * share, rise)[1]] = 255
    sprite.colour[:] = 0.6 * _lit(_ORANGE, normals) + 0.4 * np.array(_ORANGE)  # light spreads inside plastic
    return sprite.finished()
