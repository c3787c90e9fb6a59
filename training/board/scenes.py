"""Draws squares of boards with things on them, each beside its empty board, into WORK.

python -m training.board.scenes WORK --count 10000
"""

import math

import cv2
import numpy as np
from numpy.random import Generator

from training.board import art, pieces, store
from training.board.solids import Sprite, Studio, studio
from training.board.store import COVER, SMALL
from training.common import clutter
from training.common.camera import jpeg, photographed
from training.common.paint import lay, log_uniform, pick, placement, smooth_noise
from training.common.tables import table
from training.dice.cubes import any_make, die
from vision.board.light import matched, whitened

SIDE = 224

Thing = tuple[int, int, Sprite, float]
"""A foot's x and y, the sprite, and the width of a token, or else 0."""


def scene(rng: Generator) -> tuple[bytes, bytes, bytes, np.ndarray]:
    """The view, the empty board, the owners, and for each token its middle, foot, width and visible share."""
    picture = art.any_art(rng, SIDE)
    room = studio(rng, math.radians(52 * rng.random()), rng.uniform(0, 2 * math.pi))
    empty = _empty(rng, picture, room)
    picture = _printed(rng, picture)
    owners = np.zeros((SIDE, SIDE), np.uint8)
    edge = np.tensordot(placement(0, 0, rng.uniform(0, 7))[0, :2], np.mgrid[:SIDE, :SIDE] - SIDE / 2, 1)
    edge -= rng.uniform(20, 100)
    if rng.random() < 0.14:
        picture[edge > 0], owners[edge > 0] = table(rng, SIDE, SIDE)[edge > 0], COVER
    if rng.random() < 0.16:
        _cover(rng, picture, owners, art.card(rng, int(log_uniform(rng, 55, 200))), 0.3)
    tokens = _stand(_things(rng, picture, room), picture, owners, room)
    if rng.random() < 0.3:
        maker = pick(rng, (art.arm, art.arm, art.arm, art.arm, art.card, clutter.phone, clutter.mug))
        _cover(rng, picture, owners, maker(rng, int(log_uniform(rng, 90, 330))), pick(rng, (2, 8, 20)))
    tokens[:, 5] = np.bincount(owners.ravel(), minlength=256)[1 : len(tokens) + 1] / tokens[:, 5]
    # A view is shrunk from a larger frame, and so is often cleaner than a camera's own pixels.
    picture, harshness = _glinting(rng, picture), pick(rng, (1, 1, 1, 0.8, 0.6, 0.3))
    taken = store.decoded(jpeg(rng, photographed(rng, picture, blur=1.2)))
    picture = cv2.addWeighted(taken, harshness, picture, 1 - harshness, 0)
    pair = matched(picture, empty, cv2.compare(owners, COVER, cv2.CMP_NE))
    if rng.random() < 0.6 and (owners[edge > 0] == COVER).all():
        # Beyond the picture's edge the reader expects whatever it sees.
        beyond = edge > pick(rng, (0, rng.uniform(0, 20)))
        pair.expected[beyond], owners[beyond] = pair.seen[beyond], 0
    seen, expected = (cv2.imencode(".jpg", image)[1].tobytes() for image in (pair.seen, pair.expected))
    return seen, expected, cv2.imencode(".png", owners)[1].tobytes(), tokens


def _empty(rng: Generator, picture: np.ndarray, room: Studio) -> np.ndarray:
    """The board's drawing, or a photo of it with faults of its own, never quite in register."""
    if rng.random() < 0.4:
        picture = picture.copy()
        if rng.random() < 0.15:
            for x, y, sprite, _ in _things(rng, picture, room)[:2]:
                sprite.draw(picture, x, y)
        picture = photographed(rng, _glinting(rng, picture), blur=1.3)
    slip = log_uniform(rng, 0.1, 1.8)
    y, x = np.mgrid[:SIDE, :SIDE].astype(np.float32)
    x, y = (axis + slip * smooth_noise(rng, SIDE, SIDE, 3, 3) for axis in (x, y))
    return whitened(cv2.remap(picture, x, y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REFLECT))


def _printed(rng: Generator, picture: np.ndarray) -> np.ndarray:
    """A printer's colours are duller than a drawing's, and its black is grey."""
    saturation, black = rng.uniform(0.7, 1.1), 35 * rng.random() ** 2
    mixing = saturation * np.eye(3) + (1 - saturation) / 3 + rng.normal(0, 0.02, (3, 3))
    return cv2.transform(picture, np.c_[mixing * (rng.uniform(0.85, 1) - black / 255), [black] * 3])


def _glinting(rng: Generator, picture: np.ndarray) -> np.ndarray:
    """Now and then a fold, a speck, or the grainy reflection of a lamp."""
    picture = picture.copy()
    if rng.random() < 0.06:
        ends = rng.integers(0, SIDE, 2).tolist()
        cv2.line(picture, (ends[0], 0), (ends[1], SIDE), [pick(rng, (40, 220))] * 3, int(rng.integers(1, 3)))
    if rng.random() < 0.1:
        cv2.circle(
            picture,
            rng.integers(0, SIDE, 2).tolist(),
            int(rng.integers(1, 3)),
            [pick(rng, (40, 230))] * 3,
            -1,
        )
    if rng.random() < 0.12:
        across, down = (
            np.exp(-(((np.arange(SIDE) - rng.uniform(0, SIDE)) / rng.uniform(20, 90)) ** 2)) for _ in "xy"
        )
        glare = (
            np.outer(down, across) * rng.uniform(60, 260) * (1 + 0.2 * smooth_noise(rng, SIDE, SIDE, 80, 50))
        )
        picture = cv2.add(picture, cv2.cvtColor(np.clip(glare, 0, 255).astype(np.uint8), cv2.COLOR_GRAY2BGR))
    return picture


def _things(rng: Generator, picture: np.ndarray, room: Studio) -> list[Thing]:
    """Many touch one another, and some have the colour of what they stand on."""
    usual = log_uniform(rng, 13, 56) if rng.random() < 0.35 else rng.uniform(19, 36)
    shapes = pieces.FLAT + pieces.STANDING * 2 + pieces.ODD
    shape = pick(rng, shapes if usual < 38 else pieces.FLAT + pieces.ODD)
    paper = np.median(picture[::8, ::8], (0, 1))
    plain = np.median(np.abs(picture[::8, ::8] - paper)) < 3
    slips = plain and usual > 24 and rng.random() < 0.6
    things: list[Thing] = []
    taken: list[tuple[np.ndarray, float]] = []
    ground, huddle, colour = room.projection[:, :2], rng.uniform(0.1, 0.9), pieces.any_dye(rng)
    for _ in range(rng.integers(3, 16)):
        width, kind = usual * rng.uniform(0.92, 1.08), rng.random()
        if kind < 0.25:
            width = log_uniform(rng, 13, 32)
        place = np.linalg.solve(ground, rng.uniform(5, SIDE - 5, 2))
        if taken and rng.random() < huddle:
            (beside, other), angle = pick(rng, taken[-3:]), rng.uniform(0, 7)
            place = beside + (width + other) * rng.uniform(0.5, 0.65) * np.array(
                [np.cos(angle), np.sin(angle)]
            )
        x, y = np.rint(ground @ place).astype(int).tolist()
        if not (0 <= x < SIDE and 0 <= y < SIDE) or any(
            math.dist(place, p) < 0.49 * (width + w) for p, w in taken
        ):
            continue
        taken.append((place, width))
        if kind < 0.1:
            things.append(
                (
                    x,
                    y,
                    die(rng, any_make(rng), int(rng.integers(1, 7)), width + 4, rng.uniform(0, 7), room),
                    0,
                )
            )
        elif kind < 0.25:
            things.append((x, y, pieces.crate(rng, width, room), 0))
        elif slips and kind < 0.7:
            ink = tuple(np.minimum(paper * rng.uniform(0.96, 1.08), 255))
            things.append((x, y, pieces.slip(rng, width, ink, room), width))
        else:
            colour = colour if rng.random() < 0.15 else pieces.any_dye(rng)
            ink = tuple(np.clip(picture[y, x] * rng.uniform(0.75, 1.05, 3), 0, 255)) if kind > 0.9 else colour
            form = shape if rng.random() < 0.75 or usual > 38 else pick(rng, shapes)
            things.append((x, y, pieces.piece(rng, form, width, ink, room), width))
    return things


def _stand(things: list[Thing], picture: np.ndarray, owners: np.ndarray, room: Studio) -> np.ndarray:
    """Draws them, far ones first. The last column of each token is its whole area."""
    tokens = []
    for x, y, sprite, _ in things:
        sprite.darken(picture, x, y, room.shade)
    for x, y, sprite, width in sorted(things, key=lambda thing: -room.projection[:, 2] @ thing[:2]):
        sprite.draw(picture, x, y)
        if width:
            body, half = cv2.moments((sprite.mask > 127).astype(np.uint8)), len(sprite.mask) // 2
            middle = np.array([body["m10"], body["m01"]]) / body["m00"] + (x - half, y - half)
            tokens.append((*middle, x - 0.5, y - 0.5, width, body["m00"]))
        there, here = sprite.overlap(owners, x, y)
        owners[there][sprite.mask[here] > 127] = len(tokens) if width else SMALL
    return np.array(tokens, np.float32).reshape(-1, 6)


def _cover(
    rng: Generator, picture: np.ndarray, owners: np.ndarray, cutout: clutter.Cutout, height: float
) -> None:
    width = cutout[1].shape[1]
    matrix = placement(*rng.uniform(0, SIDE, 2), rng.uniform(0, 7)) @ placement(-width / 2, -width / 2)
    shadow = (*rng.normal(0, height, 2), 0.6 + height * rng.uniform(0.1, 0.4), rng.uniform(0.1, 0.6))
    if laid := lay(picture, *cutout, matrix, shadow):
        owners[laid[0]][laid[1] > 127] = COVER


if __name__ == "__main__":
    store.generate(__doc__, scene)
