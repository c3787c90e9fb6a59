"""The score sheet: a row for each hand."""

from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass
from functools import cached_property
from typing import Any

from companion.games.chimera.rules.bidding import SEATS
from companion.games.chimera.rules.combinations import Wild
from companion.games.chimera.rules.counting import count_hand, rests_on_a_guess
from companion.games.chimera.rules.hand import Hand
from companion.games.chimera.rules.scoring import Item, Tally


@dataclass(frozen=True)
class Row:
    """One scored hand. Points that were entered by hand have no tally."""

    points: tuple[int, ...]
    tally: Tally | None = None
    hand: Hand | None = None
    guessed: bool = False
    """Cards that were not seen could change the 2s and 11s, and nobody has counted them."""

    @classmethod
    def of(cls, hand: Hand, out: int, wild: Wild) -> "Row":
        tally = count_hand(hand, out, wild)
        return cls(tally.points, tally, hand, rests_on_a_guess(hand, out, wild))

    def checked(self) -> "Row":
        """Raises `Refusal` if the facts of its tally contradict each other."""
        if self.tally:
            self.tally.check()
        return self

    @property
    def items(self) -> tuple[Item, ...]:
        if self.tally:
            return self.tally.items
        return tuple(Item(seat, "by_hand", self.points[seat]) for seat in SEATS)

    def as_json(self) -> dict[str, Any]:
        result = {key: getattr(self.tally, key, None) for key in ("chimera", "bid", "out")}
        return result | {"points": list(self.points), "items": [asdict(item) for item in self.items]}

    @cached_property
    def shown(self) -> dict[str, Any]:
        """For the view, which lists every row after every move."""
        tally = with_lists(asdict(self.tally)) if self.tally else None
        return self.as_json() | {"tally": tally, "guessed": self.guessed}


def with_lists(facts: dict[str, Any]) -> dict[str, Any]:
    return {name: list(value) if isinstance(value, tuple) else value for name, value in facts.items()}


class ScoreSheet:
    """Rows that never change, with their totals.

    A game keeps its state after every move. So a longer sheet links to the shorter one and copies
    nothing, and a game's memory and replay stay linear in its length.
    """

    def __init__(self, link: "tuple[ScoreSheet, Row] | None" = None) -> None:
        self._link = link
        self._length: int = len(link[0]) + 1 if link else 0
        self.totals: tuple[int, ...] = (0,) * len(SEATS)
        if link:
            self.totals = tuple(map(sum, zip(link[0].totals, link[1].points, strict=True)))

    def __len__(self) -> int:
        return self._length

    def __iter__(self) -> Iterator[Row]:
        return iter(self._split(0)[1])

    def __getitem__(self, index: int) -> Row:
        return self._split(range(len(self))[index])[1][0]

    def __eq__(self, other: object) -> bool:
        return self is other or (isinstance(other, ScoreSheet) and list(self) == list(other))

    def __hash__(self) -> int:
        return hash((self._length, self.totals))

    def first(self, count: int) -> "ScoreSheet":
        return self._split(count)[0]

    def with_row(self, index: int, row: Row) -> "ScoreSheet":
        """Replaces a row, or adds one at the end."""
        earlier, rest = self._split(index)
        return earlier.extended([row, *rest[1:]])

    def extended(self, rows: Iterable[Row]) -> "ScoreSheet":
        sheet = self
        for row in rows:
            sheet = ScoreSheet((sheet, row))
        return sheet

    def _split(self, count: int) -> "tuple[ScoreSheet, list[Row]]":
        sheet, rest = self, []
        while sheet._link and len(sheet) > count:
            sheet, row = sheet._link
            rest.append(row)
        return sheet, rest[::-1]
