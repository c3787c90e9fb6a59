"""The ways in which the cards and arms of one rest make plays: how many, in which order, and with which arm."""

import cmath
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, permutations
from typing import NamedTuple

from companion.games.chimera.rules.cards import parse_card
from companion.games.chimera.rules.judging import parse_play
from companion.games.chimera.watch.costs import Costs
from companion.games.chimera.watch.fills import SCORING, UNSEEN, Showing
from companion.games.chimera.watch.steps import Bound, Look, neighbours
from companion.games.chimera.watch.tracker import distance
from companion.games.chimera.watch.tricks import Trick
from companion.watch.changes import Piece, Reach
from companion.watch.seating import Cues
from vision.process.messages import apart

_TOUCHING, _OVERLAP = 0.55, 0.8
_MOST_HEAPS, _MOST_PLAYS, _MOST_REACHES, _MOST_SCRIPTS = 4, 3, 5, 8
_WIDTH = 9.0

Group = tuple[Piece, ...]


@dataclass(frozen=True, eq=False)
class Heap:
    """Cards that may be one play."""

    ids: tuple[int, ...]
    """Of its pieces. A play that was never seen has one negative id."""
    showing: Showing
    cues: Cues
    at: float
    seen: float
    """When the rest came that showed it."""
    pieces: Group = ()
    seat: int | None = None
    """Whose a person said it was."""
    bound: bool = False
    shaky: bool = False
    """It came while the camera could not watch, or was joined together on no arm's evidence."""

    @property
    def identities(self) -> int:
        """A bit for each physical card."""
        return sum({1 << piece.same % 4096 for piece in self.pieces if piece.card})

    def joined(self, rest: "Heap", *, shaky: bool) -> "Heap":
        """This play with the cards of a second go."""
        pieces = self.pieces + rest.pieces
        return replace(
            self,
            ids=self.ids + rest.ids,
            pieces=pieces,
            showing=_showing(pieces),
            seen=rest.seen,
            shaky=shaky,
        )


class Script(NamedTuple):
    """One account of a rest: perhaps an arm that took cards away, and then heaps, in order."""

    cost: float
    remover: Reach | None
    heaps: tuple[Heap, ...]
    swept_unseen: Heap | None = None
    """A play that came before the cards were taken away, and went with them."""


def heaps_of(pieces: Sequence[Piece]) -> list[Group]:
    """Pieces that touch, directly or through others."""
    groups: list[Group] = [(piece,) for piece in pieces]
    while len(groups) > 1:
        one, other = min(combinations(groups, 2), key=lambda pair: _gap(*pair))
        if _gap(one, other) > _TOUCHING:
            break
        groups = [*(group for group in groups if group not in (one, other)), one + other]
    return groups


def bound_heap(bound: Bound, reach: Reach | None = None) -> Heap:
    showing = _showing(bound.pieces)
    if bound.words:
        cards, reading = parse_play(bound.words, "ace_low")
        showing = Showing(cards, exact=True, reading=reading)
    cues = _cues(bound.ids[0], bound.pieces, reach)
    return Heap(bound.ids, showing, cues, bound.at, bound.at, bound.pieces, bound.seat, bound=True)


def stray_cost(heap: Heap, costs: Costs, *, won: int, before_lead: bool, bid: bool) -> float:
    """That the heap is no play. `won` has a bit for each card that has been played."""
    read = [piece for piece in heap.pieces if piece.card or piece.certain]
    if heap.bound or not heap.pieces:
        return math.inf
    fresh = [piece for piece in read if not won >> piece.same % 4096 & 1]
    if not fresh and read and heap.cues.reach and not any(piece.rim or piece.familiar for piece in read):
        return costs.known_stray + 2.5  # won cards that an arm lays in the middle may be new ones, misread
    if not fresh or (not bid and before_lead and set(heap.showing.cards) <= set(SCORING)):
        return costs.pile
    if all(piece.rim for piece in read):
        return costs.pile + len(fresh)
    dealt = before_lead and len(read) in (1, 3)  # the face-up card, or the den
    if dealt and not bid:
        return costs.pile + costs.any_card + len(read) - 1
    if dealt and not heap.shaky:
        return costs.stray + 1
    if heap.shaky or all(piece.familiar for piece in fresh):
        return costs.known_stray + len(fresh) - 1
    return costs.stray + costs.any_card * min(6, len(fresh))


def scripts(look: Look, empty: Trick, *, sees_arms: bool) -> list[Script]:
    """The likeliest few. `empty` is a trick with no play, to judge what looks like one."""
    rest, costs = look.rest, empty.costs
    reaches = sorted(
        sorted(rest.reaches, key=lambda one: -one.confidence)[:_MOST_REACHES], key=lambda one: one.at
    )
    fixed = {bound.pieces: bound for bound in look.bound if bound.pieces}
    removal = bool(rest.left or rest.moved)
    no_reach = costs.missed_reach if sees_arms or reaches else 0.0
    found: list[tuple[float, Script]] = []
    for grouping_cost, groups in _groupings(rest.laid, empty, len(reaches) - removal, photo=rest.photo):
        acts = [*groups, *fixed]
        looks = sum(_as_a_lead(group, empty) for group in groups)
        together = max(0, len(acts) - 1) * (costs.squared + costs.together if rest.photo else costs.together)
        for order in permutations(acts) if len(acts) <= _MOST_PLAYS else [tuple(acts)]:
            for arms_cost, arms in _assignments([()] * removal + list(order), reaches, no_reach, costs):
                heaps = []
                for index, (group, arm) in enumerate(zip(order, arms[removal:], strict=True)):
                    crowded = any(_gap(group, later) < _OVERLAP for later in order[index + 1 :])
                    heap = (
                        bound_heap(fixed[group], arm) if group in fixed else _heap(group, arm, look, crowded)
                    )
                    heaps.append(replace(heap, at=arm.at if arm else rest.at, seen=rest.at))
                cost = grouping_cost + together + arms_cost
                found.append((cost + looks, Script(cost, arms[0] if removal else None, tuple(heaps))))
    found.sort(key=lambda scored: scored[0])
    best = [script for cost, script in found[:_MOST_SCRIPTS] if cost < found[0][0] + _WIDTH]
    best += [missed for script in best[:2] for missed in _with_a_missed_play(script, look, reaches, costs)]
    return [script._replace(heaps=_with_inserted(script.heaps, look.bound)) for script in best]


def _with_a_missed_play(
    script: Script, look: Look, reaches: Sequence[Reach], costs: Costs
) -> Iterator[Script]:
    used = [script.remover, *(heap.cues.reach for heap in script.heaps)]
    missed: list[tuple[float, Heap]] = []
    for reach in reaches:
        if reach not in used:
            key = -round(100 * reach.at) - 1
            cost = costs.missed_under_reach if script.heaps or script.remover else costs.missed_play
            missed.append(
                (cost - costs.idle_reach, Heap((key,), UNSEEN, Cues(key, reach), reach.at, look.at))
            )
    if script.heaps and not missed and not look.rest.photo:
        key, at = -round(100 * look.at) - 1, script.heaps[0].at - 0.01
        cost = costs.missed_under_reach if look.rest.unwatched else costs.missed_play + costs.missed_reach + 1
        missed.append((cost, Heap((key,), UNSEEN, Cues(key), at, look.at)))
    for cost, heap in missed:
        if heap.ids[0] in look.struck or look.barred:
            continue
        if script.remover and heap.at < script.remover.at:
            yield script._replace(cost=script.cost + cost, swept_unseen=heap)
        else:
            heaps = sorted((*script.heaps, heap), key=lambda one: one.at)
            yield Script(script.cost + cost, script.remover, tuple(heaps))


def _with_inserted(heaps: Sequence[Heap], bounds: Sequence[Bound]) -> tuple[Heap, ...]:
    placed: list[Heap] = []
    for heap in heaps:
        before, after = neighbours(set(heap.ids), bounds)
        placed += [*map(bound_heap, before), heap, *map(bound_heap, after)]
    orphans = [bound for bound in bounds if all(heap.ids != bound.ids for heap in placed)]
    return (*placed, *map(bound_heap, orphans))


def _groupings(laid: Group, empty: Trick, arms: int, *, photo: bool) -> Iterator[tuple[float, list[Group]]]:
    costs, heaps = empty.costs, heaps_of(laid)
    while len(heaps) > _MOST_HEAPS:
        one, other = min(combinations(heaps, 2), key=lambda pair: _gap(*pair))
        heaps = [*(heap for heap in heaps if heap not in (one, other)), one + other]
    for groups in _partitions(heaps):
        if len(groups) <= _MOST_PLAYS:
            yield (len(heaps) - len(groups)) * (0.0 if photo else costs.spread_out), groups
    if len(heaps) < _MOST_PLAYS:
        for heap in heaps:
            lead = empty.then(_showing(heap))
            plain = lead and lead.options[0].fills[0].legal and not lead.options[0].fills[0].inferred
            if len(heap) > 1 and (arms > len(heaps) or not plain):
                others = [other for other in heaps if other is not heap]
                yield from (
                    (costs.on_top + costs.one_arm_for_two * (arms <= len(heaps)), [*others, *halves])
                    for halves in _halves(heap)
                )


def _partitions(heaps: Sequence[Group]) -> Iterator[list[Group]]:
    if not heaps:
        yield []
        return
    for groups in _partitions(heaps[1:]):
        yield [heaps[0], *groups]
        for index, group in enumerate(groups):
            yield [*groups[:index], heaps[0] + group, *groups[index + 1 :]]


def _halves(heap: Group) -> set[frozenset[Group]]:
    """A heap cut where its cards differ most in place and angle, and cut by rank."""

    def unlike(pair: tuple[Group, Group]) -> float:
        return min(
            distance(a, b) + apart(2 * (a.angle or 0), 2 * (b.angle or 0)) / 80
            for a in pair[0]
            for b in pair[1]
        )

    groups: list[Group] = [(piece,) for piece in heap]
    while len(groups) > 2:
        one, other = min(combinations(groups, 2), key=unlike)
        groups = [*(group for group in groups if group not in (one, other)), one + other]
    ranked = sorted(heap, key=lambda piece: parse_card(piece.card or "C"))
    cuts = [groups, [tuple(ranked[: len(heap) // 2]), tuple(ranked[len(heap) // 2 :])]]
    return {frozenset(tuple(sorted(half, key=lambda piece: piece.id)) for half in cut) for cut in cuts}


def _assignments(
    acts: Sequence[Group], reaches: Sequence[Reach], no_reach: float, costs: Costs
) -> Iterator[tuple[float, list[Reach | None]]]:
    """Every way to give acts their arms that keeps both in order. An empty act is the taking away of cards."""
    for count in range(min(len(acts), len(reaches)) + 1):
        for chosen in combinations(range(len(acts)), count):
            for arms in combinations(reaches, count):
                given = dict(zip(chosen, arms, strict=True))
                cost = sum(costs.idle_reach * reach.confidence for reach in reaches if reach not in arms)
                for index, act in enumerate(acts):
                    cost += (
                        _off_target(given[index], act)
                        if index in given
                        else no_reach * (0.5 + 0.5 * bool(act))
                    )
                if count or not (acts and reaches):
                    yield cost, [given.get(index) for index in range(len(acts))]


def _off_target(reach: Reach, act: Group) -> float:
    if reach.tip is None or not act:
        return 0.5
    lengths = min(math.dist(reach.tip, piece.place) / max(piece.length, 1e-3) for piece in act)
    return min(3.5, 1.2 * lengths**2)


def _as_a_lead(group: Group, empty: Trick) -> float:
    lead = empty.then(_showing(group))
    if all(piece.rim or not piece.card for piece in group):
        return empty.costs.pile
    return lead.cost if lead else empty.costs.stray


def _heap(group: Group, reach: Reach | None, look: Look, crowded: bool) -> Heap:
    ids, shaky = tuple(sorted(piece.id for piece in group)), look.rest.unwatched
    showing = _showing(group)._replace(crowded=crowded or shaky)
    return Heap(
        ids,
        showing,
        _cues(ids[0], () if look.rest.photo else group, reach),
        look.at,
        look.at,
        group,
        shaky=shaky,
    )


def _showing(pieces: Group) -> Showing:
    cards = sorted(parse_card(piece.card) for piece in pieces if piece.card)
    doubts = ((piece.certain, tuple(map(parse_card, piece.guesses))) for piece in pieces if not piece.card)
    return Showing(tuple(cards), tuple(doubts), stacked=pieces[0].stacked if len(pieces) == 1 else None)


def _cues(key: int, pieces: Group, reach: Reach | None) -> Cues:
    if not pieces:
        return Cues(key, reach)
    x, y = (sum(piece.place[axis] for piece in pieces) / len(pieces) for axis in (0, 1))
    turns = [cmath.rect(1, math.radians(2 * piece.angle)) for piece in pieces if piece.angle is not None]
    return Cues(key, reach, (x, y), math.degrees(cmath.phase(sum(turns))) / 2 if turns else None)


def _gap(one: Group, other: Group) -> float:
    return min(distance(a, b) for a in one for b in other)
