"""Renders a race with the boxed game's kind of board and pieces, in art of our own, turn by turn."""

import math
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from benchmarks.board_scenes import ON_TOP, SIZE, THING, Board, Scene, Setting, Token, in_a_room
from training.board import art, pieces
from training.board.ringed import RingedBoard, Shop, ringed_board
from training.board.store import decoded
from training.common.camera import jpeg, photographed
from training.common.paint import pick, projected
from training.dice.cubes import boxed_make, die
from vision.board import ShopStock

PITCH = 130
_FIRST_CRATE = 10
"""In the map of owners, tokens are numbered from 1 and crates from this."""


@dataclass(frozen=True)
class Crate:
    shop: str
    place: np.ndarray
    seed: int
    """Decides which way up it lies."""
    heaped: bool = False


@dataclass(frozen=True)
class RaceScene(Scene):
    counts: dict[str, int]
    obscured: set[str]
    """Shops with a heap, or where a figure, the die or a hand is over a place where a crate lay at first."""


class BoxedTable(Setting):
    """Six figures, a red die, and orange chests on the shops. Pieces stay where they are until they are moved."""

    def __init__(
        self,
        rng: Generator,
        tilts: tuple[float, float] = (0, 45),
        harsh: bool = False,
        pictures: bool = False,
    ) -> None:
        """`pictures` adds emoji to the board's art, and needs their font."""
        self.art: RingedBoard = ringed_board(rng, PITCH, art.icon if pictures else None)
        super().__init__(rng, Board(self.art.picture, self.art.cells, PITCH, np.zeros((0, 2))), harsh, tilts)
        self._width, self._make = self.art.radius * rng.uniform(0.9, 1.1), boxed_make(rng)
        self._chest, self._orange = self._width * rng.uniform(0.78, 0.95), pieces.chest_dye(rng)
        self.dyes = {name: pieces.dye(rng, name, pieces.FIGURE_DYES) for name in pieces.FIGURE_DYES}
        self._mould = self._seed()
        self._shops = {f"shop{n}": shop for n, shop in enumerate(self.art.shops) if shop.entrances}
        self.crates = [crate for name, shop in self._shops.items() for crate in self._stocked(name, shop)]
        self._set_up = list(self.crates)
        self.scatter(crowded=False)
        self.relight()

    @property
    def stocks(self) -> dict[str, ShopStock]:
        return {name: ShopStock(shop.entrances, self._count(name)) for name, shop in self._shops.items()}

    def photo(self, crates_on: bool) -> tuple[np.ndarray, dict[str, tuple[float, float]]]:
        """The board as its owner would photograph it, from nearly above, and its cells on that photo."""
        camera = self.homography, self._eye
        self._aim((0, 12))
        frame, light = self._ground.copy(), self._light(self._rng)
        self._stand(frame, np.zeros(SIZE[::-1], np.uint8), self._chests(light) if crates_on else [], light)
        height, width = self.art.picture.shape[:2]
        outline = projected(self.homography, [(0, 0), (width, 0), (width, height), (0, height)])
        left, top, across, down = cv2.boundingRect(outline.astype(np.float32))
        cells = {
            name: tuple(projected(self.homography, at) - (left, top)) for name, at in self.art.cells.items()
        }
        self._eye = camera[1]
        self._lay(camera[0])
        return in_a_room(self._rng, frame)[top : top + down, left : left + across], cells

    def relight(self) -> None:
        self._lighting = self._seed()

    def scatter(self, crowded: bool = True) -> None:
        """Every figure goes to a new cell. If `crowded`, about one in four joins another."""
        self.figures: dict[str, tuple[str, np.ndarray]] = {}
        for name in self.dyes:
            self.move(name, crowded)
        self.roll()

    def move(self, name: str, crowded: bool = False) -> None:
        rng = self._rng
        self.figures.pop(name, None)
        while name not in self.figures:
            taken = [cell for cell, _ in self.figures.values()]
            cell = pick(rng, taken if crowded and taken and rng.random() < 0.7 else list(self.art.cells))
            place = self.art.cells[cell] + rng.uniform(-1, 1, 2) * self.art.radius * (
                0.8 if cell in taken else 0.45
            )
            room = 1.1 * self._width if crowded else PITCH
            if all(math.dist(place, other) > room for _, other in self.figures.values()):
                self.figures[name] = cell, place

    def roll(self) -> None:
        taken = [place for _, place in self.figures.values()] + [crate.place for crate in self.crates]
        spots = self._rng.uniform(0.03, 0.97, (200, 2)) * self.art.picture.shape[1::-1]
        spot = next(
            spot for spot in spots if all(math.dist(spot, other) > 1.3 * self._width for other in taken)
        )
        self._die, self.pips = (spot, self._seed()), int(self._rng.integers(1, 7))

    def take_crate(self) -> None:
        """Those that it touched are nudged."""
        taken = self.crates.pop(self._rng.integers(len(self.crates)))
        for number, crate in enumerate(self.crates):
            if crate.shop == taken.shop and self._count(crate.shop) == 1:
                nudged = crate.place + self._rng.normal(0, 0.15 * self._chest, 2)
                self.crates[number] = Crate(crate.shop, nudged, self._seed())

    def heap(self) -> None:
        """A crate is put on top of another of its shop."""
        for number, (under, crate) in enumerate(zip(self.crates, self.crates[1:], strict=False), 1):
            if under.shop == crate.shop:
                place = under.place + self._rng.normal(0, 0.2 * self._chest, 2)
                self.crates[number] = Crate(crate.shop, place, crate.seed, heaped=True)
                return

    def shot(self, hand: bool = False) -> RaceScene:
        """Under the same light as the last, with noise of its own."""
        rng, lighting = self._rng, np.random.default_rng(self._lighting)
        frame, owners, light = self._ground.copy(), np.zeros(SIZE[::-1], np.uint8), self._light(lighting)
        things = self._chests(light)
        for number, name in enumerate(self.dyes, 1):
            place, mould = self.figures[name][1], np.random.default_rng(self._mould)
            room, scale = self._seen_from(place, light)
            things.append(
                (place, pieces.piece(mould, "figure", self._width * scale, self.dyes[name], room), number)
            )
        (spot, seed), (room, scale) = self._die, self._seen_from(self._die[0], light)
        cube = die(np.random.default_rng(seed), self._make, self.pips, self._width * scale, seed % 7, room)
        areas = self._stand(frame, owners, [*things, (spot, cube, THING)], light)
        before = np.bincount(owners[owners > 0], minlength=256)
        if hand:
            self._cover(frame, owners, art.arm, 4.8 * PITCH, 0.2 * PITCH)
        after = np.bincount(owners[owners > 0], minlength=256)
        tokens = []
        for number, name in enumerate(self.dyes, 1):
            cell, place = self.figures[name]
            shares = np.array([after[number], before[number] - after[number]]) / areas[number]
            width = self._width * self._seen_from(place, light)[1]
            tokens.append(Token(name, cell, tuple(projected(self.homography, place)), width, *shares))
        frame = photographed(lighting, frame, blur=1.5) if self._harsh else in_a_room(lighting, frame)
        frame = cv2.add(frame, self._noise(), dtype=cv2.CV_8U)
        counts = {name: self._count(name) for name in self._shops}
        return RaceScene(decoded(jpeg(rng, frame)), tokens, self.pips, counts, self._obscured(owners))

    def _noise(self) -> np.ndarray:
        return np.tile(
            self._rng.normal(0, 2.5, (SIZE[1] // 4, SIZE[0] // 4, 3)).round().astype(np.int16), (4, 4, 1)
        )

    def _obscured(self, owners: np.ndarray) -> set[str]:
        shops = {crate.shop for crate in self.crates if crate.heaped}
        for crate in self._set_up + self.crates:
            around = crate.place + 0.4 * self._chest * np.array([(0, 0), (1, 0), (0, 1), (-1, 0), (0, -1)])
            x, y = projected(self.homography, around).astype(int).T
            if ((owners[y, x] >= THING) | ((owners[y, x] > 0) & (owners[y, x] < _FIRST_CRATE))).any():
                shops.add(crate.shop)
        return shops

    def _chests(self, light) -> list:
        chests = []
        for number, crate in enumerate(self.crates, _FIRST_CRATE):
            room, scale = self._seen_from(crate.place, light)
            mould = np.random.default_rng(crate.seed)
            sprite = pieces.chest(mould, self._chest * scale, self._orange, room, crate.heaped)
            chests.append((crate.place, sprite, ON_TOP if crate.heaped else number))
        return chests

    def _stocked(self, name: str, shop: Shop) -> list[Crate]:
        """One to three, most of which touch."""
        rng, places = self._rng, []
        wanted = pick(rng, (1, 2, 2, 3) if shop.half.max() > 0.7 * PITCH else (1, 1, 1, 2))
        room = shop.half - 0.6 * self._chest
        while len(places) < wanted:
            place = shop.centre + rng.uniform(-1, 1, 2) * room
            if places and rng.random() < 0.7:
                angle = rng.uniform(0, 7)
                place = places[-1] + self._chest * rng.uniform(1.05, 1.3) * np.array(
                    [np.cos(angle), np.sin(angle)]
                )
            apart = all(math.dist(place, other) > 1.04 * self._chest for other in places)
            places = (
                [*places, place] if apart and (np.abs(place - shop.centre) <= room).all() else places[:-1]
            )
        return [Crate(name, place, self._seed()) for place in places]

    def _count(self, shop: str) -> int:
        return sum(crate.shop == shop for crate in self.crates)

    def _seed(self) -> int:
        return int(self._rng.integers(2**31))
