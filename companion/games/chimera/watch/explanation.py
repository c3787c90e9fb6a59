"""One account of a hand, with its cost, and the ways in which a play, a pass or an ending extends it."""

import math
from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from companion.games.chimera.rules.bidding import SEATS
from companion.games.chimera.rules.cards import COPIES, UNKNOWN, Cards
from companion.games.chimera.rules.combinations import LARGEST_HAND
from companion.games.chimera.rules.hand import DEALT
from companion.games.chimera.watch.costs import Costs
from companion.games.chimera.watch.heaps import Heap
from companion.games.chimera.watch.tricks import Trick

# Counts of cards are packed four bits to a rank. Each starts so that one copy too many sets its top bit.
_NO_CARDS = sum((7 - copies) << 4 * card for card, copies in COPIES.items())
_TOO_MANY = sum(8 << 4 * card for card in COPIES)


@dataclass(eq=False, slots=True)
class Played:
    """A play, linked to the explanation that it extended."""

    before: "Explanation"
    heap: Heap
    seat: int
    passes: int
    """Between the play before it and this one."""
    trick: Trick
    """With this play as its last."""
    seats: tuple[int, ...]
    """Who made each play of that trick."""
    cost: float
    """That of the explanation, just after it."""
    price: float
    """What its cards cost, as against who played them."""
    memo: dict[Any, Any] = field(default_factory=dict)

    @property
    def leads(self) -> bool:
        return len(self.seats) == 1


class Explanation(NamedTuple):
    """It never changes, and shares its history with those that it came from."""

    cost: float
    places: tuple[int, ...]
    """Where each seat's player sits, in the numbering of `Seating`."""
    chimera: int | None
    top: Played | None = None
    passes: int = 0
    """On the top play. After two its trick is won."""
    pressed: int = 0
    """How many of those were pressed."""
    left: tuple[int, ...] = ()
    """Cards in each hand, if every play was the size that it most likely was."""
    counts: int = _NO_CARDS
    identities: int = 0
    lying: tuple[int, ...] = ()
    """The pieces of the top play, if they were seen."""
    out: int | None = None
    """Set once the hand has ended."""
    ending: float = 0.0
    """What it cost for it to end there."""
    may_end: bool = False
    """Its last play has yet to be tried as the end of the hand."""
    swept: bool = False
    """The top play's trick has been taken away."""
    take_backs: tuple[Played, ...] = ()
    oddities: int = 0
    """Things that it accounts for only as breaches, strays or misreadings. They make its score suspect."""

    def plus(self, cost: float) -> "Explanation":
        return tuple.__new__(Explanation, (self.cost + cost, *self[1:]))  # `_replace`, five times as fast

    def plays(self) -> list[Played]:
        found, play = [], self.top
        while play:
            found.append(play)
            play = play.before.top
        return found[::-1]

    def tricks(self) -> list[Played]:
        """The last play of each."""
        plays = self.plays()
        return [
            play for play, after in zip(plays, [*plays[1:], None], strict=False) if not after or after.leads
        ]

    def unseen(self) -> dict[int, int]:
        return {card: max(0, 7 - (self.counts >> 4 * card & 15)) for card in COPIES}

    def passed(self, passes: int) -> "Explanation":
        """With that many passes on the top play in all."""
        assert self.top is not None
        winning = self.top.trick.won.cost - self.top.trick.cost
        return self._replace(passes=passes, cost=self.cost + winning * ((passes == 2) - (self.passes == 2)))

    def played(self, heap: Heap, seat: int, passes: int, trick: Trick, cost: float) -> "Explanation | None":
        """With one more play, which makes `trick`. `cost` is the whole but for the cards' own price.

        None if someone else would have gone out before it.
        """
        top, costs = self.top, trick.costs
        chimera = seat if self.chimera is None else self.chimera
        left = list(self.left or (dealt(other, chimera) for other in SEATS))
        seats: tuple[int, ...] = (seat,)
        price = trick.cost
        if top and len(trick.sizes) > 1:
            seats, price = (*top.seats, seat), price - top.trick.cost
            for other, size in zip(top.seats, top.trick.sizes, strict=True):
                left[other] += size
        for other, size in zip(seats, trick.sizes, strict=True):
            left[other] -= size
        if not heap.bound and any(count <= 0 for other, count in enumerate(left) if other != seat):
            return None
        counts, identities = self.counts + packed(heap.showing.cards), heap.identities
        again = max(
            (identities & self.identities).bit_count(), (counts & ~self.counts & _TOO_MANY).bit_count()
        )
        price += costs.twice * again
        return Explanation(
            cost + price,
            self.places,
            chimera,
            Played(self, heap, seat, passes, trick, seats, cost + price, price),
            left=tuple(left),
            counts=counts,
            identities=identities | self.identities,
            lying=tuple(piece.id for piece in heap.pieces),
            may_end=True,
            take_backs=self.take_backs,
            oddities=self.oddities + bool(again),
        )

    def withdrawn(self, cost: float) -> "Explanation":
        """Without its top play. It is that player's turn again."""
        assert self.top is not None
        before = self.top.before
        passes = self.top.passes if before.top else 0
        return before._replace(cost=cost, passes=passes, may_end=False, swept=False)

    def ended(self, out: int, cost: float, costs: Costs) -> "Explanation":
        """With `out` having no cards left. `cost` is the whole but for what the counts make of that."""
        chimera = out if self.chimera is None else self.chimera
        played_last = self.top is not None and self.top.seat == out
        fit = sum(
            chance * counts_fit(dealt(out, chimera) - size, costs, played_last=played_last)
            for size, chance in self._cards_played(out).items()
        )
        ending = -math.log(fit + 1e-30)
        return self._replace(cost=cost + ending, chimera=chimera, out=out, ending=ending)

    def with_cards_left(self, seat: int) -> "Explanation | None":
        """As it would be if that player, whom `left` has as out, had hidden fewer cards. None if they cannot have."""
        assert self.chimera is not None
        had = dealt(seat, self.chimera)
        fewer = {size: chance for size, chance in self._cards_played(seat).items() if size < had}
        if not fewer:
            return None
        left = list(self.left)
        left[seat] = had - max(fewer, key=fewer.__getitem__)
        return self._replace(cost=self.cost - math.log(sum(fewer.values())), left=tuple(left))

    def _cards_played(self, player: int) -> dict[int, float]:
        """The chance of each number."""
        sizes = {0: 1.0}
        for last in self.tricks():
            trick = last.trick if last is self.top else last.trick.won
            longer: dict[int, float] = defaultdict(float)
            for more, chance in trick.cards_of(tuple(seat == player for seat in last.seats)).items():
                for size, so_far in sizes.items():
                    if so_far * chance > 1e-7:
                        longer[size + more] += so_far * chance
            sizes = longer
        return sizes


def dealt(seat: int, chimera: int) -> int:
    return LARGEST_HAND if seat == chimera else DEALT


def counts_fit(left: int, costs: Costs, *, played_last: bool) -> float:
    """The likelihood that a player is out whom the plays leave with that many cards."""
    if left == 0 and played_last:
        return 1.0
    return math.exp(-costs.miscount - costs.miscounted_card * abs(left) - (0 if played_last else 1))


def packed(cards: Cards) -> int:
    return sum(1 << 4 * card for card in cards if card != UNKNOWN)
