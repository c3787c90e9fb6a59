"""Draws dice on tables and boards, among things that are not dice, into WORK.

python -m training.dice.scenes WORK --count 12000
"""

import math
from dataclasses import replace

import cv2
import numpy as np
from numpy.random import Generator

from training.board import art, pieces, store
from training.board.solids import Sprite, Studio, studio
from training.common import clutter
from training.common.camera import jpeg, photographed
from training.common.paint import (
    any_colour,
    filled,
    hsv,
    lay,
    log_uniform,
    pick,
    placement,
    resized,
    rounded_mask,
    stamp,
)
from training.common.tables import table
from training.dice.cubes import any_make, boxed_make, die, top_face
from training.poker import glyphs
from training.poker.decks import PIPS

SIDE = 256


def scene(rng: Generator) -> tuple[bytes, np.ndarray]:
    """A JPEG, and for each die the x and y of its top face, its edge, its angle and its pips."""
    if rng.random() < 0.18:
        # Only a photo that is taken upright can show a side more fully than the top and still be read.
        room = studio(rng, math.radians(rng.uniform(30, 56)), rng.normal(0, 0.15))
    else:
        room = studio(rng, math.radians(52 * rng.random() ** 0.75), rng.uniform(0, 2 * math.pi))
    room = replace(room, fill=rng.uniform(0.65, 0.95))
    edge = log_uniform(rng, 19, 62)
    picture = _ground(rng, edge)
    things: list[tuple[int, int, Sprite]] = []
    dice, make = [], any_make(rng)
    for x, y in _places(rng, edge, int(rng.integers(3, 13))):
        if rng.random() < 0.3:
            things.append((x, y, _other(rng, edge, room)))
            continue
        make = make if rng.random() < 0.3 else pick(rng, (any_make, any_make, boxed_make))(rng)
        pips, size, turn = int(rng.integers(1, 7)), edge * rng.uniform(0.85, 1.1), rng.uniform(0, 2 * math.pi)
        things.append((x, y, die(rng, make, pips, size, turn, room)))
        (dx, dy), angle = top_face(size, turn, room)
        dice.append((x + dx - 0.5, y + dy - 0.5, size, angle, pips))
    for x, y, sprite in things:
        sprite.darken(picture, x, y, room.shade)
    for x, y, sprite in sorted(things, key=lambda thing: -room.projection[:, 2] @ thing[:2]):
        sprite.draw(picture, x, y)
    picture = photographed(rng, picture, blur=0.4 + edge / 28)
    return jpeg(rng, picture), np.array(dice, np.float32).reshape(-1, 5)


def _places(rng: Generator, edge: float, count: int) -> list[tuple[int, int]]:
    """Some touch one another."""
    places: list[np.ndarray] = []
    for _ in range(count):
        place = rng.uniform(0.5 * edge, SIDE - 0.5 * edge, 2)
        if places and rng.random() < 0.35:
            angle = rng.uniform(0, 2 * math.pi)
            place = places[-1] + edge * rng.uniform(1.08, 1.5) * np.array([math.cos(angle), math.sin(angle)])
        if all(math.dist(place, other) > 1.07 * edge for other in places):
            places.append(place)
    return [(int(x), int(y)) for x, y in places]


def _other(rng: Generator, edge: float, room: Studio) -> Sprite:
    if rng.random() < 0.15:
        return pieces.crate(rng, edge * rng.uniform(0.5, 1), room)
    if rng.random() < 0.15:
        return pieces.chest(rng, edge * rng.uniform(0.7, 1.1), pieces.chest_dye(rng), room)
    shape = pick(rng, (*pieces.FLAT, *pieces.STANDING, *pieces.ODD * 2, "figure", "figure", "figure"))
    return pieces.piece(rng, shape, edge * rng.uniform(0.6, 1.1), pieces.any_dye(rng), room)


def _ground(rng: Generator, edge: float) -> np.ndarray:
    kind = rng.random()
    if kind < 0.55:
        side = int(SIDE * rng.uniform(0.6, 1.6))
        ground = resized(art.any_art(rng, side, ringed=kind < 0.25), SIDE, SIDE)
    elif kind < 0.68:
        ground = filled(
            SIDE, SIDE, pick(rng, (hsv(0.1, 0.04, rng.uniform(0.6, 1)),) * 2 + (any_colour(rng),))
        )
    else:
        ground = table(rng, SIDE, SIDE)
    makers = (
        art.card,
        _poker_card,
        _poker_card,
        _poker_card,
        art.icon,
        art.icon,
        _spots,
        _spots,
        clutter.cable,
        clutter.paper,
        clutter.hand,
    )
    for _ in range(rng.integers(0, 5)):
        maker = pick(rng, (*makers, clutter.mug, clutter.chip, clutter.phone))
        largest = 2.2 if maker is _poker_card and rng.random() < 0.7 else 5
        picture, mask = maker(rng, int(np.clip(edge * log_uniform(rng, 0.9, largest), 24, 240)))
        matrix = placement(*rng.uniform(0, SIDE, 2), rng.uniform(0, 7)) @ placement(
            *-np.array(mask.shape[::-1]) / 2
        )
        lay(ground, picture, mask, matrix, (*rng.normal(0, 2, 2), 1.5, rng.uniform(0, 0.5)))
    return ground


def _poker_card(rng: Generator, length: int) -> clutter.Cutout:
    """Seen from afar, and above all at a slant, an ace or a low number is much like a die."""
    suit, rank = int(rng.integers(4)), pick(rng, "AAA2345678")
    sign, ink = glyphs.drawn_suit_signs(rng)[suit], (40, 40, 200) if suit in (1, 2) else (25, 25, 25)
    picture, glyph = filled(140, 100, hsv(0.1, rng.uniform(0, 0.12), 0.95)), glyphs.stroked(rng)[rank]
    pip, index = rng.uniform(18, 28) * (rng.uniform(1, 2.2) if rank == "A" else 1), rng.uniform(10, 19)
    for _ in range(2):
        stamp(picture, ink, resized(glyph, 0.6 * index, index), 10, 5 + index / 2)
        stamp(picture, ink, resized(sign, 0.55 * index, 0.65 * index), 10, 7 + 1.35 * index)
        picture = cv2.flip(picture, -1)
    for x, y in PIPS.get(rank, [(0, 0)]):
        stamp(picture, ink, resized(sign[:: -1 if y > 0 else 1], 0.85 * pip, pip), 50 + 21 * x, 70 + 43 * y)
    size = length * rng.uniform(0.62, 1), length
    return resized(picture, *size), resized(rounded_mask(100, 140, 6), *size)


def _spots(rng: Generator, size: int) -> clutter.Cutout:
    """Dots with no die round them: stains, holes, a printed track, polka dots."""
    mask, count = np.zeros((size, size), np.uint8), int(rng.integers(2, 8))
    grid = (np.mgrid[:count, :count].reshape(2, -1).T + 0.5) * size / count
    radius = size / count * rng.uniform(0.12, 0.45)
    for x, y in (grid + rng.normal(0, radius * pick(rng, (0, 0, 1)), grid.shape))[
        rng.random(len(grid)) < rng.uniform(0.2, 1.3)
    ]:
        cv2.circle(mask, (int(x), int(y)), round(radius), 255, -1, cv2.LINE_AA)
    return filled(size, size, pick(rng, ((25, 25, 25), (240, 240, 240), any_colour(rng)))), mask


if __name__ == "__main__":
    store.generate(__doc__, scene)
