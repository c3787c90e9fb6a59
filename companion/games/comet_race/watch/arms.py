"""Whose arm it was, learnt from the arms that move each player's token."""

from itertools import count

from companion.watch.changes import Reach
from companion.watch.seating import Cues, Seating

_CLEAR = 1.0
"""How much more every other seat must cost. It is a logarithm."""


class Arms:
    def __init__(self) -> None:
        self._seats: list[int] = []
        self._seating = Seating(0)
        self._keys = count()

    def seat(self, seats: list[int]) -> None:
        """Starts afresh if a player has arrived, or two have changed places."""
        if seats != self._seats:
            self._seats, self._seating = seats, Seating(len(seats))

    def learn(self, seat: int, reach: Reach | None) -> None:
        self._seating = self._seating.learnt([(seat, Cues(next(self._keys), reach))])

    def whose(self, reach: Reach | None) -> int | None:
        """None unless one player is clearly the likeliest."""
        if reach is None:
            return None
        costs = self._seating.costs(Cues(next(self._keys), reach))
        best, second, *_others = sorted(costs)
        return costs.index(best) if second - best > _CLEAR else None
