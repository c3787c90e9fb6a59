"""The ways in which the plays of one trick fit together, whoever made them.

`7` on `5 5` was a pair squared up, and `8 8` on a lone `7` says the same. Working that out once for
each trick, and not in each explanation, leaves the beam's room to the question of who played.
"""

import math
from collections import defaultdict
from functools import cached_property, lru_cache
from operator import itemgetter
from typing import Any, NamedTuple

from companion.games.chimera.rules.cards import CHIMERA, HERO
from companion.games.chimera.rules.combinations import TOP_NUMBER, Reading, Wild, beats, strength
from companion.games.chimera.watch.costs import Costs
from companion.games.chimera.watch.fills import SHAPE_OF, Fill, Showing, as_it_showed, fills

_WIDTH, _MOST = 9.5, 60
_MOST_LEADS = 300
"""A lone card may be the top of so many plays, and only the next play or the counts can tell which."""
_SHORTEST = {"straight": 5, "pair_run": 3}
_LEAD_CLASSES = (
    {kind: f"lead_{kind}" for kind in ("single", "pair", "triple", "straight")}
    | dict.fromkeys(("triple_single", "triple_pair"), "lead_triple_with")
    | dict.fromkeys(("four_singles", "four_pairs"), "lead_four_with")
    | dict.fromkeys(("trap", "flight"), "lead_bomb")
)


class Option(NamedTuple):
    cost: float
    fills: tuple[Fill, ...]


class Trick:
    """What showed of a trick so far. `options` are its readings, cheapest first, and `cost` is that of them all."""

    def __init__(self, wild: Wild, costs: Costs, options: list[Option] | None = None) -> None:
        self.wild, self.costs = wild, costs
        options = sorted(options or [Option(0.0, ())], key=itemgetter(0))
        del options[_MOST if len(options[0].fills) > 1 else _MOST_LEADS :]
        least = options[0].cost
        self.options = [option for option in options if option.cost < least + _WIDTH]
        self.cost = least - math.log(sum(math.exp(least - option.cost) for option in self.options))
        self.sizes = tuple(len(fill.cards) for fill in options[0].fills)
        self._next: dict[Showing, Trick | None] = {}
        self._cards_of: dict[tuple[bool, ...], dict[int, float]] = {}
        self.memo: dict[Any, Any] = {}
        """For what callers work out from it."""

    def then(self, showing: Showing) -> "Trick | None":
        """The trick with one more play. None if nothing that shows so could follow."""
        if showing not in self._next:
            options = self._followed(showing)
            self._next[showing] = Trick(self.wild, self.costs, options) if options else None
        return self._next[showing]

    @cached_property
    def passing(self) -> float:
        """The cost of one pass on its last play."""
        return _passing(self.options[0].fills[-1].reading, self.costs)

    @cached_property
    def won(self) -> "Trick":
        """The trick once both others have passed, which is likelier on some readings than on others."""
        options = [
            Option(cost + 2 * _passing(made[-1].reading, self.costs), made) for cost, made in self.options
        ]
        return Trick(self.wild, self.costs, options)

    def cards_of(self, whose: tuple[bool, ...]) -> dict[int, float]:
        """The chance of each number of cards in the plays that are marked."""
        if whose not in self._cards_of:
            chances = self._cards_of[whose] = defaultdict(float)
            for cost, made in self.options:
                size = sum(len(fill.cards) for fill, marked in zip(made, whose, strict=True) if marked)
                chances[size] += math.exp(self.cost - cost)
        return self._cards_of[whose]

    def _followed(self, showing: Showing) -> list[Option]:
        found, bar = [], math.inf
        for cost, made in self.options:
            over = made[-1].reading if made else None
            for more, fill in _replies(showing, over, self.wild, self.costs):
                if cost + more > bar:
                    break
                bar = min(bar, cost + more + _WIDTH)
                found.append(Option(cost + more, (*made, fill)))
        return found


@lru_cache(maxsize=4096)
def _replies(showing: Showing, over: Reading | None, wild: Wild, costs: Costs) -> list[tuple[float, Fill]]:
    """What may have been played on `over`, or led if that is None, cheapest first."""
    by_shape = _by_shape(showing, wild, costs)
    if over is None:
        found = [(fill.cost + _leading(fill.reading, costs), fill) for fill in fills(showing, wild, costs)]
    else:
        found = [
            (fill.cost + _watched(fill.reading, over, costs), fill)
            for fill in (*by_shape.get((over.kind, over.size), ()), *by_shape.get(None, ()))
            if fill.reading and beats(fill.reading, over)
        ]
    if all(fill.inferred for _cost, fill in found) and (illegal := as_it_showed(showing, wild, costs)):
        found.append((illegal.cost, illegal))
    return sorted(found, key=itemgetter(0))[:_MOST_LEADS]


@lru_cache(maxsize=1024)
def _by_shape(showing: Showing, wild: Wild, costs: Costs) -> dict[tuple[str, int] | None, list[Fill]]:
    """Traps and the flight, which follow any shape, are under None."""
    found = defaultdict(list)
    for fill in fills(showing, wild, costs):
        assert fill.reading is not None
        found[None if strength(fill.reading)[0] else (fill.reading.kind, fill.reading.size)].append(fill)
    return found


def lead_class(reading: Reading) -> str:
    """The name of its cost as a lead."""
    return _LEAD_CLASSES.get(reading.kind, "lead_run")


def pass_class(over: Reading) -> str:
    """The name of the cost of a pass on it."""
    return f"pass_on_{over.kind if over.kind in ('single', 'pair') else 'more'}"


def room_above(over: Reading) -> float:
    """From 1 where plenty of ranks beat it, down to 0 where none does."""
    if over.size == 1:
        return min(1.0, (CHIMERA - over.rank) / 7)
    return min(1.0, ((HERO if SHAPE_OF[over.kind, over.size].length == 1 else TOP_NUMBER) - over.rank) / 5)


@lru_cache(maxsize=1024)
def _leading(reading: Reading, costs: Costs) -> float:
    kind: float = getattr(costs, lead_class(reading))
    if (shape := SHAPE_OF.get((reading.kind, reading.size))) is None:
        return kind
    longer = max(0, shape.length - _SHORTEST.get(shape.kind, 2)) * shape.width
    return kind + costs.longer_run * longer + math.log(len(shape.ranks))


@lru_cache(maxsize=1024)
def _passing(over: Reading | None, costs: Costs) -> float:
    if over is None or strength(over)[0]:
        return 0.0
    return -math.log(1 - (1 - math.exp(-getattr(costs, pass_class(over)))) * room_above(over))


def _watched(reading: Reading, over: Reading, costs: Costs) -> float:
    if strength(reading)[0]:
        return costs.bomb + costs.any_card * (reading.kind == "trap")
    plays = -math.log(1 - math.exp(-_passing(over, costs)) + 0.02)
    follow, higher = (
        (costs.follow, costs.higher) if over.size == 1 else (costs.follow_more, costs.higher_more)
    )
    return plays + follow + higher * (reading.rank - over.rank - 1)
