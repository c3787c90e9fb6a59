"""Counts the crates on the shops, once it has seen where they lie."""

import json
import math
from contextlib import suppress
from dataclasses import asdict, replace
from typing import Any

from companion.games.comet_race.boards.town import SHOP_PLOTS
from companion.games.comet_race.rules.board import OUR_BOARD, Board
from companion.games.comet_race.rules.shops import SHOPS
from companion.games.comet_race.rules.world import World
from companion.games.comet_race.watch.notes import Note
from vision.board import BoardReading, SeenCrate, ShopLayout, ShopStock

_ON_PLOT = 90
"""In pixels of our board's picture: half the distance between two shops."""


class CrateCounter:
    """Learns the shops' layout in set-up, goes on with the unclear shops in the race, and keeps it with the game."""

    def __init__(self, note: Note) -> None:
        self._note = note
        self._layout: ShopLayout | None = None
        with suppress(LookupError, TypeError, ValueError):
            self._layout = _read(note.read())

    def count(self, reading: BoardReading, world: World) -> dict[str, int | None]:
        """None is a doubt. Nothing is counted in set-up, in the final race, or at a table without crates."""
        if world.stage == "final":
            return {}
        layout, old = self._learnt(reading, world), self._layout
        if layout and layout != old and (old is None or len(layout.unclear) <= len(old.unclear)):
            self._layout = layout
            self._note.write(json.loads(json.dumps(asdict(layout), default=float)))
        return self._layout.count(reading) if self._layout and world.stage == "race" else {}

    def _learnt(self, reading: BoardReading, world: World) -> ShopLayout | None:
        stocks = {shop: ShopStock(world.board.cells_of(shop), count) for shop, count in world.shops.items()}
        if world.board.name == OUR_BOARD:
            reading = replace(reading, crates=tuple(_by_plot(one, world.board) for one in reading.crates))
        if self._layout and world.stage == "race":
            improved = self._layout.improved(reading, stocks)
            return improved if len(improved.unclear) < len(self._layout.unclear) else None
        layout = ShopLayout.learn(reading, stocks)
        return layout if layout and len(layout.unclear) <= len(SHOPS) // 2 else None


def _by_plot(crate: SeenCrate, board: Board) -> SeenCrate:
    """Our shops stand between two streets, so the nearest cell is often another's. But their places are known."""
    for shop, plot in SHOP_PLOTS.items():
        if math.dist(crate.place, plot) < _ON_PLOT:
            return replace(crate, paths=tuple((cell, 1.0) for cell in board.cells_of(shop)))
    return crate


def _read(kept: Any) -> ShopLayout:
    spots = {shop: [(float(x), float(y)) for x, y in kept["spots"][shop]] for shop in SHOPS}
    red, green, light = map(float, kept["look"])
    if not (width := float(kept["width"])) > 0:
        raise ValueError(width)
    return ShopLayout(spots, [shop for shop in SHOPS if shop in kept["unclear"]], width, (red, green, light))
