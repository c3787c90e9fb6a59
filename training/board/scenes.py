"""Draws squares of boards with things on them, each beside its empty board, into WORK.

python -m training.board.scenes WORK --count 10000
"""

import math
from dataclasses import dataclass, replace

import cv2
import numpy as np
from numpy.random import Generator

from training.board import art, pieces, store
from training.board.solids import Sprite, Studio, studio
from training.board.store import COVER, DIE
from training.common import clutter
from training.common.camera import jpeg, photographed
from training.common.paint import lay, log_uniform, pick, placement, smooth_noise
from training.common.tables import table
from training.dice.cubes import any_make, boxed_make, die
from vision.board import segmentation as kinds
from vision.board.light import matched, whitened

SIDE = 224


@dataclass(frozen=True)
class Thing:
    x: int
    y: int
    """The middle of its foot."""
    sprite: Sprite
    kind: int
    width: float
    chest: bool = False
    on_top: bool = False


def scene(rng: Generator) -> tuple[bytes, bytes, bytes, np.ndarray]:
    """The view, the board's picture, the owners, and a row for each token and crate.

    A row has the thing's middle, foot, width, visible share and kind.
    """
    boxed = rng.random() < 0.6
    picture = art.any_art(rng, SIDE, ringed=rng.random() < (0.85 if boxed else 0.1))
    tilt = 52 * rng.random() ** (0.7 if boxed else 1)
    room = studio(rng, math.radians(tilt), rng.uniform(0, 2 * math.pi))
    things = _boxed_things(rng, room) if boxed else _things(rng, picture, room)
    empty = _empty(rng, picture, room, things)
    picture = _printed(rng, picture)
    owners = np.zeros((SIDE, SIDE), np.uint8)
    edge = np.tensordot(placement(0, 0, rng.uniform(0, 7))[0, :2], np.mgrid[:SIDE, :SIDE] - SIDE / 2, 1)
    edge -= rng.uniform(20, 100)
    if rng.random() < 0.14:
        picture[edge > 0], owners[edge > 0] = table(rng, SIDE, SIDE)[edge > 0], COVER
    if rng.random() < 0.16:
        _cover(rng, picture, owners, art.card(rng, int(log_uniform(rng, 55, 200))), 0.3)
    tokens = _stand(things, picture, owners, room)
    if rng.random() < 0.3:
        maker = pick(rng, (art.arm, art.arm, art.arm, art.arm, art.card, clutter.phone, clutter.mug))
        _cover(rng, picture, owners, maker(rng, int(log_uniform(rng, 90, 330))), pick(rng, (2, 8, 20)))
    tokens[:, 5] = np.bincount(owners.ravel(), minlength=256)[1 : len(tokens) + 1] / tokens[:, 5]
    # A view is shrunk from a larger frame, and so is often cleaner than a camera's own pixels.
    picture, harshness = _glinting(rng, picture), pick(rng, (1, 1, 1, 0.8, 0.6, 0.3))
    taken = store.decoded(jpeg(rng, photographed(rng, picture, blur=1.6)))
    picture = cv2.addWeighted(taken, harshness, picture, 1 - harshness, 0)
    pair = matched(picture, empty, cv2.compare(owners, COVER, cv2.CMP_NE))
    if rng.random() < 0.6 and (owners[edge > 0] == COVER).all():
        # Beyond the picture's edge the reader expects whatever it sees.
        beyond = edge > pick(rng, (0, rng.uniform(0, 20)))
        pair.expected[beyond], owners[beyond] = pair.seen[beyond], 0
    seen, expected = (cv2.imencode(".jpg", image)[1].tobytes() for image in (pair.seen, pair.expected))
    return seen, expected, cv2.imencode(".png", owners)[1].tobytes(), tokens


def _empty(rng: Generator, picture: np.ndarray, room: Studio, things: list[Thing]) -> np.ndarray:
    """The board's drawing, or a photo of it with faults of its own, never quite in register."""
    chests = [thing for thing in things if thing.chest]
    if rng.random() < (0.65 if chests else 0.4):
        picture = picture.copy()
        if chests and rng.random() < 0.6:
            _stand(_as_set_up(rng, chests, room), picture, np.zeros((SIDE, SIDE), np.uint8), room)
        elif rng.random() < 0.25:
            for thing in _things(rng, picture, room)[:3]:
                thing.sprite.draw(picture, thing.x, thing.y)
        picture = photographed(rng, _glinting(rng, picture), blur=1.3)
    slip = log_uniform(rng, 0.1, 1.8)
    y, x = np.mgrid[:SIDE, :SIDE].astype(np.float32)
    x, y = (axis + slip * smooth_noise(rng, SIDE, SIDE, 3, 3) for axis in (x, y))
    return whitened(cv2.remap(picture, x, y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REFLECT))


def _as_set_up(rng: Generator, chests: list[Thing], room: Studio) -> list[Thing]:
    """The chests in a photo that was taken with them on: some still lie there, some moved, and some are gone."""
    same_camera = rng.random() < 0.55
    if not same_camera:
        room = studio(rng, math.radians(rng.uniform(0, 30)), rng.uniform(0, 2 * math.pi))
    colour, width, before = pieces.chest_dye(rng), chests[0].width, []
    for chest in chests:
        if same_camera and rng.random() < 0.6:
            before.append(chest)
        elif rng.random() < 0.7:
            x, y = (
                np.rint(rng.normal((chest.x, chest.y), width * pick(rng, (0.05, 0.5)))).astype(int).tolist()
            )
            before.append(replace(chest, x=x, y=y, sprite=pieces.chest(rng, width, colour, room)))
    for x, y in rng.integers(0, SIDE, (rng.integers(1, 7), 2)).tolist():
        before.append(Thing(x, y, pieces.chest(rng, width, colour, room), kinds.CRATE, width))
    return before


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


class _Floor:
    """Gives out places where things do not overlap. Many touch one another."""

    def __init__(self, rng: Generator, room: Studio) -> None:
        self._rng, self._ground = rng, room.projection[:, :2]
        self._taken: list[tuple[np.ndarray, float]] = []

    def place(self, width: float, huddle: float, among: int = 3) -> tuple[int, int] | None:
        """With the chance `huddle`, it is beside one of the last `among` things."""
        rng = self._rng
        for _ in range(3):
            place = np.linalg.solve(self._ground, rng.uniform(5, SIDE - 5, 2))
            if self._taken and rng.random() < huddle:
                (beside, other), angle = pick(rng, self._taken[-among:]), rng.uniform(0, 7)
                way = np.array([np.cos(angle), np.sin(angle)])
                place = beside + (width + other) * rng.uniform(0.5, 0.65) * way
            x, y = np.rint(self._ground @ place).astype(int).tolist()
            free = all(math.dist(place, there) > 0.49 * (width + other) for there, other in self._taken)
            if free and 0 <= x < SIDE and 0 <= y < SIDE:
                self._taken.append((place, width))
                return x, y
        return None


def _die(rng: Generator, spot: tuple[int, int], edge: float, room: Studio, boxed: bool = False) -> Thing:
    make = boxed_make(rng) if boxed else any_make(rng)
    return Thing(
        *spot, die(rng, make, int(rng.integers(1, 7)), edge, rng.uniform(0, 7), room), kinds.DIE, edge
    )


def _boxed_things(rng: Generator, room: Studio) -> list[Thing]:
    """Tall figures, groups of chests, and perhaps a round-cornered die."""
    usual = log_uniform(rng, 14, 54) if rng.random() < 0.5 else rng.uniform(17, 32)
    floor, things, crowd = _Floor(rng, room), list[Thing](), min(1, 28 / usual)
    shape = pick(rng, ("figure",) * 8 + pieces.STANDING[:2] + pieces.FLAT[:1])
    for _ in range(round(rng.uniform(1.5, 7) * crowd)):
        if spot := floor.place(usual * 1.1, 0.4):
            own = pieces.dye(rng, pick(rng, (*pieces.FIGURE_DYES, "black")), pieces.FIGURE_DYES)
            colour = own if rng.random() < 0.8 else pieces.any_dye(rng)
            things.append(Thing(*spot, pieces.piece(rng, shape, usual, colour, room), kinds.TOKEN, usual))
    if rng.random() < 0.5 and (spot := floor.place(1.2 * usual, 0.3)):
        things.append(_die(rng, spot, usual * rng.uniform(0.85, 1.2), room, boxed=rng.random() < 0.7))
    colour, width = pieces.chest_dye(rng), max(12, usual * rng.uniform(0.72, 1.05))
    for _ in range(round(rng.uniform(1, 5.5) * crowd)):
        spots = [
            floor.place(width, 1 if number else 0.2, number or 9) for number in range(rng.integers(1, 4))
        ]
        group = [
            Thing(*spot, pieces.chest(rng, width, colour, room), kinds.CRATE, width, chest=True)
            for spot in spots
            if spot
        ]
        if group and rng.random() < 0.25:
            middle = np.mean([(chest.x, chest.y) for chest in group[:2]], 0) + rng.normal(0, 0.15 * width, 2)
            x, y = np.rint(middle).astype(int).tolist()
            top = Thing(
                x, y, pieces.chest(rng, width, colour, room, heaped=True), kinds.HEAP, width, True, True
            )
            group = [top, *(replace(chest, kind=kinds.HEAP) for chest in group[:2]), *group[2:]]
        things += group
    return things


def _things(rng: Generator, picture: np.ndarray, room: Studio) -> list[Thing]:
    """Pieces of many makes. Some have the colour of what they stand on."""
    usual = log_uniform(rng, 13, 56) if rng.random() < 0.35 else rng.uniform(19, 36)
    shapes = pieces.FLAT + pieces.STANDING * 2 + pieces.ODD
    shape = pick(rng, shapes if usual < 38 or rng.random() < 0.3 else pieces.FLAT + pieces.ODD)
    paper = np.median(picture[::8, ::8], (0, 1))
    plain = np.median(np.abs(picture[::8, ::8] - paper)) < 3
    slips = plain and usual > 24 and rng.random() < 0.6
    things: list[Thing] = []
    floor, huddle, colour = _Floor(rng, room), rng.uniform(0.1, 0.9), pieces.any_dye(rng)
    for _ in range(rng.integers(3, 13)):
        width, kind = usual * rng.uniform(0.92, 1.08), rng.random()
        if kind < 0.28:
            width = log_uniform(rng, 13, 32)
        if not (spot := floor.place(width, huddle)):
            continue
        if kind < 0.08:
            things.append(_die(rng, spot, width + 4, room))
        elif kind < 0.28:
            things.append(Thing(*spot, pieces.crate(rng, width, room), kinds.CRATE, width))
        elif slips and kind < 0.7:
            ink = tuple(np.minimum(paper * rng.uniform(0.96, 1.08), 255))
            things.append(Thing(*spot, pieces.slip(rng, width, ink, room), kinds.TOKEN, width))
        else:
            colour = pick(rng, (colour, pieces.dye(rng, "orange"), *[pieces.any_dye(rng)] * 7))
            beneath = tuple(np.clip(picture[spot[::-1]] * rng.uniform(0.75, 1.05, 3), 0, 255))
            form = shape if rng.random() < 0.75 or usual > 38 else pick(rng, shapes)
            sprite = pieces.piece(rng, form, width, beneath if kind > 0.9 else colour, room)
            things.append(Thing(*spot, sprite, kinds.TOKEN, width))
    return things


def _stand(things: list[Thing], picture: np.ndarray, owners: np.ndarray, room: Studio) -> np.ndarray:
    """Draws them, far ones first. The rows are the scene's, with each thing's whole area for its visible share."""
    rows = []
    for thing in things:
        thing.sprite.darken(picture, thing.x, thing.y, room.shade)
    for thing in sorted(
        things, key=lambda thing: (thing.on_top, -room.projection[:, 2] @ (thing.x, thing.y))
    ):
        x, y, sprite = thing.x, thing.y, thing.sprite
        sprite.draw(picture, x, y)
        if thing.kind != kinds.DIE:
            body, half = cv2.moments((sprite.mask > 127).astype(np.uint8)), len(sprite.mask) // 2
            middle = np.array([body["m10"], body["m01"]]) / body["m00"] + (x - half, y - half)
            rows.append((*middle, x - 0.5, y - 0.5, thing.width, body["m00"], thing.kind))
        there, here = sprite.overlap(owners, x, y)
        owners[there][sprite.mask[here] > 127] = DIE if thing.kind == kinds.DIE else len(rows)
    return np.array(rows, np.float32).reshape(-1, 7)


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
