"""The ways in which an explanation accounts for the cards that a step lays and takes away."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from operator import attrgetter

from companion.games.chimera.rules.bidding import SEATS
from companion.games.chimera.watch.costs import Costs
from companion.games.chimera.watch.explanation import Explanation
from companion.games.chimera.watch.heaps import Heap, Script, stray_cost
from companion.games.chimera.watch.steps import Look
from companion.games.chimera.watch.tricks import Trick
from companion.watch.changes import Reach
from companion.watch.seating import Cues, Seating

WIDTH, MOST = 11.0, 192
"""How far behind the best an explanation may be, and how many are kept."""
_SECOND_GO = 5.0
"""Seconds from one reach to the next within which more cards may be the rest of a play."""
_SWEEPS_OWN = 0.85
"""The share of tricks that their winner takes away."""
_ANYONE = 1.1
"""The cost of a choice of one seat in three."""

by_cost = attrgetter("cost")

_Candidate = tuple[float, Explanation, Heap, int, int, Trick]
"""The cost but for the cards, the explanation to extend, the play, its seat, the passes before it, and its trick."""


@dataclass(frozen=True)
class Setting:
    """What a run of the beam takes as given."""

    empty: Trick
    seating: Seating
    spoken: float
    """The cost of a pass that nobody pressed."""
    bid: bool
    """The bidding was entered before the play, so what the deal left lying is out of the way."""

    @property
    def costs(self) -> Costs:
        return self.empty.costs


class Branches:
    """How explanations account for the cards that one step lays and takes away."""

    def __init__(self, setting: Setting, look: Look | None) -> None:
        self._setting = setting
        self._costs = setting.costs
        self._look = look
        self._photo = bool(look and look.rest.photo)
        self._spoken = setting.costs.spoken_in_photos if self._photo else setting.spoken
        self._cues: dict[Cues, tuple[float, ...]] = {}

    def _by_place(self, cues: Cues) -> tuple[float, ...]:
        if cues not in self._cues:
            self._cues[cues] = (
                self._setting.seating.costs(cues) if cues.reach or cues.spot else (0.0,) * len(SEATS)
            )
        return self._cues[cues]

    def after_the_end(self, script: Script, *, dealt: bool) -> float:
        """What the script costs once the hand is over: its heaps are stray, or plays of the next hand."""
        cost = script.cost
        for heap in script.heaps:
            lead = self._setting.empty.then(heap.showing)
            play = lead.cost + min(self._by_place(heap.cues)) if lead else math.inf
            stray = stray_cost(heap, self._costs, won=0, before_lead=True, bid=not dealt)
            cost += min(stray, play + (0.0 if dealt else self._costs.after_the_end))
        return cost

    def remove(self, one: Explanation, reach: Reach | None) -> Iterator[Explanation]:
        """Cards have gone: by chance, or because the trick was won, or because the top play was taken back."""
        look, top, costs = self._look, one.top, self._costs
        assert look is not None
        rest, own = look.rest, set(one.lying)
        if top is None or one.swept or own & look.still or (look.still and not own):
            yield one
            return
        earlier = _earlier_pieces(one)
        moved, gone = any(piece.id in own for piece in rest.moved), not own & look.lying
        others_left = bool(earlier.intersection(rest.left))
        touched = own.intersection((*rest.left, *rest.covered)) if own else rest.left
        if not (moved or others_left or touched):
            yield one
            return
        arm = self._by_place(Cues(0, reach))[one.places[top.seat]] if reach else 0.0
        illegal = not top.trick.options[0].fills[-1].legal
        # One photo may show just the latest play, and the next just the reply to it.
        alone = self._photo and not earlier & look.still and bool(rest.laid or earlier)
        replaced = alone and bool(rest.laid)

        if replaced:
            cost = 0.0
        elif gone and own:
            cost = costs.vanished
        else:
            cost = costs.tidied if others_left else costs.nudged * moved
        cost += costs.illegal_kept * (illegal and gone)
        yield one._replace(cost=one.cost + cost, lying=() if gone else one.lying)

        if gone or moved or others_left:
            piled = rest.set_down or self._photo or any(piece.rim for piece in rest.moved)
            cost = -math.log(_SWEEPS_OWN * math.exp(-arm) + 1 - _SWEEPS_OWN) + costs.no_pile * (not piled)
            cost += costs.vanished * bool(earlier & look.still) + costs.stray * replaced
            cost += costs.illegal_kept * illegal + (0.0 if self._photo else (2 - one.passes) * self._spoken)
            yield one.passed(2).plus(cost)._replace(swept=True, lying=())

        if own and not (moved or top.heap.bound) and (illegal or not (others_left or alone)):
            dealt = top.before.top is None and len(own) in (1, 3)  # the face-up card, or the den
            expected = illegal or dealt or top.heap.shaky
            cost = 0.0 if illegal else costs.never_laid if expected else costs.take_back
            cost += arm + costs.false_pile * rest.set_down + costs.vanished * one.pressed
            cost += costs.vanished * (others_left and not self._photo)
            under = top.before.top
            if under and not top.leads and top.trick.sizes[:-1] != under.trick.sizes:
                cost -= costs.squared  # it paid for showing that a play was squared up, and the next will too
            take_backs = one.take_backs if expected else (*one.take_backs, top)
            yield one.withdrawn(one.cost + cost)._replace(take_backs=take_backs)

    def lay(self, alive: Iterable[Explanation], heap: Heap, bar: float = math.inf) -> list[Explanation]:
        """The heap is somebody's play, the rest of the last play, or no play. None that costs over `bar` is made."""
        costs, places = self._costs, self._by_place(heap.cues)
        found: list[Explanation] = []
        for one in sorted(alive, key=by_cost):
            if one.cost + min(0, *places) > bar:
                break
            for cost, base, played, seat, passes, trick in self._plays(one, heap, places, bar):
                price = trick.cost - (base.top.trick.cost if base.top and len(trick.sizes) > 1 else 0.0)
                if cost + price < bar and (new := base.played(played, seat, passes, trick, cost)):
                    bar = min(bar, new.cost + WIDTH)
                    found.append(new)
            if one.top and one.top.heap.bound and self._was_entered(one, heap):
                found.append(one._replace(cost=one.cost + min(places), lying=one.lying + heap.ids))
            stray = stray_cost(
                heap, costs, won=one.identities, before_lead=not one.top, bid=self._setting.bid
            )
            if one.cost + stray < bar:
                odd = stray > costs.known_stray + 2 and one.top is not None
                found.append(one._replace(cost=one.cost + stray, oddities=one.oddities + odd))
        return cheapest(found, MOST)

    def _plays(
        self, one: Explanation, heap: Heap, places: tuple[float, ...], bar: float
    ) -> Iterator[_Candidate]:
        costs, top, spoken = self._costs, one.top, 0.0 if heap.seat is not None else self._spoken
        lead = self._setting.empty.then(heap.showing)
        for seat in SEATS if heap.seat is None else (heap.seat,):
            cost = one.cost + places[one.places[seat]]
            out_of_turn = costs.out_of_turn + costs.spoken_in_photos * self._photo
            if top is None:
                passes, trick = 0, lead
                cost += _ANYONE if one.chimera is None else out_of_turn * (seat != one.chimera)
            elif one.passes == 2:
                passes, trick = 2, lead
                cost += out_of_turn * (seat != top.seat)
            elif seat == top.seat:
                passes, trick = 2, lead
                unswept = costs.unswept if one.lying and not heap.bound else 0.0
                cost += top.trick.won.cost - top.trick.cost + (2 - one.passes) * spoken + unswept
            else:
                passes = max(one.passes, (seat - top.seat - 1) % len(SEATS))
                skipped = (seat - top.seat - 1) % len(SEATS) - one.passes
                cost += out_of_turn if skipped < 0 else skipped * spoken
                cost += passes * top.trick.passing
                trick = top.trick.then(heap.showing) if cost < bar else None
            if trick:
                yield cost, one, heap, seat, passes, trick
        if (
            top
            and one.lying
            and heap.pieces
            and one.cost - top.price + places[one.places[top.seat]] + 2 * costs.second_go < bar
            and not (one.pressed or heap.bound or top.heap.bound or self._photo)
        ):
            yield from self._second_go(one, heap, places)

    def _second_go(self, one: Explanation, heap: Heap, places: tuple[float, ...]) -> Iterator[_Candidate]:
        top, costs = one.top, self._costs
        assert top is not None
        arm = places[one.places[top.seat]]
        whole = top.heap.joined(heap, shaky=not (heap.cues.reach and arm < 0))
        before = top.before.top
        trick = (before.trick if before and not top.leads else self._setting.empty).then(whole.showing)
        if trick and trick.options[0].fills[-1].legal:
            uncovered = top.heap.shaky or all(piece.familiar for piece in heap.pieces)
            late = heap.at - top.heap.at > _SECOND_GO
            cost = costs.uncovered if uncovered else costs.second_go + costs.late_go * late + arm
            yield one.cost - top.price + cost, top.before, whole, top.seat, top.passes, trick

    def _was_entered(self, one: Explanation, heap: Heap) -> bool:
        """Whether the heap can be cards of this trick that a person entered and the camera had yet to see."""
        assert one.top is not None
        plays = one.plays()[-len(one.top.seats) :] if heap.shaky else [] if one.lying else [one.top]
        entered = Counter(card for play in plays if not play.heap.pieces for card in play.heap.showing.cards)
        return bool(heap.showing.cards) and not heap.bound and Counter(heap.showing.cards) <= entered


def _earlier_pieces(one: Explanation) -> set[int]:
    """Those of the plays under the top one."""
    pieces, play = set[int](), one.top
    while play and not play.leads and (play := play.before.top):
        pieces.update(play.heap.ids)
    return pieces


def cheapest(explanations: Iterable[Explanation], most: int) -> list[Explanation]:
    ranked = sorted(explanations, key=by_cost)[:most]
    return [one for one in ranked if one.cost < ranked[0].cost + WIDTH]
