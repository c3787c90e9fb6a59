"""Things that could be taken for a card or an index: print, drawings, boxes, dice, white objects."""

import string

import cv2
import numpy as np
from numpy.random import Generator

from training.common import clutter
from training.common.clutter import Cutout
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
from training.common.tables import table
from training.poker.glyphs import star, suit_signs, word
from training.poker.materials import Materials


def stray(rng: Generator, materials: Materials, card_length: float) -> Cutout:
    if rng.random() < 0.3:
        return clutter.thing(rng, card_length)
    makers = (_drawing, _text, _label, _large_die) * 2 + (_white_object, _scribble, _track, _court_scrap)
    return pick(rng, makers)(rng, materials, min(card_length, 260))


def table_top(rng: Generator, materials: Materials, side: int) -> np.ndarray:
    """Any table, often from so close that its pattern is as large as the pips of a card."""
    kind = rng.random()
    if kind < 0.2:
        return _litter(rng, materials, side)
    if kind < 0.3:
        return _dotted(rng, materials, side)
    drawn = round(side / pick(rng, (1, 1.5, 2.2)))
    return resized(table(rng, drawn, drawn), side, side)


def _dotted(rng: Generator, materials: Materials, side: int) -> np.ndarray:
    """A pale cloth with dots, flowers or hearts: a card's face in all but its edges."""
    step = int(log_uniform(rng, 25, 130))
    tile, size = filled(step, step, _white(rng)), step * rng.uniform(0.12, 0.5)
    motifs = (rounded_mask(40, 40, 20), star(rng), pick(rng, suit_signs(rng, materials)))
    ink, motif = _ink(rng), resized(pick(rng, motifs), size, size)
    for place in pick(rng, ((0.5,), (0.25, 0.75))):
        stamp(tile, ink, motif, place * step, place * step)
    turn = placement(0, 0, rng.uniform(0, 2 * np.pi))[:2]
    return cv2.warpAffine(tile, turn, (side, side), borderMode=cv2.BORDER_WRAP)


def _litter(rng: Generator, materials: Materials, side: int) -> np.ndarray:
    """A table top of shapes of every size, each covering others, which has the edges of a real mess."""
    base = any_colour(rng) if rng.random() < 0.5 else hsv(rng.uniform(0.03, 0.14), rng.random(), rng.random())
    picture, count = filled(side, side, base), int(log_uniform(rng, 150, 900))
    colours = np.multiply(base, np.exp(rng.normal(0, rng.uniform(0.15, 0.7), (count, 1))))
    odd = rng.random(count) < 0.5 * rng.random() ** 2
    colours[odd] = rng.uniform(0, 255, (odd.sum(), 3))
    radii = np.sort(np.minimum(log_uniform(rng, 1.5, 6) / rng.random(count) ** 0.7, side / 4))[::-1]
    shapes = rng.uniform(0, side, (count, 1, 2)) + radii[:, None, None] * rng.normal(0, 1, (count, 4, 2))
    for points, radius, colour, kind in zip(
        shapes.astype(np.int32), radii, colours.tolist(), rng.random(count), strict=True
    ):
        if kind < 0.35:
            cv2.circle(picture, points[0].tolist(), int(radius), colour, -1 if kind < 0.3 else 2)
        elif kind < 0.7:
            cv2.fillPoly(picture, [points], colour)
        else:
            cv2.polylines(picture, [points], False, colour, 1 + int(radius * (kind - 0.7)))
    for _ in range(pick(rng, (0, 0, 4, 12))):
        stamp(picture, *_drawing(rng, materials, 90), *rng.uniform(0, side, 2))
    grain = smooth_noise(rng, side, side, *rng.integers(40, 200, 2)) * rng.uniform(3, 25) + 128
    grain = cv2.cvtColor(np.clip(grain, 0, 255).astype(np.uint8), cv2.COLOR_GRAY2BGR)
    return cv2.multiply(cv2.GaussianBlur(picture, (3, 3), 0), grain, scale=1 / 128)


def _white(rng: Generator) -> Colour:
    return hsv(rng.uniform(0.08, 0.16), 0.35 * rng.random() ** 2, rng.uniform(0.8, 1))


def _ink(rng: Generator) -> Colour:
    return pick(rng, ((20, 20, 20), (20, 20, 20), (30, 30, 200), any_colour(rng)))


def _line(rng: Generator, materials: Materials, height: float) -> np.ndarray:
    alphabet = pick(rng, (string.ascii_letters, string.ascii_uppercase, string.digits))
    font = pick(rng, materials.text_fonts if rng.random() < 0.8 else materials.display_fonts)
    line = word(font, "".join(pick(rng, alphabet) for _ in range(rng.integers(1, 11))))
    return resized(line, line.shape[1] * height / len(line) * rng.uniform(0.6, 1.1), height)


def _drawing(rng: Generator, materials: Materials, length: float) -> Cutout:
    clip = pick(rng, materials.clips)
    scale = length * rng.uniform(0.2, 1.5) / max(clip.shape)
    clip = resized(clip, clip.shape[1] * scale, clip.shape[0] * scale)
    return clip[..., :3].copy(), clip[..., 3].copy()


def _text(rng: Generator, materials: Materials, length: float) -> Cutout:
    mask = _line(rng, materials, length * rng.uniform(0.05, 0.25))
    return filled(*mask.shape, pick(rng, (_ink(rng), _white(rng)))), mask


def _label(rng: Generator, materials: Materials, length: float) -> Cutout:
    """A receipt, a leaflet or the box of the deck."""
    width, height = (max(12, round(length * rng.uniform(0.4, 1.5))) for _ in range(2))
    paper, ink = pick(rng, ((_white(rng), _ink(rng)),) * 2 + ((_ink(rng), _white(rng)),))
    picture = filled(height, width, paper)
    if rng.random() < 0.5:
        art, mask = _drawing(rng, materials, 0.6 * min(width, height))
        stamp(picture, art, mask, width / 2, height / 2)
    if rng.random() < 0.2:
        picture[height // 2 : -4, 4:-4][:, rng.random(width - 8) < 0.5] = ink
    y = length * rng.uniform(0.03, 0.1)
    while y < height:
        line = _line(rng, materials, length * log_uniform(rng, 0.04, 0.2))
        stamp(picture, ink, line, width * rng.uniform(0.35, 0.65), y + len(line) / 2)
        y += len(line) * log_uniform(rng, 1.2, 5)
    if rng.random() < 0.4:
        cv2.rectangle(picture, (3, 3), (width - 4, height - 4), ink, int(rng.integers(1, 4)))
    return picture, rounded_mask(width, height, rng.uniform(1, 4))


def _large_die(rng: Generator, _: Materials, length: float) -> Cutout:
    """A die from close by, often with a second face in view."""
    size = round(length * rng.uniform(0.2, 1.1))
    top = clutter.die(rng, 60)[0]
    body = top[0, 0].copy()
    if rng.random() < 0.5:
        glint = cv2.erode(cv2.compare(top[..., 1], int(body[1]), cv2.CMP_NE), np.ones((9, 9), np.uint8))
        top[np.roll(glint, rng.integers(-2, 3, 2), (0, 1)) > 0] = rng.uniform(120, 255)
    top = resized(top, size, size)
    side = resized(top, size, size * rng.uniform(0.05, 0.5))
    picture = np.vstack([top, cv2.convertScaleAbs(side, alpha=rng.uniform(0.5, 0.9))])
    if body.min() > 200:
        picture = cv2.transform(picture, np.diag(_white(rng)) / 245)
    return picture, rounded_mask(size, len(picture), size * rng.uniform(0.05, 0.35))


def _white_object(rng: Generator, _: Materials, length: float) -> Cutout:
    """A remote control, a plate, a lamp, a counter: pale and shaded, with a few dark spots."""
    width, height = (max(12, round(length * rng.uniform(0.25, 1.5))) for _ in range(2))
    picture = filled(height, width, _white(rng))
    for _spot in range(rng.integers(0, 5)):
        centre = (int(rng.uniform(0, width)), int(rng.uniform(0, height)))
        cv2.circle(picture, centre, int(length * rng.uniform(0.02, 0.13)), _ink(rng), pick(rng, (-1, -1, 2)))
    shading = 0.92 + rng.uniform(0.03, 0.15) * smooth_noise(rng, height, width, 2, 5)
    picture = np.clip(picture * shading[..., None], 0, 255).astype(np.uint8)
    return picture, rounded_mask(width, height, min(width, height) * rng.uniform(0.2, 0.5))


def _scribble(rng: Generator, _: Materials, length: float) -> Cutout:
    """A sheet with pen marks on it."""
    size = round(length * rng.uniform(1, 2))
    picture, ink = filled(size, size, _white(rng)), _ink(rng)
    for _mark in range(rng.integers(1, 14)):
        path = rng.uniform(0, size, 2) + rng.normal(0, 0.07 * length, (rng.integers(2, 8), 2)).cumsum(0)
        cv2.polylines(picture, [path.astype(np.int32)], False, ink, int(rng.integers(1, 4)), cv2.LINE_AA)
    return picture, rounded_mask(size, size, 1)


def _track(rng: Generator, _: Materials, length: float) -> Cutout:
    """A piece of a race game's board: rows of ringed spaces on a pale ground."""
    size, step = round(length * rng.uniform(0.8, 1.8)), max(6, round(length * log_uniform(rng, 0.07, 0.3)))
    picture, colours = filled(size, size, _white(rng)), (any_colour(rng), _ink(rng), _white(rng))
    spaces = step // 2 + step * np.argwhere(rng.random((size // step,) * 2) < rng.uniform(0.3, 0.9))
    for centre in spaces.tolist():
        cv2.circle(picture, centre, int(0.42 * step), pick(rng, colours), -1, cv2.LINE_AA)
        cv2.circle(picture, centre, int(0.42 * step), (30, 30, 30), 1, cv2.LINE_AA)
    return picture, rounded_mask(size, size, 2)


def _court_scrap(rng: Generator, materials: Materials, length: float) -> Cutout:
    """A band of a court picture, enlarged. Its embroidery is full of shapes that are nearly ranks."""
    court = pick(rng, materials.courts)[:, :: pick(rng, (1, -1))]
    top = int(rng.uniform(0.1, 0.35) * len(court))
    band = court[top : top + len(court) // 3].copy()
    width = length * rng.uniform(0.6, 1.6)
    band = resized(band, width, width * rng.uniform(0.4, 0.8))
    return band, rounded_mask(band.shape[1], len(band), 1)
