"""Learns where each shop's crates lie, and counts them. Importing this does not load OpenCV."""

import math
import statistics
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from vision.board.colours import SAME_COLOUR, TokenColour, colour_distance
from vision.board.readings import BoardReading, Point, SeenCrate
from vision.scenes.observations import Frame

_NO_CRATE = 6.0
"""In steps from cell to cell, as are the next two. A crate that is further from a shop's entrances is not its."""
_IN_PICTURE, _FAINT = 0.5, 4.5
"""What counts against a crate that the board's picture has too, and one of no confidence: either may be print."""
_CLEAR, _CLEAR_OF_MISTAKES = 0.35, 0.8
"""How much worse every other way to share out the crates must be, and must be if too few or too many were seen."""
_AT_SPOT, _BLIND_REACH, _AT_SHOP, _ASTRAY = 0.6, 0.7, 1.2, 4.0
"""In widths of a crate."""
_BULKY = 1.3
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
    """Shops with a crate that was not seen, or that may be a neighbour's. They are not counted until `improved`."""
    width: float
    look: TokenColour

    @classmethod
    def learn(cls, reading: BoardReading, stocks: Mapping[str, ShopStock]) -> "ShopLayout | None":
        """From a board that holds those stocks. None if it shows no crate."""
        if not reading.crates or not any(stock.crates for stock in stocks.values()):
            return None
        looks = zip(*(crate.look for crate in reading.crates), strict=True)
        width = statistics.median(crate.width for crate in reading.crates)
        unknown = cls(dict.fromkeys(stocks, ()), list(stocks), width, tuple(map(statistics.median, looks)))
        return unknown.improved(reading, stocks)

    def improved(self, reading: BoardReading, stocks: Mapping[str, ShopStock]) -> "ShopLayout":
        """Looks again for the crates of the `unclear` shops, on a board that holds those stocks now.

        A crate that was behind a figure at set-up, or too close to another, may well be plain at a later rest.
        """
        if not self.unclear or not reading.found:
            return self
        seen = (crate for crate in _likeliest_first(reading) if _is_crate(crate, expected=True) is not False)
        crates = [crate for crate in seen if not self._is_at_a_clear_shop(crate)]
        places = [shop for shop in self.unclear for _ in range(stocks[shop].crates)]
        costs = np.full((len(places), len(crates) + len(places)), _NO_CRATE)
        for row, shop in zip(costs, places, strict=True):
            row[: len(crates)] = [_cost(crate, stocks[shop]) for crate in crates]
        chosen = _cheapest_assignment(costs)
        found: dict[str, list[Point]] = {shop: [] for shop in self.unclear}
        for shop, number in zip(places, chosen, strict=True):
            if number < len(crates):
                found[shop].append(crates[number].place)
        layout = replace(self, spots={shop: found.get(shop) or spots for shop, spots in self.spots.items()})
        unclear = {shop for shop in found if len(found[shop]) < stocks[shop].crates or not layout.spots[shop]}
        for number, crate in enumerate(crates):
            if number not in chosen and crate in reading.crates and layout._may_be_crate(crate):
                unclear.update(found.keys() & layout._shops_of(crate))
        unclear |= _exchangeable(costs[:, chosen], places, _CLEAR_OF_MISTAKES if unclear else _CLEAR)
        return replace(layout, unclear=sorted(unclear))

    def count(self, reading: BoardReading) -> dict[str, int | None]:
        """The crates on each shop, or None where some may be hidden, heaped or another shop's."""
        counts, doubted, may_hide_one = dict.fromkeys(self.spots, 0), set(self.unclear), set[str]()
        vacant = {shop: list(spots) for shop, spots in self.spots.items()}
        for crate in filter(self._may_be_crate, _likeliest_first(reading)):
            shops = self._shops_of(crate)
            expected = len(shops) == 1 and self._take_spot(crate, vacant[shops[0]])
            is_crate = _is_crate(crate, expected)
            if is_crate and len(shops) == 1 and not crate.heaped:
                counts[shops[0]] += 1
                if crate.area > _BULKY:
                    may_hide_one.update(shops)
            elif is_crate or crate.confidence > 0.5:
                doubted.update(shops)
            elif is_crate is None and self._gaps(crate)[0][0] < _AT_SHOP:
                may_hide_one.update(shops)
        blind = np.reshape(reading.blind_spots, (-1, 2))
        for shop, spots in self.spots.items():
            gaps = np.linalg.norm(blind[:, None] - np.reshape(spots, (-1, 2)), axis=2)
            hidden = shop in may_hide_one or (gaps < _BLIND_REACH * self.width).any()
            if (hidden and counts[shop] < len(spots)) or counts[shop] > len(spots):
                doubted.add(shop)
        return {shop: counts[shop] if reading.found and shop not in doubted else None for shop in counts}

    def _take_spot(self, crate: SeenCrate, vacant: list[Point]) -> bool:
        """Whether it lies where a crate lay at set-up. That spot is then no longer vacant."""
        spot = min(vacant, key=lambda spot: math.dist(crate.place, spot), default=None)
        if spot is None or math.dist(crate.place, spot) > _AT_SPOT * self.width:
            return False
        vacant.remove(spot)
        return True

    def _is_at_a_clear_shop(self, crate: SeenCrate) -> bool:
        gap, shop = self._gaps(crate)[0]
        return gap < _AT_SHOP and shop not in self.unclear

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


def _likeliest_first(reading: BoardReading) -> list[SeenCrate]:
    seen = dict.fromkeys(reading.crates + reading.crate_doubts + reading.crate_traces)
    return sorted(seen, key=lambda crate: -crate.confidence)


def _is_crate(crate: SeenCrate, expected: bool) -> bool | None:
    """None is a doubt. Where a crate is `expected`, its colour will do, and so will a little of each kind of sign."""
    if not expected:
        return True if crate.confidence > 0.8 else None if crate.confidence > 0.3 else False
    if crate.fill is None:
        return True if crate.confidence > 0.5 else None
    evidence = crate.confidence / 0.7 + crate.fill / 0.88
    return True if evidence > 1 else None if evidence > 0.68 else False


def _cost(crate: SeenCrate, stock: ShopStock) -> float:
    distance = min((far for cell, far in crate.paths if cell in stock.entrances), default=2 * _NO_CRATE)
    return distance + _IN_PICTURE * crate.in_picture + _FAINT * (1 - crate.confidence) ** 2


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
