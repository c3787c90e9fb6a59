"""The list of combinations that panel and phone show, true to one table's rules and cards."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from companion.games.chimera.rules.bidding import SEATS
from companion.games.chimera.rules.cards import CHIMERA, PI_XIU, Cards, parse_cards
from companion.games.chimera.rules.combinations import SHAPES, Reading, Shape, Wild, beating_any, readings
from companion.games.chimera.rules.hand import Hand
from companion.games.chimera.rules.match import Match
from companion.games.chimera.wording import KIND_NAMES
from companion.i18n import N_, _

_EXAMPLES = {
    "single": ("7", N_("Any one card")),
    "pair": ("7 7", N_("Two alike")),
    "triple": ("7 7 7", N_("Three alike")),
    "triple_single": ("7 7 7 2", N_("Ranked by the triple")),
    "triple_pair": ("7 7 7 2 2", N_("Ranked by the triple")),
    "straight": ("3 4 5 6 7", N_("5 or more in a row")),
    "pair_run": ("3 3 4 4 5 5", N_("3 or more pairs in a row")),
    "triple_run": ("4 4 4 5 5 5", N_("2 or more triples in a row")),
    "triple_run_singles": ("4 4 4 5 5 5 1 9", N_("A card per triple")),
    "triple_run_pairs": ("4 4 4 5 5 5 1 1 9 9", N_("A pair per triple")),
    "four_singles": ("7 7 7 7 2 9", N_("Not a trap")),
    "four_pairs": ("7 7 7 7 2 2 9 9", N_("Not a trap")),
    "trap": ("7 7 7 7", N_("Beats all but a higher trap and the flight")),
    "flight": ("P C", N_("Beats everything")),
}


@dataclass(frozen=True)
class Combination:
    kind: str
    name: str
    note: str
    cards: tuple[int, ...]
    """An example. If the kind can beat the table, the lowest that does."""
    beats_as: Reading | None
    """What the example counts as, if it beats the table."""


def combinations(match: Match | None) -> list[Combination]:
    """Every kind, in the language being spoken. One beats the table only with cards that are still to be played."""
    listed = []
    for kind, (example, note) in _EXAMPLES.items():
        reply = next(_replies(kind, match.hand, match.wild), None) if match and match.hand.standing else None
        reading, cards = reply or (None, parse_cards(example.split()))
        body_first = tuple(sorted(cards, key=cards.count, reverse=True))
        listed.append(Combination(kind, _(KIND_NAMES[kind]), _(note), body_first, reading))
    return listed


def _replies(kind: str, hand: Hand, wild: Wild) -> Iterator[tuple[Reading, Cards]]:
    """Plays of this kind that someone could still hold and that beat the table, the lowest first."""
    most = max(hand.left[seat] for seat in SEATS if seat != hand.plays[-1].seat)
    unseen = Counter(hand.unseen)
    candidates: Iterator[tuple[Reading, Counter[int]]] = (
        (Reading(kind, rank, shape.size), _example(shape, rank, unseen))
        for shape in SHAPES
        if shape.kind == kind
        for rank in reversed(shape.ranks)
    )
    if kind == "flight":
        candidates = iter([(Reading(kind, CHIMERA, 2), Counter([PI_XIU, CHIMERA]))])
    for reading, counts in candidates:
        cards = tuple(sorted(counts.elements()))
        held = counts <= unseen and len(cards) <= most
        if held and beating_any([reading], hand.standing) and reading in readings(cards, wild):
            yield reading, cards


def _example(shape: Shape, top: int, unseen: Counter[int]) -> Counter[int]:
    """The body, with the Pi Xiu for a card that is gone, and the lowest other cards attached."""
    body = Counter(dict.fromkeys(range(top - shape.length + 1, top + 1), shape.width))
    cards = (body & unseen) + Counter({PI_XIU: (body - unseen).total()})
    spare = unseen - cards
    groups = [
        [card] * shape.group_size
        for card in sorted(spare, key=lambda card: (card in body, card))
        for _group in range(spare[card] // max(1, shape.group_size))
    ]
    return cards + Counter(card for group in groups[: shape.groups] for card in group)
