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
    resized,
    rounded_mask,
    smooth_noise,
    stamp,
)
from training.poker.glyphs import word
from training.poker.materials import Materials


def stray(rng: Generator, materials: Materials, card_length: float) -> Cutout:
    if rng.random() < 0.3:
        return clutter.thing(rng, card_length)
    maker = pick(
        rng, (_drawing, _drawing, _text, _text, _label, _label, _large_die, _white_object, _scribble)
    )
    return maker(rng, materials, min(card_length, 260))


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
    size = round(length * rng.uniform(0.3, 1.1))
    top = resized(clutter.die(rng, 60)[0], size, size)
    body = top[0, 0]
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
