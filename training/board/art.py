"""Board pictures to train on, and the hands and cards that cover them."""

from functools import cache
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator
from PIL import Image, ImageDraw, ImageFont

from companion.games.comet_race.boards import Boards
from training.board.ringed import ringed_board
from training.common import clutter
from training.common.paint import (
    Colour,
    any_colour,
    filled,
    hsv,
    log_uniform,
    pick,
    placement,
    resized,
    rounded_mask,
    smooth_noise,
    stamp,
)
from training.common.tables import pattern, table

EMOJI_FONT = Path("/usr/share/fonts/truetype/noto/NotoColorEmoji.ttf")
_DIE = 0x1F3B2


def any_art(rng: Generator, side: int, ringed: bool = False) -> np.ndarray:
    """A square of some board, at any angle. `ringed` asks for one in the boxed game's style."""
    kind = rng.random()
    if ringed:
        sheet, scale = _ringed_sheet(int(rng.integers(40))), log_uniform(rng, 0.55, 1.4)
    elif kind < 0.1:
        return table(rng, side, side)
    elif kind < 0.42:
        sheet, scale = _our_board(), rng.uniform(0.55, 1.3)
    else:
        sheet, scale = _sheet(int(rng.integers(500))), rng.uniform(0.75, 1.5)
    centre = rng.uniform(0.25, 0.75, 2) * sheet.shape[1::-1]
    squash = np.diag([1, rng.uniform(0.7, 1), 1])
    angle = pick(rng, (rng.uniform(0, 7), rng.integers(4) * np.pi / 2 + rng.normal(0, 0.05)))
    matrix = placement(side / 2, side / 2) @ squash @ placement(0, 0, angle, scale) @ placement(*-centre)
    art = cv2.warpAffine(sheet, matrix[:2], (side, side), borderMode=cv2.BORDER_REFLECT)
    return np.ascontiguousarray(art[..., rng.permutation(3)]) if rng.random() < 0.3 else art


def arm(rng: Generator, size: int) -> clutter.Cutout:
    """A hand of that length, with a bare or sleeved arm below it."""
    picture, mask = clutter.hand(rng, size)
    skin = picture[int(0.85 * size), picture.shape[1] // 2].tolist()
    picture = cv2.copyMakeBorder(picture, 0, 2 * size, 0, 0, cv2.BORDER_CONSTANT, value=skin)
    mask = cv2.copyMakeBorder(mask, 0, 2 * size, 0, 0, cv2.BORDER_CONSTANT)
    wrist = np.array([(0.24, 0.8), (0.56, 0.8), (0.7, 3), (0.1, 3)]) * size
    cv2.fillConvexPoly(mask, wrist.astype(np.int32), 255)
    if rng.random() < 0.5:
        picture[int(size * rng.uniform(1.05, 1.6)) :] = any_colour(rng)
    rim = cv2.blur(mask, (size // 12 + 1,) * 2).astype(np.float32) / 255
    light = 1 - rng.uniform(0, 0.7) * (1 - rim) + 0.06 * smooth_noise(rng, *mask.shape, 24, 6)
    return np.clip(picture * light[..., None], 0, 255).astype(np.uint8), mask


def card(rng: Generator, length: int) -> clutter.Cutout:
    """A card with a border, a picture and text, or its back, or rows of spots like a poker card's."""
    width = int(length * rng.uniform(0.62, 0.74))
    picture = filled(length, width, pick(rng, ((240, 240, 240), (240, 240, 240), any_colour(rng))))
    rim, kind = max(2, int(length * rng.uniform(0.02, 0.08))), rng.random()
    face = picture[rim:-rim, rim:-rim]
    if kind < 0.25:
        face[:] = pattern(rng, *face.shape[:2])
    elif kind < 0.5:
        ink, rows = pick(rng, ((25, 25, 25), (40, 40, 200))), int(rng.integers(2, 5))
        for y in np.linspace(0.2, 0.8, rows):
            for x in pick(rng, ((0.3, 0.7), (0.3, 0.7), (0.5,))):
                _shape(rng, picture, (x * width, y * length), length / 14, ink, pick(rng, (4, 3, 20)))
    else:
        face[: int(len(face) * rng.uniform(0.2, 1))] = any_colour(rng)
        for _ in range(rng.integers(1, 4)):
            _shape(
                rng,
                face,
                rng.uniform(0.2, 0.7, 2) * (width, length),
                width * rng.uniform(0.1, 0.3),
                any_colour(rng),
            )
        clutter.write(rng, picture[length // 2 :], length / rng.uniform(6, 16))
    return picture, rounded_mask(width, length, length / 18)


def icon(rng: Generator, size: float) -> clutter.Cutout:
    drawing = resized(_emoji(int(rng.integers(0x1F300, 0x1F6C0))), size, size)
    return drawing[..., :3].copy(), drawing[..., 3].copy()


@cache
def _emoji(code: int) -> np.ndarray:
    image = Image.new("RGBA", (136, 128))
    ImageDraw.Draw(image).text((0, 0), chr(code + (code == _DIE)), font=_font(), embedded_color=True)
    return cv2.cvtColor(np.asarray(image), cv2.COLOR_RGBA2BGRA)


@cache
def _font() -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(EMOJI_FONT, 109)


@cache
def _our_board() -> np.ndarray:
    picture = cv2.imdecode(np.frombuffer(Boards(Path()).picture("comet-town"), np.uint8), cv2.IMREAD_COLOR)
    return resized(picture, 900, 900 * picture.shape[0] / picture.shape[1])


@cache
def _ringed_sheet(seed: int) -> np.ndarray:
    return ringed_board(np.random.default_rng((1, seed)), 110, icon).picture


def _shape(
    rng: Generator, sheet: np.ndarray, centre: tuple, radius: float, ink: Colour, sides: int = 0
) -> np.ndarray:
    sides = sides or pick(rng, (3, 4, 5, 6, 24, 24))
    angles = (np.arange(sides) + 0.5) * 2 * np.pi / sides
    corners = np.rint((np.c_[np.cos(angles), np.sin(angles)] * radius + centre) * 8).astype(np.int32)
    cv2.fillConvexPoly(sheet, corners, ink, cv2.LINE_AA, 3)
    return corners


@cache
def _sheet(seed: int) -> np.ndarray:
    """A made-up board: plain and ruled, or crowded with cells, pictures and words."""
    rng, side = np.random.default_rng(seed), 448
    paper = hsv(rng.uniform(0.05, 0.17), 0.7 * rng.random() ** 2, rng.uniform(0.7, 1))
    inks = [paper, (30, 30, 30), (240, 240, 240)]
    inks += [hsv(rng.random(), rng.uniform(0.4, 0.9), rng.uniform(0.5, 0.95)) for _ in range(4)]
    sheet = table(rng, side, side) if rng.random() < 0.3 else filled(side, side, pick(rng, (paper, *inks)))
    pitch, plain = log_uniform(rng, 26, 110), rng.random() < 0.25
    line, weight = pick(rng, (*inks[1:4], inks[1], inks[1])), int(log_uniform(rng, 1, 12 if plain else 4))
    places = np.arange(pitch / 2, side, pitch)
    if not plain:
        for _ in range(rng.integers(0, 7)):
            _shape(rng, sheet, rng.uniform(0, side, 2), rng.uniform(30, 130), pick(rng, inks))
    if plain or rng.random() < 0.3:
        for at in places.astype(int).tolist():
            start, end = sorted(rng.integers(-side, 2 * side, 2).tolist())
            cv2.line(sheet, (at, start), (at, end), line, weight, cv2.LINE_AA)
            cv2.line(sheet, (start, at), (end, at), line, weight, cv2.LINE_AA)
    if plain:
        return sheet
    sides, fullness, pictures = pick(rng, (4, 4, 6, 24, 24)), rng.uniform(0.3, 1.2), rng.uniform(-0.4, 1)
    radius = pitch * rng.uniform(0.33, 0.5) * (1.41 if sides == 4 else 1)
    for y in places:
        for x in places[rng.random(len(places)) < fullness]:
            corners = _shape(rng, sheet, (x, y), radius, pick(rng, inks), sides)
            cv2.polylines(sheet, [corners], True, line, weight, cv2.LINE_AA, 3)
            if rng.random() < pictures:
                stamp(sheet, *icon(rng, pitch * rng.uniform(0.4, 0.9)), x, y)
            if seed % 3 == 0:
                origin = int(x - pitch / 3), int(y)
                cv2.putText(
                    sheet, str(rng.integers(100)), origin, seed % 5, pitch / 110, line, 1, cv2.LINE_AA
                )
    for _ in range(int(30 * max(0, rng.uniform(-1, 1)))):
        stamp(sheet, *icon(rng, log_uniform(rng, 14, 150)), *rng.uniform(0, side, 2))
    if rng.random() < 0.3:
        clutter.write(rng, sheet[rng.integers(side // 2) :, rng.integers(side // 2) :], rng.uniform(8, 30))
    return sheet
