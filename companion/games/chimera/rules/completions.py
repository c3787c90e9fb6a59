"""Which card can come next in a play that is named in ascending order.

A leader has over 100,000 possible plays, so they are not listed. Instead each possible body is
asked whether the cards named so far can still grow into it and its attached cards.
"""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from companion.games.chimera.rules.cards import ALL_CARDS, CHIMERA, HERO, PI_XIU, Cards
from companion.games.chimera.rules.combinations import SHAPES, Reading, Wild, beats


@dataclass(frozen=True)
class _Plan:
    body: Mapping[int, int]
    groups: int = 0
    group_size: int = 0
    top_wild: int = 0


def next_cards(
    named: Cards, unseen: Mapping[int, int], most: int, to_beat: Reading | None, wild: Wild
) -> list[int]:
    """The cards that can follow `named` in a legal play of at most `most` of the `unseen` cards."""
    so_far = Counter(named)
    if any(count > unseen[card] for card, count in so_far.items()):
        return []
    last = named[-1] if named else 1
    plans = [
        plan
        for plan in _plans(most, to_beat, wild)
        if all(count <= unseen[card] for card, count in plan.body.items())
        and _can_grow(plan, so_far, last, unseen)
    ]
    found = []
    for card in range(last, CHIMERA + 1):
        longer = so_far + Counter([card])
        if longer[card] <= unseen[card] and any(_can_grow(plan, longer, card, unseen) for plan in plans):
            found.append(card)
    return found


def _plans(most: int, to_beat: Reading | None, wild: Wild) -> Iterator[_Plan]:
    if most >= 2 and (to_beat is None or to_beat.kind != "flight"):
        yield _Plan({PI_XIU: 1, CHIMERA: 1})
    for shape in SHAPES:
        if shape.size > most:
            continue
        top_wild = shape.top_wild(wild)
        for top in shape.ranks:
            if to_beat and not beats(Reading(shape.kind, top, shape.size), to_beat):
                continue
            body = dict.fromkeys(range(top - shape.length + 1, top + 1), shape.width)
            yield _Plan(body, shape.groups, shape.group_size, top_wild)
            for rank in body:
                if rank <= top_wild:
                    yield _Plan(body | {rank: shape.width - 1, PI_XIU: 1}, shape.groups, shape.group_size)


def _can_grow(plan: _Plan, named: Counter[int], last: int, unseen: Mapping[int, int]) -> bool:
    if any(card < last and named[card] < count for card, count in plan.body.items()):
        return False
    # How many of each card are attached already, and how many could be by the end.
    least = {card: max(0, named[card] - plan.body.get(card, 0)) for card in ALL_CARDS}
    most = {
        card: unseen[card] - plan.body.get(card, 0) if card >= last else least[card] for card in ALL_CARDS
    }
    if plan.group_size < 2:
        return sum(least.values()) <= plan.groups <= sum(most.values())
    if least[CHIMERA]:
        return False
    if not least[PI_XIU] and _make_pairs(plan.groups, least, most):
        return True
    return bool(most[PI_XIU]) and any(
        _make_pairs(plan.groups - 1, least | {rank: max(0, least[rank] - 1)}, most | {rank: most[rank] - 1})
        for rank in range(1, plan.top_wild + 1)
        if most[rank]
    )


def _make_pairs(pairs: int, least: Mapping[int, int], most: Mapping[int, int]) -> bool:
    needed = [(least[rank] + 1) // 2 for rank in range(1, HERO + 1)]
    possible = [most[rank] // 2 for rank in range(1, HERO + 1)]
    return all(map(int.__le__, needed, possible)) and sum(needed) <= pairs <= sum(possible)
