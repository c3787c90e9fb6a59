"""Plays with cards that were not seen: what they could count as, and what those cards could be."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache

from companion.games.chimera.rules.cards import ALL_CARDS, CHIMERA, COPIES, PI_XIU, UNKNOWN, Cards
from companion.games.chimera.rules.combinations import FLIGHT, SHAPES, Reading, Shape, Wild, readings


@lru_cache(maxsize=4096)
def possible_readings(cards: Cards, wild: Wild) -> tuple[Reading, ...]:
    """Every reading that some filling of the unknown cards has. With none unknown, the default comes first."""
    if UNKNOWN not in cards:
        return tuple(readings(cards, wild))
    seen = Counter(card for card in cards if card != UNKNOWN)
    hidden = cards.count(UNKNOWN)
    found = [
        Reading(shape.kind, rank, shape.size)
        for shape in SHAPES
        if shape.size == len(cards)
        for rank in shape.ranks
        if any(_fits(held, hidden, shape, rank) for held in _with_pi_xiu_as(seen, shape, wild))
    ]
    if len(cards) == 2 and seen.keys() <= {PI_XIU, CHIMERA}:
        found.append(FLIGHT)
    return tuple(found)


def hidden_cards(
    cards: Cards, counted_as: Sequence[Reading], unseen: Mapping[int, int], wild: Wild
) -> set[int]:
    """What an unknown card of this play could be. Among cards that form nothing, it could be any."""
    candidates = {card for card in ALL_CARDS if unseen[card]}
    if not counted_as:
        return candidates
    return {
        card
        for card in candidates
        if not set(counted_as).isdisjoint(possible_readings(tuple(sorted((*cards[:-1], card))), wild))
    }


def _with_pi_xiu_as(seen: Counter[int], shape: Shape, wild: Wild) -> list[Counter[int]]:
    """The seen cards as they are, and with the Pi Xiu turned into each rank that it can stand for."""
    ranks = range(1, shape.top_wild(wild) + 1) if seen[PI_XIU] else ()
    return [seen, *(seen - Counter([PI_XIU]) + Counter([rank]) for rank in ranks)]


def _fits(held: Counter[int], hidden: int, shape: Shape, top: int) -> bool:
    body = Counter(dict.fromkeys(range(top - shape.length + 1, top + 1), shape.width))
    needed = body - held
    if shape.group_size == 2:
        unpaired = [card for card, count in (held - body).items() if count % 2]
        if any(COPIES[card] == 1 for card in unpaired):
            return False
        needed += Counter(unpaired)
    return needed.total() <= hidden
