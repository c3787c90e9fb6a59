"""Lays cards on a table, and keeps track of which card owns each pixel."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from training.board import art, pieces
from training.board.solids import studio
from training.common import clutter, tables
from training.common.paint import filled, lay, log_uniform, pick, placement, projected, resized
from training.dice.cubes import any_make, die
from training.taught import paint
from training.taught.material import Material


@dataclass
class Scene:
    picture: np.ndarray
    quads: np.ndarray
    """Each card's corners in the picture, the lowest card first."""
    owners: np.ndarray
    """Per pixel, 1 plus the index of the card that shows there, or else 0."""


def busy_table(rng: np.random.Generator, material: Material, side: int, card_length: float) -> np.ndarray:
    chance = rng.random()
    if chance < 0.07:
        top = paint.illustration(rng, material, side, side, paint.colour(rng, (0, 255)))
    elif chance < 0.2:
        shade = pick(rng, [(225, 230, 235), (190, 200, 205), (30, 30, 30), paint.colour(rng)])
        top = paint.wash(rng, side, side, shade, rng.uniform(0, 8))
    elif chance < 0.55:
        small = int(side / log_uniform(rng, 1.3, 4))
        manner = pick(rng, [cv2.INTER_LINEAR, cv2.INTER_CUBIC, cv2.INTER_NEAREST])
        top = cv2.resize(tables.table(rng, small, small), (side, side), interpolation=manner)
    elif chance < 0.65:
        top = resized(art.any_art(rng, int(side * rng.uniform(0.35, 1.4))), side, side)
    else:
        top = tables.table(rng, side, side)
    if rng.random() < 0.12:
        _stand_solids(rng, top)
    for _ in range(pick(rng, [0, 0, 0, 1, 2, 4])):
        if rng.random() < 0.25:
            paint.fit(top, material.clip(rng), *rng.uniform(0, side, 2), rng.uniform(30, 160))
        elif rng.random() < 0.15:
            size = int(log_uniform(rng, 20, 130))
            for _ in range(rng.integers(1, 5)):
                _drop(rng, top, *clutter.die(rng, size))
        else:
            _drop(rng, top, *clutter.thing(rng, card_length))
    return top


def deal(rng: np.random.Generator, table: np.ndarray, cards: list[np.ndarray], quads: np.ndarray) -> Scene:
    """Paints B, G, R, alpha cards onto the table, with edges from plain to all but invisible."""
    owners = np.zeros(table.shape[:2], np.uint8)
    darkness = 0 if rng.random() < 0.08 else log_uniform(rng, 0.08, 0.8)
    offset, rim = (
        rng.normal(0, 0.006, 2),
        pick(rng, [0, 0, 0, 0, rng.uniform(-0.45, 0.3), rng.uniform(-0.9, 0.3)]),
    )
    for number, (card, quad) in enumerate(zip(cards, quads, strict=True), 1):
        length = np.linalg.norm(quad[3] - quad[0])
        card = resized(card, length * card.shape[1] / len(card) * 1.15, length * 1.15)
        height, width = card.shape[:2]
        face = cv2.convertScaleAbs(card[..., :3], alpha=rng.uniform(0.975, 1.01))
        if rim:
            edge = cv2.addWeighted(
                face, 1 - abs(rim), filled(height, width, (255 * (rim > 0),) * 3), abs(rim), 0
            )
            edge[1:-1, 1:-1] = face[1:-1, 1:-1]
            face = edge
        box = np.float32([(0, 0), (width, 0), (width, height), (0, height)]) - 0.5
        lift = log_uniform(rng, 0.4, 1.6)
        shadow = (*offset * length * lift, 0.35 + length * 0.005 * lift, min(0.9, darkness * lift))
        matrix = cv2.getPerspectiveTransform(box, np.float32(quad))
        if laid := lay(table, face, np.ascontiguousarray(card[..., 3]), matrix, shadow):
            owners[laid[0]][laid[1] > 127] = number
    return Scene(table, quads, owners)


def cover(rng: np.random.Generator, scene: Scene, card_length: float) -> None:
    """Puts a hand, a die or a chip on top."""
    maker, size = pick(
        rng, [(clutter.hand, 1.8), (clutter.hand, 1.8), (clutter.die, 0.2), (clutter.chip, 0.3)]
    )
    if laid := _drop(rng, scene.picture, *maker(rng, max(12, int(card_length * size)))):
        scene.owners[laid[0]][laid[1] > 127] = 0


def placed(layout: list[np.ndarray], view: np.ndarray, length: float, angle: float, shift) -> np.ndarray:
    """A layout's quads in the picture, given the camera's view of the table."""
    return projected(view @ placement(*shift, angle, length), np.array(layout))


def _stand_solids(rng: np.random.Generator, table: np.ndarray) -> None:
    """Dice or pieces of any size, since a die that is seen close has a card's corners and print."""
    room = studio(rng, math.radians(45 * rng.random()), rng.uniform(0, 7))
    size, make, are_dice = log_uniform(rng, 18, 110), any_make(rng), rng.random() < 0.7
    for _ in range(rng.integers(1, 6 if size < 60 else 3)):
        if are_dice:
            sprite = die(rng, make, int(rng.integers(1, 7)), size, rng.uniform(0, 7), room)
        else:
            sprite = pieces.piece(
                rng, pick(rng, pieces.FLAT + pieces.STANDING), size, pieces.any_dye(rng), room
            )
        x, y = rng.integers(20, len(table) - 20, 2).tolist()
        sprite.darken(table, x, y, room.shade)
        sprite.draw(table, x, y)


def _drop(rng: np.random.Generator, table: np.ndarray, picture: np.ndarray, mask: np.ndarray):
    spot = placement(*rng.uniform(0, table.shape[1::-1]), rng.uniform(0, 2 * np.pi))
    matrix = spot @ placement(-mask.shape[1] / 2, -mask.shape[0] / 2)
    return lay(table, picture, mask, matrix, (*rng.normal(0, 2, 2), rng.uniform(1, 3), rng.uniform(0, 0.5)))
