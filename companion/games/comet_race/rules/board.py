"""A board as a graph of cells, and where a token can go on it."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

from companion.games.comet_race.rules.shops import SHOPS

OUR_BOARD = "comet-town"
NO_MAP = "no-map"

LANDMARKS = ("start", "school", "graduation")
"""The kinds that a board has exactly one cell of."""
EVENTS = (
    *("to_school", "shop_blast", "lose_crate", "gain_equipment"),
    *("lose_equipment", "restore_skill", "stop", "bus"),
)
KINDS = ("plain", *SHOPS, "supermarket", *EVENTS, *LANDMARKS)
"""The kind of a shop's cell is the shop's id."""


class Cell(NamedTuple):
    kind: str
    links: tuple[str, ...] = ()
    x: float = 0
    y: float = 0


@dataclass(frozen=True)
class Board:
    """A map that never changes. It may be unfinished: `board_format.problems` says if it can be played on."""

    name: str
    cells: Mapping[str, Cell]
    size: tuple[int, int] | None
    """The picture's width and height. None without a map, where each kind has one cell, next to any other."""
    photo: str = ""
    """In a game's copy: the id of the photo that it was started with, which its name may no longer lead to."""

    @property
    def mapped(self) -> bool:
        return self.size is not None

    @cached_property
    def school(self) -> str:
        return self.cells_of("school")[0]

    def kind(self, cell: str) -> str:
        return self.cells[cell].kind

    def cells_of(self, *kinds: str) -> list[str]:
        return [name for name, cell in self.cells.items() if cell.kind in kinds]

    def neighbours(self, cell: str) -> list[str]:
        """The cells one step away. No step leads into or out of School, whatever its links."""
        if cell == self.school:
            return []
        return [
            near for near in (self.cells[cell].links if self.mapped else self.cells) if near != self.school
        ]

    def reach(self, cell: str, steps: int) -> list[str]:
        """Where a walk of exactly `steps` can end. It turns back only at a dead end."""
        if not self.mapped:
            return [name for name in self.cells if name != self.school]
        return list(self._remembered_walks(cell, steps))

    @cached_property
    def _remembered_walks(self) -> Callable[[str, int], tuple[str, ...]]:
        """Offers ask for the same walk once for every cell that it reaches."""
        return lru_cache(maxsize=16)(self._walk_ends)

    def _walk_ends(self, cell: str, steps: int) -> tuple[str, ...]:
        """Takes `steps` passes over the links. A cell entered from two sides can be left by every link."""
        entered_from: dict[str, set[str]] = {cell: set()}
        for _ in range(steps):
            ahead: dict[str, set[str]] = defaultdict(set)
            for here, behind in entered_from.items():
                links = self.neighbours(here)
                onward = [near for near in links if behind != {near}]
                for near in onward or links or [here]:
                    ahead[near].add(here)
            entered_from = ahead
        return tuple(name for name in self.cells if name in entered_from)


def unmapped_board(name: str) -> Board:
    return Board(name, {kind: Cell(kind) for kind in KINDS}, None)
