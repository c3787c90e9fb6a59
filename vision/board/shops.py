"""Learns where each shop's crates lie, and counts them. Importing this does not load OpenCV."""

import math
import statistics
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from vision.board.colours import SAME_COLOUR, TokenColour, colour_distance
from vision.board.readings import BoardReading, Point, SeenCrate
from vision.scenes.observations import Frame

_NO_CRATE = 6.0
"""In steps from cell to cell, as are the next two. A crate that is further from a shop's entrances is not its."""
_IN_PICTURE = 0.5
"""What counts against a crate that the board's picture has too, since it may be printed there."""
_CLEAR, _CLEAR_OF_MISTAKES = 0.35, 0.8
"""How much worse every other way to share out the crates must be, and must be if too few or too many were seen."""
_AT_SPOT, _BLIND_REACH, _AT_SHOP, _ASTRAY = 0.6, 0.7, 1.2, 4.0
"""In widths of a crate."""
_BULKY = 1.22
"""A crate with this much more area than usual may have another under it."""


class ShopStock(NamedTuple):
    entrances: Collection[str]
    crates: int


@dataclass(frozen=True)
class ShopLayout:
    """Where the crates lay on the board's picture when it was set up, and what they look like.

    It is plain data, to be kept with the game, and holds wherever the camera is moved to.
    """

    spots: Mapping[str, Sequence[Point]]
    unclear: Collection[str]
    """Shops with a crate that was not seen, or that may be a neighbour's. They are never counted."""
    width: float
    look: TokenColour

    @classmethod
    def learn(cls, reading: BoardReading, stocks: Mapping[str, ShopStock]) -> "ShopLayout | None":
        """From a board that holds those stocks. None if it shows no crate.

        While some shops are `unclear`, a later reading may give a better layout.
        """
        crates = list(dict.fromkeys(reading.crates + reading.crate_doubts))
        places = [shop for shop, stock in stocks.items() for _ in range(stock.crates)]
        if not reading.crates or not places:
            return None
        costs = np.full((len(places), len(crates) + len(places)), _NO_CRATE)
        costs[:, : len(crates)] = [[_cost(crate, stocks[shop]) for crate in crates] for shop in places]
        chosen = _cheapest_assignment(costs)
        spots: dict[str, list[Point]] = {shop: [] for shop in stocks}
        for shop, number in zip(places, chosen, strict=True):
            if number < len(crates):
                spots[shop].append(crates[number].place)
        unclear = {shop for shop in stocks if len(spots[shop]) < max(1, stocks[shop].crates)}
        look = tuple(statistics.median(part) for part in zip(*(crate.look for crate in crates), strict=True))
        width = statistics.median(crate.width for crate in crates)
        layout = cls(spots, (), width, look)
        spare = [crate for number, crate in enumerate(reading.crates) if number not in chosen]
        unclear |= {shop for crate in filter(layout._may_be_crate, spare) for shop in layout._shops_of(crate)}
        unclear |= _exchangeable(costs[:, chosen], places, _CLEAR_OF_MISTAKES if unclear else _CLEAR)
        return cls(spots, sorted(unclear), width, look)

    def count(self, reading: BoardReading) -> dict[str, int | None]:
        """The crates on each shop, or None where some may be hidden, heaped or another shop's."""
        counts, doubted, bulky = dict.fromkeys(self.spots, 0), set(self.unclear), set()
        for crate in filter(self._may_be_crate, reading.crates):
            shops = self._shops_of(crate)
            if len(shops) == 1 and not crate.heaped:
                counts[shops[0]] += 1
                if crate.area > _BULKY:
                    bulky.add(shops[0])
            else:
                doubted.update(shops)
        for crate in filter(self._may_be_crate, reading.crate_doubts):
            gap, nearest = self._gaps(crate)[0]
            expected = gap < _AT_SPOT and counts[nearest] <= len(self.spots[nearest])
            likely = crate.confidence > 0.5
            if (likely and not expected) or (not likely and gap < _AT_SHOP):
                doubted.update(self._shops_of(crate))
        blind = np.reshape(reading.blind_spots, (-1, 2))
        for shop, spots in self.spots.items():
            gaps = np.linalg.norm(blind[:, None] - np.reshape(spots, (-1, 2)), axis=2)
            may_hide_one = shop in bulky or (gaps < _BLIND_REACH * self.width).any()
            if (may_hide_one and counts[shop] < len(spots)) or counts[shop] > len(spots):
                doubted.add(shop)
        return {shop: counts[shop] if reading.found and shop not in doubted else None for shop in counts}

    def _may_be_crate(self, crate: SeenCrate) -> bool:
        """Away from the known spots, not if the board's picture has it too, or it is faint and another colour."""
        unlike = crate.confidence < 0.5 and colour_distance(crate.look, self.look) > 1.5 * SAME_COLOUR
        return not (crate.in_picture or unlike) or self._gaps(crate)[0][0] < _AT_SPOT

    def _shops_of(self, crate: SeenCrate) -> list[str]:
        """Those that it may belong to."""
        gaps = self._gaps(crate)
        nearest = gaps[0][0]
        if nearest > _ASTRAY:
            return []
        rival = (
            nearest + 0.3 if nearest < _AT_SPOT else 1.5 * nearest if nearest < _AT_SHOP else 2.2 * nearest
        )
        return [shop for gap, shop in gaps if gap <= rival]

    def _gaps(self, crate: SeenCrate) -> list[tuple[float, str]]:
        """To each shop's nearest spot, in widths of a crate, least first."""
        return sorted(
            (min((math.dist(crate.place, spot) for spot in spots), default=math.inf) / self.width, shop)
            for shop, spots in self.spots.items()
        )


def _cost(crate: SeenCrate, stock: ShopStock) -> float:
    distance = min((far for cell, far in crate.paths if cell in stock.entrances), default=2 * _NO_CRATE)
    return distance + _IN_PICTURE * crate.in_picture + (1 - crate.confidence)


def _cheapest_assignment(costs: Frame) -> list[int]:
    """A column for each row, by the Hungarian method with shortest augmenting paths."""
    rows, columns = costs.shape
    prices, owners = np.zeros(columns), np.full(columns, -1)
    for newcomer in range(rows):
        distances, previous, done = costs[newcomer] - prices, np.full(columns, -1), np.zeros(columns, bool)
        while owners[column := int(np.where(done, np.inf, distances).argmin())] >= 0:
            done[column] = True
            reduced = costs[owners[column]] - prices
            onward = distances[column] + reduced - reduced[column]
            better = ~done & (onward < distances)
            distances[better], previous[better] = onward[better], column
        prices[done] += distances[done] - distances[column]
        while column >= 0:
            owners[column] = owners[previous[column]] if previous[column] >= 0 else newcomer
            column = int(previous[column])
    return [int(np.flatnonzero(owners == row)[0]) for row in range(rows)]


def _exchangeable(costs: Frame, shops: list[str], margin: float) -> set[str]:
    """The shops that could pass crates round among them at little cost. Row i has chosen column i."""
    extra = costs - costs.diagonal()[:, None]
    cheapest = extra.copy()
    for through in range(len(shops)):  # Floyd-Warshall
        cheapest = np.minimum(cheapest, cheapest[:, through, None] + cheapest[through])
    others = np.array(shops)[:, None] != np.array(shops)
    return {shops[row] for row in np.flatnonzero(((extra + cheapest.T < margin) & others).any(1))}
