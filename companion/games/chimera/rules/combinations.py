"""The 14 combinations: how a set of cards reads, and what beats what."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from companion.games.chimera.rules.cards import CHIMERA, HERO, PI_XIU, TEXT, Cards

LARGEST_HAND = 20
TOP_NUMBER = 12


class Reading(NamedTuple):
    kind: str
    rank: int
    size: int

    def as_json(self) -> dict[str, Any]:
        return {"kind": self.kind, "rank": TEXT[self.rank], "size": self.size}


@dataclass(frozen=True)
class Wild:
    """The house rules about the Pi Xiu."""

    hero: bool = False
    trap: bool = False
    runs_only: bool = False


@dataclass(frozen=True)
class Shape:
    """A body of `length` consecutive ranks, `width` cards of each, and groups of attached cards."""

    kind: str
    width: int
    length: int
    groups: int
    group_size: int

    @property
    def size(self) -> int:
        return self.width * self.length + self.groups * self.group_size

    @property
    def ranks(self) -> range:
        """What the top of the body can be, highest first."""
        if self.size == 1:
            return range(CHIMERA, 0, -1)
        return range(HERO if self.length == 1 else TOP_NUMBER, self.length - 1, -1)

    def top_wild(self, wild: Wild) -> int:
        """The highest rank that the Pi Xiu can stand for here, or 0 if it is not wild."""
        if self.size == 1 or (self.kind == "trap" and not wild.trap) or (wild.runs_only and self.length == 1):
            return 0
        return HERO if wild.hero else TOP_NUMBER


# kind: cards of each rank, lengths of the body, attached groups for each rank, cards in a group
_KINDS = {
    "single": (1, range(1, 2), 0, 0),
    "pair": (2, range(1, 2), 0, 0),
    "pair_run": (2, range(3, 13), 0, 0),
    "triple": (3, range(1, 2), 0, 0),
    "triple_run": (3, range(2, 13), 0, 0),
    "triple_single": (3, range(1, 2), 1, 1),
    "triple_pair": (3, range(1, 2), 1, 2),
    "triple_run_singles": (3, range(2, 13), 1, 1),
    "triple_run_pairs": (3, range(2, 13), 1, 2),
    "straight": (1, range(5, 13), 0, 0),
    "four_singles": (4, range(1, 2), 2, 1),
    "four_pairs": (4, range(1, 2), 2, 2),
    "trap": (4, range(1, 2), 0, 0),
}
KINDS = (*_KINDS, "flight")
FLIGHT = Reading("flight", CHIMERA, 2)
SHAPES = tuple(
    shape
    for kind, (width, lengths, groups, group_size) in _KINDS.items()
    for length in lengths
    if (shape := Shape(kind, width, length, groups * length, group_size)).size <= LARGEST_HAND
)
STANDARD = Wild()


def _bodies(shape: Shape) -> Iterator[tuple[Reading, int]]:
    for rank in shape.ranks:
        yield Reading(shape.kind, rank, shape.size), ((1 << shape.length) - 1) << (rank - shape.length + 1)


# Sets of ranks are bit masks, which keeps `companion check -` at tens of thousands of plays a second.
_BY_SIZE = {
    size: [(shape, list(_bodies(shape))) for shape in SHAPES if shape.size == size]
    for size in range(2, LARGEST_HAND + 1)
}


def readings(cards: Cards, wild: Wild = STANDARD) -> list[Reading]:
    """Every way in which the cards form a combination. A leader's default comes first."""
    if len(cards) == 1:
        return [Reading("single", cards[0], 1)]
    if cards == (PI_XIU, CHIMERA):
        return [FLIGHT]
    if len(cards) == 4 and cards[0] == cards[3]:
        return [Reading("trap", cards[0], 4)]

    held = [-1] + [0] * LARGEST_HAND  # held[n]: the ranks of which there are at least n
    odd = previous = count = 0
    for card in cards[:LARGEST_HAND]:
        count = count + 1 if card == previous else 1
        previous = card
        held[count] |= 1 << card
        odd ^= 1 << card
    has_pi_xiu = PI_XIU in cards
    odd &= ~(1 << PI_XIU)

    found = []
    for shape, bodies in _BY_SIZE.get(len(cards), ()):
        wild_ranks = (2 << shape.top_wild(wild)) - 2 if has_pi_xiu else 0
        full, one_short = held[shape.width], held[shape.width - 1] & wild_ranks
        for reading, body in bodies:
            missing = body & ~full
            if missing and not _one_of(missing, one_short):
                continue
            if shape.group_size == 2:
                unpaired = odd ^ missing ^ (body if shape.width % 2 else 0)
                paired = _one_of(unpaired, wild_ranks) if has_pi_xiu and not missing else not unpaired
                if not paired:
                    continue
            found.append(reading)
    return found


def _one_of(ranks: int, allowed: int) -> bool:
    return ranks.bit_count() == 1 and bool(ranks & allowed)


def strength(reading: Reading) -> tuple[int, int]:
    return {"flight": 2, "trap": 1}.get(reading.kind, 0), reading.rank


def beats(reading: Reading, other: Reading) -> bool:
    alike = reading.kind == other.kind and reading.size == other.size
    return (alike or strength(reading)[0] > strength(other)[0]) and strength(reading) > strength(other)


def beating(options: Sequence[Reading], other: Reading | None) -> list[Reading]:
    """The readings that may be played on `other`, the default first. With no `other`, any may."""
    return beating_any(options, [other] if other else [])


def beating_any(options: Sequence[Reading], others: Sequence[Reading]) -> list[Reading]:
    """As `beating`, on a play that could be any of `others`."""
    if not others:
        return list(options)
    allowed = (reading for reading in options if any(beats(reading, other) for other in others))
    return sorted(allowed, key=strength, reverse=True)


def weakest(options: Sequence[Reading]) -> list[Reading]:
    """The lowest reading of each kind, the weakest first."""
    lowest: dict[str, Reading] = {}
    for reading in sorted(options, key=strength):
        lowest.setdefault(reading.kind, reading)
    return list(lowest.values())
