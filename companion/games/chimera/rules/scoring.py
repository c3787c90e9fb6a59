"""What a hand is worth, item by item."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from typing import Any

from companion.games.chimera.rules.bidding import SEATS
from companion.games.chimera.rules.hand import Hand

BONUS = 25
HUNT = 20
TWO, ELEVEN = 10, 5


@dataclass(frozen=True)
class Tally:
    """All that decides a hand's score. It is counted from the plays, or told by the table."""

    chimera: int
    bid: int
    out: int
    traps: int = 0
    flight: int = 0
    idle: int = 0
    """Hunters who played no card."""
    twos: tuple[int, ...] = (0, 0, 0)
    elevens: tuple[int, ...] = (0, 0, 0)


@dataclass(frozen=True)
class Item:
    seat: int
    code: str
    points: int
    count: int = 1


@dataclass(frozen=True)
class Sheet:
    """One row of the score sheet."""

    items: tuple[Item, ...]
    tally: Tally | None = None

    @property
    def points(self) -> list[int]:
        return [sum(item.points for item in self.items if item.seat == seat) for seat in SEATS]

    def as_json(self) -> dict[str, Any]:
        told = {key: getattr(self.tally, key, None) for key in ("chimera", "bid", "out")}
        return told | {"points": self.points, "items": [asdict(item) for item in self.items]}


def count_hand(hand: Hand) -> Tally | None:
    """None while the hand goes on."""
    contract, out = hand.bidding.contract, hand.out
    if contract is None or out is None:
        return None
    chimera, bid = contract
    won: list[list[int]] = [[] for _ in SEATS]
    for trick in hand.tricks:
        won[trick[-1].seat] += [card for play in trick for card in play.cards]
    kinds = [play.reading.kind for play in hand.plays if play.reading]
    return Tally(
        chimera,
        bid,
        out,
        traps=kinds.count("trap"),
        flight=int("flight" in kinds),
        idle=len(set(SEATS) - {chimera} - {play.seat for play in hand.plays}),
        twos=tuple(cards.count(2) for cards in won),
        elevens=tuple(cards.count(11) for cards in won),
    )


def score_tally(tally: Tally) -> Sheet:
    return Sheet(tuple(item for item in _items(tally) if item.count), tally)


def score_by_hand(points: Sequence[int], tally: Tally | None = None) -> Sheet:
    return Sheet(tuple(Item(seat, "by_hand", points[seat]) for seat in SEATS), tally)


def _items(tally: Tally) -> Iterator[Item]:
    if tally.out == tally.chimera:
        yield Item(tally.chimera, "bid_won", 2 * tally.bid)
        for code, count in (("traps", tally.traps), ("flight", tally.flight), ("idle", tally.idle)):
            yield Item(tally.chimera, code, BONUS * count, count)
    else:
        yield Item(tally.chimera, "bid_lost", -tally.bid)
        yield from (Item(seat, "hunt", HUNT) for seat in SEATS if seat != tally.chimera)
    for seat in SEATS:
        yield Item(seat, "twos", TWO * tally.twos[seat], tally.twos[seat])
        yield Item(seat, "elevens", ELEVEN * tally.elevens[seat], tally.elevens[seat])
