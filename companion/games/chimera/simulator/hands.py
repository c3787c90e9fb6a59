"""The simulated players' cards, and how they choose from them."""

import random
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from companion.games.chimera.rules.cards import COPIES, HERO, PI_XIU, Cards
from companion.games.chimera.rules.combinations import SHAPES, Reading, beating, readings


class Card(NamedTuple):
    rank: int
    suit: int


def shuffled_deck(chance: random.Random) -> list[Card]:
    deck = [Card(rank, suit) for rank, copies in COPIES.items() for suit in range(copies)]
    chance.shuffle(deck)
    return deck


def choose_play(hand: list[Card], to_beat: Reading | None, chance: random.Random) -> list[Card]:
    """A leader sheds many low cards. A follower usually plays the least that will do. Empty is a pass."""
    held = Counter(card.rank for card in hand)
    plays = [play for play in dict.fromkeys(_plays(held, to_beat)) if beating(readings(play), to_beat)]
    if not plays or (to_beat and chance.random() < 0.2):
        return []
    weight = 0.0 if to_beat else 2.0
    ranks = min(plays, key=lambda play: sum(play) / len(play) - weight * len(play) + chance.uniform(0, 3))
    return [
        card for rank, count in Counter(ranks).items() for card in [c for c in hand if c.rank == rank][:count]
    ]


def _plays(held: Counter[int], to_beat: Reading | None) -> Iterator[Cards]:
    if held[PI_XIU] and held[PI_XIU + 1]:
        yield (PI_XIU, PI_XIU + 1)
    for shape in SHAPES:
        if shape.size > held.total() or (to_beat and shape.kind not in (to_beat.kind, "trap")):
            continue
        for top in shape.ranks:
            body = Counter(dict.fromkeys(range(top - shape.length + 1, top + 1), shape.width))
            if (body - held).total() == 1 and held[PI_XIU] and top < HERO:
                body = (body & held) + Counter([PI_XIU])
            if body - held:
                continue
            spare = [rank for rank in sorted(held) if rank not in body and held[rank] >= shape.group_size]
            if len(spare) >= shape.groups:
                yield tuple(sorted([*body.elements(), *spare[: shape.groups] * shape.group_size]))
