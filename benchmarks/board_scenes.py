"""Renders a board on a table under a camera, with tokens, crates, a die, cards and hands."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace

import cv2
import numpy as np
from numpy.random import Generator

from training.board import art, pieces
from training.board.solids import Sprite, Studio, studio
from training.board.store import decoded
from training.common.camera import jpeg, photographed
from training.common.paint import lay, pick, placement, projected, resized, smooth_noise
from training.common.tables import table
from training.dice.cubes import any_make, die

SIZE = 1920, 1080
ON_TOP, THING, _COVER = 253, 254, 255


@dataclass(frozen=True)
class Board:
    picture: np.ndarray
    cells: Mapping[str, tuple[float, float]]
    pitch: float
    shops: np.ndarray
    """Places off the track, where crates lie."""


@dataclass(frozen=True)
class Token:
    name: str
    cell: str
    foot: tuple[float, float]
    width: float
    visible: float
    """The share of it that the camera sees."""
    covered: float
    """The share of it that is under a hand."""


@dataclass(frozen=True)
class Scene:
    frame: np.ndarray
    tokens: list[Token]
    pips: int


def with_shops(picture: np.ndarray, cells: Mapping[str, tuple[float, float]]) -> Board:
    """Takes every gap in the grid of cells for a shop."""
    centres = np.array(list(cells.values()), float)
    pitch = float(np.median(np.sort(np.linalg.norm(centres[:, None] - centres, axis=2))[:, 1]))
    grid = np.array([(x, y) for x in np.unique(centres[:, 0]) for y in np.unique(centres[:, 1])])
    gaps = np.linalg.norm(grid[:, None] - centres, axis=2).min(1) > 0.9 * pitch
    return Board(picture, cells, pitch, grid[gaps])


def from_photo(photo: np.ndarray) -> Board:
    """A photo as the art of a board, with a track of streets laid over it."""
    picture = resized(photo, 1400, 1400 * photo.shape[0] / photo.shape[1])
    pitch = math.sqrt(picture.shape[0] * picture.shape[1]) / 9.6
    columns, rows = (int(side / pitch - 0.4) for side in picture.shape[1::-1])
    cells = {
        f"{column}_{row}": ((column + 0.7) * pitch, (row + 0.7) * pitch)
        for column in range(columns)
        for row in range(rows)
        if row % 2 == 0 or column % 3 == 0
    }
    return with_shops(picture, cells)


def in_a_room(rng: Generator, frame: np.ndarray) -> np.ndarray:
    """Uneven light, a player's shadow in half of the scenes, a warm or cold cast, soft focus and noise."""
    rows, columns = SIZE[1] // 8, SIZE[0] // 8
    light = rng.uniform(0.5, 1.1) * np.exp(0.12 * smooth_noise(rng, rows, columns, 3, 4))
    if rng.random() < 0.5:
        light *= 1 - rng.uniform(0.2, 0.5) * np.clip(
            smooth_noise(rng, rows, columns, 4, 6) * rng.uniform(3, 20) - 1, 0, 1
        )
    warmth = rng.uniform(-0.1, 0.25)
    gains = np.clip(150 * light[..., None] * np.exp([-warmth, rng.normal(0, 0.03), 0.6 * warmth]), 0, 255)
    frame = cv2.multiply(frame, cv2.resize(gains.astype(np.uint8), SIZE), scale=1 / 150)
    frame = cv2.GaussianBlur(frame, (7, 7), rng.uniform(0.4, 1.5))
    noise = rng.normal(0, rng.uniform(1, 7), (SIZE[1] // 4, SIZE[0] // 4, 3)).round().astype(np.int16)
    return cv2.add(frame, np.tile(noise, (4, 4, 1)), dtype=cv2.CV_8U)


class Setting:
    """One table, one camera and one box of pieces. The board stays where it is until `bump`."""

    def __init__(
        self, rng: Generator, board: Board, harsh: bool = False, tilts: tuple[float, float] = (0, 35)
    ) -> None:
        """`harsh` adds glare, haze, camera shake, deep dusk and lamps so low that pawns are lit from behind."""
        self._rng, self._board, self._harsh = rng, board, harsh
        self._table = resized(table(rng, SIZE[1] // 2, SIZE[0] // 2), *SIZE)
        self._shape, self._make = pick(rng, pieces.FLAT + pieces.STANDING), any_make(rng)
        self._width = board.pitch * rng.uniform(0.34, 0.5)
        names = rng.permutation(list(pieces.DYES))[: rng.integers(6, 8)].tolist()
        self.dyes = {name: pieces.dye(rng, name) for name in names}
        saturation, black = rng.uniform(0.8, 1), rng.uniform(0, 20)
        inks = np.c_[(saturation * np.eye(3) + (1 - saturation) / 3) * (0.95 - black / 255), [black] * 3]
        self._print = cv2.GaussianBlur(cv2.transform(board.picture, inks), (0, 0), len(board.picture) / 1800)
        self._aim(tilts)

    def bump(self) -> None:
        """Slides the board by up to half a cell, and turns it by a few degrees."""
        middle, slide = (
            np.array(self._print.shape[1::-1]) / 2,
            self._rng.uniform(-0.35, 0.35, 2) * self._board.pitch,
        )
        move = placement(*middle + slide, self._rng.uniform(-0.04, 0.04)) @ placement(*-middle)
        self._eye = np.r_[projected(np.linalg.inv(move), self._eye[:2]), self._eye[2]]
        self._lay(self.homography @ move)

    def scene(self, crowded: bool = True, hands: bool = True) -> Scene:
        """Every call has a new light, and the pieces in new places."""
        rng, pitch = self._rng, self._board.pitch
        frame, owners = self._ground.copy(), np.zeros(SIZE[::-1], np.uint8)
        light = self._light(rng)
        if hands and rng.random() < 0.2:
            self._cover(frame, owners, art.card, 2.3 * pitch, 0.01 * pitch)
        stands = self._stands(crowded, owners)
        taken, pips = [place for _, place in stands], int(rng.integers(1, 7))
        things = []
        for number, (name, place) in enumerate(zip(self.dyes, taken, strict=True), 1):
            room, scale = self._seen_from(place, light)
            things.append(
                (place, pieces.piece(rng, self._shape, self._width * scale, self.dyes[name], room), number)
            )
        for shop in rng.permutation(self._board.shops)[: rng.integers(4, 16)]:
            taken.append(shop + rng.uniform(-0.2, 0.2, 2) * pitch)
            room, scale = self._seen_from(taken[-1], light)
            things.append((taken[-1], pieces.crate(rng, 0.27 * pitch * scale, room), THING))
        spots = rng.uniform(0.03, 0.97, (50, 2)) * self._print.shape[1::-1]
        spot = next(spot for spot in spots if all(math.dist(spot, other) > 0.7 * pitch for other in taken))
        room, scale = self._seen_from(spot, light)
        things.append(
            (spot, die(rng, self._make, pips, 0.43 * pitch * scale, rng.uniform(0, 7), room), THING)
        )
        areas = self._stand(frame, owners, things, light)
        before = np.bincount(owners[owners > 0], minlength=256)
        if hands and rng.random() < 0.25:
            self._cover(frame, owners, art.arm, 4.8 * pitch, 0.2 * pitch)
        after = np.bincount(owners[owners > 0], minlength=256)
        tokens = []
        for number, (name, (cell, place)) in enumerate(zip(self.dyes, stands, strict=True), 1):
            x, y = projected(self.homography, place)
            width, lost = self._width * self._seen_from(place, light)[1], before[number] - after[number]
            tokens.append(
                Token(name, cell, (x, y), width, after[number] / areas[number], lost / areas[number])
            )
        frame = photographed(rng, frame, blur=1.5) if self._harsh else in_a_room(rng, frame)
        return Scene(decoded(jpeg(rng, frame)), tokens, pips)

    def _light(self, rng: Generator) -> Studio:
        light = studio(rng, 0, 0)
        while not self._harsh and (light.lamp[2] < 0.6 or light.ambient < 0.4):
            light = studio(rng, 0, 0)
        return light

    def _aim(self, tilts: tuple[float, float]) -> None:
        """A pinhole camera at any tilt and roll, zoomed so that the whole board is in the frame."""
        rng, (height, width) = self._rng, self._print.shape[:2]
        tilt, distance = math.radians(rng.uniform(*tilts)), max(width, height) * rng.uniform(1.2, 2)
        side = placement(0, 0, rng.uniform(0, 2 * math.pi)) @ placement(-width / 2, -height / 2)
        lean = np.array([[1, 0, 0], [0, math.cos(tilt), 0], [0, -math.sin(tilt) / distance, 1]])
        matrix = placement(0, 0, rng.uniform(0, 2 * math.pi)) @ lean @ side
        outline = projected(matrix, [(0, 0), (width, 0), (width, height), (0, height)])
        zoom = (SIZE / np.ptp(outline, axis=0)).min() * rng.uniform(0.8, 0.93)
        middle = (outline.min(0) + outline.max(0)) / 2
        self._eye = np.r_[
            projected(np.linalg.inv(side), (0, distance * math.sin(tilt))), distance * math.cos(tilt)
        ]
        self._lay(placement(*np.array(SIZE) / 2, 0, zoom) @ placement(*-middle) @ matrix)

    def _lay(self, homography: np.ndarray) -> None:
        self.homography, self._ground = homography, self._table.copy()
        lay(
            self._ground, self._print, np.full(self._print.shape[:2], 255, np.uint8), homography, (0, 0, 0, 0)
        )

    def _seen_from(self, place: np.ndarray, light: Studio) -> tuple[Studio, float]:
        """How the camera sees that spot of the board, and the pixels of the frame for each of the picture's."""
        towards = self._eye[:2] - place
        bearing = math.atan2(towards[1], towards[0]) - math.pi / 2
        across = np.array([math.cos(bearing), math.sin(bearing)])
        step = projected(self.homography, place + across) - projected(self.homography, place)
        tilt, lamp = math.atan2(np.hypot(*towards), self._eye[2]), placement(0, 0, -bearing) @ light.lamp
        room = replace(light, tilt=tilt, roll=math.atan2(step[1], step[0]), lamp=lamp)
        return room, float(np.hypot(*step))

    def _stands(self, crowded: bool, owners: np.ndarray) -> list[tuple[str, np.ndarray]]:
        """A cell and a place for each token. In a crowded scene about one in three joins another."""
        rng, stands = self._rng, []
        while len(stands) < len(self.dyes):
            joining = crowded and stands and rng.random() < 0.55
            cell = pick(rng, stands)[0] if joining else pick(rng, list(self._board.cells))
            for offset in rng.uniform(-0.3, 0.3, (6, 2)) * self._board.pitch:
                place = self._board.cells[cell] + offset
                x, y = projected(self.homography, place).astype(int)
                room = self._width if crowded else self._board.pitch
                if not owners[y, x] and all(math.dist(place, other) > room for _, other in stands):
                    stands.append((cell, place))
                    break
        return stands

    def _stand(
        self,
        frame: np.ndarray,
        owners: np.ndarray,
        things: list[tuple[np.ndarray, Sprite, int]],
        light: Studio,
    ) -> dict[int, int]:
        things = sorted(things, key=lambda thing: (thing[2] == ON_TOP, -math.dist(thing[0], self._eye[:2])))
        feet = [
            np.rint(projected(self.homography, place) + 0.5).astype(int).tolist() for place, _, _ in things
        ]
        for (x, y), (_, sprite, _) in zip(feet, things, strict=True):
            sprite.darken(frame, x, y, light.shade)
        for (x, y), (_, sprite, number) in zip(feet, things, strict=True):
            sprite.draw(frame, x, y)
            there, here = sprite.overlap(owners, x, y)
            owners[there][sprite.mask[here] > 127] = number
        return {number: int((sprite.mask > 127).sum()) for _, sprite, number in things}

    def _cover(self, frame: np.ndarray, owners: np.ndarray, maker, length: float, height: float) -> None:
        rng, pixels = self._rng, 200
        picture, mask = maker(rng, pixels)
        place = rng.uniform(0.05, 0.95, 2) * self._print.shape[1::-1]
        matrix = placement(*place, rng.uniform(0, 7), length / pixels) @ placement(
            -picture.shape[1] / 2, -pixels / 2
        )
        lift = height * SIZE[1] / len(self._print) / 1.3
        shadow = (*rng.normal(0, lift, 2), 0.7 + lift / 4, rng.uniform(0.15, 0.5))
        if laid := lay(frame, picture, mask, self.homography @ matrix, shadow):
            owners[laid[0]][laid[1] > 127] = _COVER
