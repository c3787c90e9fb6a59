"""The tallies that the explanations of a finished hand come to, each with its chance."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from companion.games.chimera.rules.bidding import SEATS
from companion.games.chimera.rules.cards import COPIES, PI_XIU, UNKNOWN, Cards
from companion.games.chimera.rules.scoring import MOST, Tally
from companion.games.chimera.watch.costs import Costs
from companion.games.chimera.watch.explanation import Explanation, Played, counts_fit, dealt
from companion.games.chimera.watch.fills import SHAPE_OF, Fill
from companion.games.chimera.watch.tricks import Option, Trick

_WIDTH, _MOST = 8.0, 24
_FULL_HAND = 12
_NEGLIGIBLE = 7e-4
_MOST_SUMS = 16
"""For each number of cards. A hand with more is in so much doubt that it is asked about anyway."""

# A sum over tricks is packed into one number, so that adding tricks is adding numbers.
# Four bits each: the 2s of each seat, their 11s, traps and the flight. Above them, the cards of whoever went out.
_TWOS, _ELEVENS, _TRAPS, _FLIGHT, _CARDS = 0, 12, 24, 28, 32

Sums = dict[int, tuple[float, float, tuple[Option, ...]]]
"""For each packed sum: its weight, and the weight and the options of its likeliest way."""


class Outcome(NamedTuple):
    weight: float
    tally: Tally
    explanation: Explanation
    options: tuple[Option, ...]
    """One for each trick."""
    miscounted: bool


def outcomes(
    ended: Sequence[Explanation], bid: int, squaring: float, taking_back: float, costs: Costs
) -> list[Outcome]:
    """Their weights add up to 1. The factors say how much rarer than usual this table squares up and takes back."""
    found = []
    for one in ended[:_MOST]:
        if one.cost < ended[0].cost + _WIDTH:
            kept = sum(_kept(one, back, costs) for back in one.take_backs)
            weight = math.exp(ended[0].cost - one.cost + one.ending - kept)
            weight *= taking_back ** len(one.take_backs)
            found += [
                Outcome(weight * own.weight, own.tally, one, *own[3:])
                for own in _own(one, bid, squaring, costs)
            ]
    total = sum(outcome.weight for outcome in found)
    return [outcome._replace(weight=outcome.weight / total) for outcome in found]


def likeliest_options(one: Explanation) -> tuple[Option, ...]:
    """For each trick, the reading that suits the cards that have yet to show, and those left in each hand."""
    unseen, chosen, tricks = one.unseen(), [], one.tricks()
    if not tricks:
        return ()
    assert one.chimera is not None
    excess = [
        one.left[seat]
        - dealt(seat, one.chimera)
        + sum(_cards(last, last.trick.options[0])[seat] for last in tricks)
        for seat in SEATS
    ]
    for last in tricks:
        option = last.trick.options[0]
        if any(fill.inferred for fill in option.fills):
            wanted = [cards - more for cards, more in zip(_cards(last, option), excess, strict=True)]
            option = min(
                last.trick.options,
                key=lambda other: (
                    math.dist(_cards(last, other), wanted),
                    other.cost - math.log(_available(other, unseen)),
                ),
            )
            excess = [cards - aim for cards, aim in zip(_cards(last, option), wanted, strict=True)]
        chosen.append(option)
    return tuple(chosen)


def _cards(last: Played, option: Option) -> list[int]:
    """How many each seat plays in this reading of a trick."""
    sizes = [0] * len(SEATS)
    for seat, fill in zip(last.seats, option.fills, strict=True):
        sizes[seat] += len(fill.cards)
    return sizes


def _kept(one: Explanation, back: Played, costs: Costs) -> float:
    """Cards that are taken back mostly show again, which those of a won trick never do."""
    later = (play for play in one.plays() if play.seat == back.seat and play.heap.at > back.heap.at)
    if any(set(play.heap.showing.cards) & set(back.heap.showing.cards) for play in later):
        return 0.0
    return costs.never_again_though_out if back.seat == one.out else costs.never_again


def _own(one: Explanation, bid: int, squaring: float, costs: Costs) -> list[Outcome]:
    assert one.out is not None and one.chimera is not None
    memo = one.top.memo if one.top else {}
    key = (one.out, bid, squaring)
    if key not in memo:
        played_last = one.top is not None and one.top.seat == one.out
        active = {play.seat for play in one.plays()} | {one.out, one.chimera}
        memo[key] = []
        for total, (weight, _best, options) in _summed(one, squaring).items():
            twos, elevens = (
                tuple(total >> start + 4 * seat & 15 for seat in SEATS) for start in (_TWOS, _ELEVENS)
            )
            left = dealt(one.out, one.chimera) - (total >> _CARDS)
            weight *= counts_fit(left, costs, played_last=played_last)
            weight *= math.exp(-costs.twice) ** (max(0, sum(twos) - 4) + max(0, sum(elevens) - 4))
            traps, flight = min(MOST["traps"], total >> _TRAPS & 15), min(1, total >> _FLIGHT & 15)
            idle = len(SEATS) - len(active) if one.top else 0
            tally = Tally(
                one.chimera, bid, one.out, traps, flight, idle, _at_most_four(twos), _at_most_four(elevens)
            )
            memo[key].append(Outcome(weight, tally, one, options, bool(left) or not played_last))
        heaviest = max(outcome.weight for outcome in memo[key])
        memo[key] = [outcome for outcome in memo[key] if outcome.weight >= 1e-6 * heaviest]
    own: list[Outcome] = memo[key]
    return own


def _summed(one: Explanation, squaring: float) -> Sums:
    assert one.out is not None
    sums: Sums = {0: (1.0, 1.0, ())}
    most = max(0, one.left[one.out]) if one.top else 0
    for last in one.tricks():
        most += sum(size for seat, size in zip(last.seats, last.trick.sizes, strict=True) if seat == one.out)
        more, longer = _of_trick(one, last, squaring), Sums()
        for total, (weight, best, options) in sums.items():
            for added, (chance, likeliest, option) in more.items():
                if total + added >> _CARDS <= most:
                    _add(longer, total + added, weight * chance, best * likeliest, options + option)
        sums = _weighty(longer)
    return sums


def _weighty(sums: Sums) -> Sums:
    """The counts may yet call for a rare number of cards, so each number keeps its own best."""
    kept: dict[int, list[int]] = defaultdict(list)
    for total in sorted(sums, key=lambda total: -sums[total][0]):
        alike = kept[total >> _CARDS]
        if not alike or (len(alike) < _MOST_SUMS and sums[total][0] >= _NEGLIGIBLE * sums[alike[0]][0]):
            alike.append(total)
    return {total: sums[total] for alike in kept.values() for total in alike}


def _of_trick(one: Explanation, last: Played, squaring: float) -> Sums:
    assert one.out is not None
    is_open = last is one.top and (one.passes < 2 or last.seat == one.out)
    trick: Trick = last.trick if is_open else last.trick.won
    winner = one.out if is_open else last.seat
    # A player who is not out cannot have hidden more cards than they had left.
    room = tuple(99 if seat == one.out else min(12, one.left[seat]) for seat in last.seats)
    lead = last
    while not lead.leads and lead.before.top:
        lead = lead.before.top
    held = lead.before.left[lead.seat] if lead.before.left else _FULL_HAND
    early = math.exp(trick.costs.short_from_full_hand * (held >= _FULL_HAND))
    key = (winner, room, one.counts, squaring, early)
    if key not in trick.memo:
        unseen, sums = one.unseen(), Sums()
        for option in trick.options:
            weight = math.exp(trick.cost - option.cost) * _available(option, unseen)
            weight /= early if len(option.fills[0].cards) <= 2 else 1
            total = 0
            for fill, size, most in zip(option.fills, last.trick.sizes, room, strict=True):
                weight *= (squaring if fill.squared else 1) * (
                    1e-3 if len(fill.cards) - size >= most > 0 else 1
                )
                total += _worth(fill.cards, winner) + (len(fill.cards) << _CARDS if most == 99 else 0)
                kind = fill.reading.kind if fill.reading else None
                total += ((kind == "trap") << _TRAPS) + ((kind == "flight") << _FLIGHT)
            for cards, chance in _unknown_cards(option.fills, unseen):
                _add(sums, total + _worth(cards, winner), weight * chance, weight * chance, (option,))
        trick.memo[key] = _weighty(sums)
    cached: Sums = trick.memo[key]
    return cached


def _add(sums: Sums, total: int, weight: float, best: float, options: tuple[Option, ...]) -> None:
    old = sums.get(total)
    if old is None:
        sums[total] = (weight, best, options)
    else:
        sums[total] = (old[0] + weight, best, options) if best > old[1] else (old[0] + weight, *old[1:])


def _worth(cards: Cards, winner: int) -> int:
    return (cards.count(2) << _TWOS + 4 * winner) + (cards.count(11) << _ELEVENS + 4 * winner)


def _available(option: Option, unseen: Mapping[int, int]) -> float:
    """How much likelier it is that its inferred cards were hidden, now that we know which never showed."""
    hidden = [card for fill in option.fills for card in fill.inferred if card != UNKNOWN]
    if not hidden:
        return 1.0
    shown = {
        card
        for fill in option.fills
        for card in fill.cards
        if fill.cards.count(card) > fill.inferred.count(card)
    }
    ratio = sum(COPIES.values()) / (sum(unseen.values()) + 5)
    likelihood = 1.0
    for card, count in Counter(hidden).items():
        usual = math.comb(max(count, COPIES[card] - (card in shown)), count)
        likelihood *= math.comb(unseen[card], count) / usual * ratio**count
    return max(1e-4, min(30.0, likelihood))


def _unknown_cards(made: Sequence[Fill], unseen: Mapping[int, int]) -> Iterator[tuple[Cards, float]]:
    """The chance that the unknown cards hold nothing that scores, or 2s, or 11s. Players attach low cards."""
    rest = 1.0
    for fill in made:
        if unknown := fill.cards.count(UNKNOWN):
            shape = SHAPE_OF.get((fill.reading.kind, fill.reading.size)) if fill.reading else None
            body = (
                range(fill.reading.rank - shape.length + 1, fill.reading.rank + 1)
                if shape and fill.reading
                else ()
            )
            owed = tuple(
                rank for rank in body if shape for _card in range(shape.width - fill.cards.count(rank))
            )
            if (
                owed and not fill.inferred
            ):  # a person left cards of the body unknown, and one of them may be the Pi Xiu
                wild = 0.25 * rest * unseen[PI_XIU] * (len(fill.cards) > 1)
                yield from ((owed[:unknown], rest - wild), (owed[1:unknown], wild))
                return
            size = 2 if shape and shape.group_size == 2 and unknown > 1 else 1
            ways = {card: math.comb(count, size) * (2 if card <= 5 else 1) for card, count in unseen.items()}
            for card in (2, 11):
                chance = rest * min(0.8, unknown // size * ways[card] / max(1, sum(ways.values())))
                rest -= chance
                if chance:
                    yield (card,) * size, chance
    yield (), rest


def _at_most_four(counts: tuple[int, ...]) -> tuple[int, ...]:
    kept: list[int] = []
    for count in counts:
        kept.append(min(count, 4 - sum(kept)))
    return tuple(kept)
