"""Brushes for invented cards and tables. Canvases are B, G, R bytes and are painted in place."""

import cv2
import numpy as np

from training.common.paint import filled, pick
from training.taught.material import SYMBOLS, Material, lettering

Colour = tuple[int, int, int]
WORDS = "Draw two cards|Attack +3|Move again|Shield|Gold mine|The end of turn|Wild|Take 1 token|Dragon"


def colour(rng: np.random.Generator, saturation=(60, 255), value=(50, 255)) -> Colour:
    hsv = np.uint8([[[rng.integers(180), rng.integers(*saturation), rng.integers(*value)]]])
    return tuple(cv2.cvtColor(hsv, cv2.COLOR_HSV2BGR)[0, 0].tolist())


def stamp(canvas, ink, x: float, y: float, width: float, height: float, paint: Colour | None = None) -> None:
    """Centres `ink` on x, y. It is a mask filled with `paint`, or else a picture with alpha."""
    size = max(1, round(width)), max(1, round(height))
    ink = cv2.resize(ink, size, interpolation=cv2.INTER_AREA if size[1] < len(ink) else cv2.INTER_LINEAR)
    left, top = round(x - size[0] / 2), round(y - size[1] / 2)
    region = canvas[max(top, 0) : max(top + size[1], 0), max(left, 0) : max(left + size[0], 0)]
    if not region.size:
        return
    ink = ink[max(-top, 0) :, max(-left, 0) :][: region.shape[0], : region.shape[1]]
    if paint is None:
        alpha, source = ink[..., 3], np.ascontiguousarray(ink[..., :3])
    else:
        alpha, source = ink, filled(*region.shape[:2], paint)
    weight = alpha.astype(np.float32) / 255
    region[:] = cv2.blendLinear(source, region, weight, 1 - weight)


def fit(canvas, ink, x: float, y: float, side: float, paint: Colour | None = None) -> None:
    """Stamps `ink` undistorted, with its longer side `side` pixels long."""
    factor = side / max(ink.shape[:2])
    stamp(canvas, ink, x, y, ink.shape[1] * factor, ink.shape[0] * factor, paint)


def wash(rng: np.random.Generator, height: int, width: int, base: Colour, spread: float) -> np.ndarray:
    """Soft clouds around one colour."""
    cells = pick(rng, [2, 2, 3, 6, 14, 40])
    noise = rng.normal(0, spread, (cells, cells, 1)) + rng.normal(0, spread / 3, (cells, cells, 3))
    small = np.clip(noise + base, 0, 255).astype(np.uint8)
    return cv2.resize(small, (width, height), interpolation=cv2.INTER_CUBIC)


def scribble(rng: np.random.Generator, canvas, count: int, palette: list[Colour]) -> None:
    """Patches and hatching, dense like the robes of a court card."""
    size = np.array(canvas.shape[1::-1])
    for _ in range(count):
        points = (rng.random(2) * size + rng.normal(0, size[0] * 0.16, (4, 2))).astype(np.int32)
        paint = pick(rng, palette)
        if rng.random() < 0.55:
            cv2.fillPoly(canvas, [points], paint, cv2.LINE_AA)
            cv2.polylines(canvas, [points], True, palette[0], 1, cv2.LINE_AA)
        else:
            step = rng.integers(-4, 5, 2).astype(np.int32)
            cv2.polylines(canvas, [points[:3] + step * n for n in range(4)], False, paint, 1, cv2.LINE_AA)


def illustration(rng: np.random.Generator, material: Material, height: int, width: int, base: Colour):
    canvas = wash(rng, height, width, base, rng.uniform(0, 45))
    if rng.random() < 0.3:
        scribble(rng, canvas, rng.integers(4, 25), [colour(rng) for _ in range(4)])
    for _ in range(rng.integers(3)):
        fit(canvas, material.clip(rng), *rng.random(2) * (width, height), height * rng.uniform(0.3, 1.3))
    fit(canvas, material.clip(rng), width / 2, height / 2, width * rng.uniform(0.6, 1.3))
    return canvas


def pattern(rng: np.random.Generator, material: Material, height: int, width: int, base: Colour, ink: Colour):
    """A lattice, or a symbol repeated."""
    pitch = int(rng.integers(5, 30))
    tile = filled(pitch, pitch, base)
    if rng.random() < 0.5:
        symbol = lettering(pick(rng, material.symbol_fonts), pick(rng, SYMBOLS))
        fit(tile, symbol, pitch / 2, pitch / 2, pitch * rng.uniform(0.5, 1.1), ink)
    else:
        for line in [((0, 0), (pitch, pitch)), ((pitch, 0), (0, pitch))][: pick(rng, [1, 2, 2])]:
            cv2.line(tile, *line, ink, int(rng.integers(1, 3)), cv2.LINE_AA)
    return np.tile(tile, (height // pitch + 1, width // pitch + 1, 1))[:height, :width].copy()


def write(rng: np.random.Generator, canvas, font, x: float, y: float, width: float, height: float, paint):
    """A few words, no wider than `width`."""
    ink = lettering(font, pick(rng, WORDS.split("|")))
    stamp(canvas, ink, x, y, min(width, ink.shape[1] * height / ink.shape[0]), height, paint)
