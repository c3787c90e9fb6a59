"""What a play may really be, given the part of it that showed."""

import math
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from companion.games.chimera.rules.cards import CHIMERA, COPIES, PI_XIU, UNKNOWN, Cards
from companion.games.chimera.rules.combinations import FLIGHT, SHAPES, Reading, Shape, Wild, readings
from companion.games.chimera.rules.hidden import possible_readings
from companion.games.chimera.watch.costs import Costs

SCORING = (2, 11)
SHAPE_OF = {(shape.kind, shape.size): shape for shape in SHAPES}
_MOST_MISSED, _MOST_SQUARED, _MOST_UNSEEN, _MOST_GUESSED = 4, 12, 6, 2


class Showing(NamedTuple):
    """What showed of one play."""

    cards: Cards
    doubts: tuple[tuple[bool, Cards], ...] = ()
    """For each unread thing, whether it is surely a card, and the guesses at it."""
    crowded: bool = False
    """Another play or an arm may have hidden some of it."""
    exact: bool = False
    """A person named these cards, some perhaps as unknown."""
    reading: Reading | None = None
    """What that person said they count as."""
    stacked: bool | None = None
    """Whether its one card looked like the top of a stack, if the camera could tell."""


UNSEEN = Showing(())


class Fill(NamedTuple):
    """A whole play that would show like that."""

    cost: float
    cards: Cards
    """An attached card that nothing settles is `UNKNOWN`."""
    reading: Reading | None
    inferred: Cards = ()
    """Those of `cards` that were not read."""
    squared: bool = False
    missed: bool = False
    """It takes a fan that lay in plain view to have had another card."""
    legal: bool = True


@lru_cache(maxsize=1024)
def fills(showing: Showing, wild: Wild, costs: Costs) -> tuple[Fill, ...]:
    """Every combination that could show like this, cheapest first."""
    if showing.exact:
        options = [showing.reading] if showing.reading else possible_readings(showing.cards, wild)
        return tuple(Fill(0.0, showing.cards, reading) for reading in options)
    best: dict[tuple[Cards, Reading | None], Fill] = {}
    for doubt_cost, guessed, unread in _readings_of_doubts(showing, costs):
        known = tuple(sorted(showing.cards + guessed))
        for cards, reading, choice in _completions(known, unread, wild, costs):
            missing = len(cards) - len(known) - unread
            squared = missing > 0 and len(known) + unread == 1
            if showing == UNSEEN or not missing:
                cost = costs.false_stack * bool(showing.stacked)
            elif squared:
                cost = costs.squared - math.log(cards.count(known[0]) / len(cards) if known else 1)
                if showing.stacked is not None:
                    doublings = math.log2(len(cards))
                    cost += (
                        costs.stack_shows / doublings if showing.stacked else costs.stack_hides * doublings
                    )
            else:
                cost = costs.further_card * (missing - 1) + (
                    costs.further_card if showing.crowded else costs.missed_card
                )
            inferred = tuple((Counter(cards) - Counter(showing.cards)).elements())
            missed = missing > 0 and len(showing.cards) > 1 and not (showing.crowded or showing.doubts)
            fill = Fill(doubt_cost + choice + cost, cards, reading, inferred, squared, missed)
            if (cards, reading) not in best or fill.cost < best[cards, reading].cost:
                best[cards, reading] = fill
    return tuple(sorted(best.values(), key=lambda fill: fill.cost))


def as_it_showed(showing: Showing, wild: Wild, costs: Costs) -> Fill | None:
    """The play if it broke the rules. Only cards that were read can be said to."""
    if not showing.cards:
        return None
    unread = (UNKNOWN,) * sum(certain for certain, _guesses in showing.doubts)
    cost = (
        costs.illegal
        + costs.illegal_card * min(3, len(set(showing.cards)))
        + costs.long_illegal * max(0, len(showing.cards) - 4)
        + costs.false_doubt * len(showing.doubts)
        + costs.false_stack * bool(showing.stacked)
    )
    cards = showing.cards + unread
    reading = showing.reading or next(iter(possible_readings(cards, wild)), None)
    return Fill(costs.illegal if showing.exact else cost, cards, reading, unread, legal=False)


def _readings_of_doubts(showing: Showing, costs: Costs) -> Iterator[tuple[float, Cards, int]]:
    """The cost, the cards that are as guessed, and how many others are cards."""
    each = []
    for index, (certain, guesses) in enumerate(showing.doubts[: 2 * _MOST_GUESSED]):
        guesses = guesses[:2] if index < _MOST_GUESSED else ()
        ways = [(0.3 + 1.2 * rank, (guess,), 0) for rank, guess in enumerate(guesses)]
        others: list[tuple[float, Cards, int]] = [(costs.false_doubt, (), 0), (costs.bad_guess, (), 1)]
        each.append([*ways, *others[certain:]])
    for ways_taken in product(*each):
        guessed = tuple(card for _cost, cards, _unread in ways_taken for card in cards)
        unread = sum(way[2] for way in ways_taken)
        if showing.cards or guessed or unread or showing == UNSEEN:
            alone = costs.all_unread * (not showing.cards and showing != UNSEEN)
            yield alone + sum(way[0] for way in ways_taken), guessed, unread


@lru_cache(maxsize=1024)
def _completions(known: Cards, unread: int, wild: Wild, costs: Costs) -> list[tuple[Cards, Reading, float]]:
    """The combinations that hold these cards and at least `unread` more, with what their details cost."""
    found = []
    least = len(known) + unread
    most = least + _MOST_MISSED if least > 1 else _MOST_SQUARED if known else _MOST_UNSEEN
    if not unread:
        found += [(known, reading, _details(known, reading, costs)) for reading in readings(known, wild)]
    if set(known) < {PI_XIU, CHIMERA} and least <= 2:
        found.append(((PI_XIU, CHIMERA), FLIGHT, 0.0))
    held = Counter(known)
    for shape in SHAPES:
        if max(least, len(known) + 1) <= shape.size <= most:
            for top in shape.ranks:
                reading = Reading(shape.kind, top, shape.size)
                for cards in _filled(held, shape, top, wild):
                    found.append((cards, reading, _details(cards, reading, costs)))
    return found


def _filled(held: Counter[int], shape: Shape, top: int, wild: Wild) -> Iterator[Cards]:
    ranks = range(top - shape.length + 1, top + 1)
    spare = (count - shape.width * (card in ranks) for card, count in held.items() if card != PI_XIU)
    if sum(count for count in spare if count > 0) > shape.groups * shape.group_size:
        return
    body = Counter(dict.fromkeys(ranks, shape.width))
    missing, bodies = body - held, [body]
    for rank in missing:
        # Where many cards are hidden, the Pi Xiu among them matters only in place of one that scores.
        if (
            held
            and rank <= shape.top_wild(wild)
            and (held[PI_XIU] or missing.total() <= 2 or rank in SCORING)
        ):
            bodies.append(body - Counter([rank]) + Counter([PI_XIU]))
    for one in bodies:
        attached = held - one
        if shape.group_size == 2:
            attached += Counter(card if card < PI_XIU else UNKNOWN for card in attached if attached[card] % 2)
        cards, room = one + attached, shape.groups * shape.group_size - attached.total()
        if room < 0 or (shape.group_size == 2 and attached[CHIMERA]):
            continue
        is_trap = shape.kind == "triple_single" and cards[top] == 4
        if not is_trap and all(count <= COPIES.get(card, count) for card, count in cards.items()):
            yield (*sorted(cards.elements()), *[UNKNOWN] * room)


def _details(cards: Cards, reading: Reading, costs: Costs) -> float:
    """The cost of the choices that a reading leaves open: which cards are attached, and the Pi Xiu."""
    shape = SHAPE_OF.get((reading.kind, reading.size))
    if shape is None or shape.size == 1:
        return 0.0
    body = range(reading.rank - shape.length + 1, reading.rank + 1)
    wild = any(cards.count(rank) < shape.width for rank in body)
    named = shape.groups - cards.count(UNKNOWN) // (shape.group_size or 1)
    return costs.pi_xiu * wild + costs.any_card * named
