"""What a hand is worth, item by item."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from companion.errors import Refusal
from companion.games.chimera.rules.bidding import SEATS
from companion.games.chimera.rules.combinations import LARGEST_HAND
from companion.games.chimera.rules.hand import DEALT

BONUS = 25
HUNT = 20
TWO, ELEVEN = 10, 5
MOST = {"traps": 13, "flight": 1, "idle": 2, "twos": 4, "elevens": 4}
"""How many of each a hand can have."""


@dataclass(frozen=True)
class Item:
    seat: int
    code: str
    points: int
    count: int = 1


@dataclass(frozen=True)
class Tally:
    """All that decides a hand's score. The plays fill it in, and the table can amend it."""

    chimera: int
    bid: int
    out: int
    traps: int = 0
    flight: int = 0
    idle: int = 0
    """Hunters who played no card."""
    twos: tuple[int, ...] = (0, 0, 0)
    elevens: tuple[int, ...] = (0, 0, 0)

    @property
    def items(self) -> tuple[Item, ...]:
        return tuple(item for item in self._every_item() if item.count)

    @property
    def points(self) -> tuple[int, ...]:
        points = [
            TWO * twos + ELEVEN * elevens for twos, elevens in zip(self.twos, self.elevens, strict=True)
        ]
        for item in self._result_items():
            points[item.seat] += item.points
        return tuple(points)

    @property
    def active_hunters(self) -> set[int]:
        """Those who must have played, since they went out or won a trick."""
        scored = {seat for seat in SEATS if self.twos[seat] or self.elevens[seat]}
        return (scored | {self.out}) - {self.chimera}

    def check(self) -> None:
        """Raises `Refusal` if the facts contradict each other."""
        hunters = len(SEATS) - 1 - self.idle
        if hunters < len(self.active_hunters):
            raise Refusal("idle_but_scored")
        playable = LARGEST_HAND + (DEALT - 1) * hunters
        if 4 * self.traps + 2 * self.flight > playable:
            raise Refusal("too_many_traps", traps=self.traps)

    def _result_items(self) -> Iterator[Item]:
        if self.out == self.chimera:
            yield Item(self.chimera, "bid_won", 2 * self.bid)
            for code, count in (("traps", self.traps), ("flight", self.flight), ("idle", self.idle)):
                yield Item(self.chimera, code, BONUS * count, count)
        else:
            yield Item(self.chimera, "bid_lost", -self.bid)
            yield from (Item(seat, "hunt", HUNT) for seat in SEATS if seat != self.chimera)

    def _every_item(self) -> Iterator[Item]:
        yield from self._result_items()
        for seat in SEATS:
            yield Item(seat, "twos", TWO * self.twos[seat], self.twos[seat])
            yield Item(seat, "elevens", ELEVEN * self.elevens[seat], self.elevens[seat])


def tally_plays(
    chimera: int, bid: int, out: int, plays: Iterable[tuple[int, Sequence[int], str | None, bool]]
) -> Tally:
    """Each play is its seat, its cards, its kind and whether it leads. A trick goes to its last player."""
    won: list[list[int]] = [[] for _ in SEATS]
    trick: list[int] = []
    kinds, played, holder = [], {chimera, out}, chimera
    for seat, cards, kind, leads in plays:
        if leads:
            won[holder] += trick
            trick = []
        trick += cards
        holder = seat
        kinds.append(kind)
        played.add(seat)
    won[holder] += trick
    return Tally(
        chimera,
        bid,
        out,
        traps=kinds.count("trap"),
        flight=int("flight" in kinds),
        idle=len(SEATS) - len(played),
        twos=tuple(cards.count(2) for cards in won),
        elevens=tuple(cards.count(11) for cards in won),
    )
