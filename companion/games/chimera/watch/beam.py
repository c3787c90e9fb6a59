"""The explanations of one hand that are still alive, and how each step of the hand extends and prunes them.

Pure: a beam never changes, and `after` gives another.
"""

import math
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from operator import attrgetter

from companion.games.chimera.rules.bidding import SEATS
from companion.games.chimera.watch.changes import Reopened
from companion.games.chimera.watch.costs import Costs
from companion.games.chimera.watch.explanation import Explanation
from companion.games.chimera.watch.heaps import Heap, Script, bound_heap, scripts, stray_cost
from companion.games.chimera.watch.steps import Bound, Look, Over, Step
from companion.games.chimera.watch.tricks import Trick
from companion.watch.changes import Pressed, Reach, Waited
from companion.watch.seating import Cues, Seating

_WIDTH, _MOST_GOING, _MOST_ENDED = 11.0, 192, 48
_OUTRUN = 22.0
"""The hand's having ended, or its going on, is given up when it is this far behind the other."""
_WITHIN_REACH = 15
"""A player with more cards than this by the count is not thought to be out unless the table says so."""
_SECOND_GO, _DEAL = 4.0, 15.0
"""Seconds: within which more cards may be the rest of a play, and that a new deal takes at the least."""
_SWEEPS_OWN = 0.85
_IN_PHOTOS = 14.0
"""A table that sends photos presses its passes, so this is what one that was not pressed costs."""

_by_cost = attrgetter("cost")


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


@dataclass(frozen=True)
class Beam:
    """Explanations in which the hand goes on, and those in which it has ended. Each list is cheapest first."""

    going: tuple[Explanation, ...]
    ended: tuple[Explanation, ...] = ()
    tolls: tuple[tuple[float, float], ...] = ()
    """What each rest and wait, by its time, costs an explanation in which the hand had ended."""
    pauses: tuple[float, ...] = ()
    """How long this table has taken to lay cards after taking some away."""
    last_laid: float = 0.0
    emptied: float | None = None
    """When cards were first taken away since then."""
    gatherings: int = 0
    """How many arms have come since that, and laid nothing."""
    waited: float = 0.0
    """How much the wait since the last play has counted for the hand's being over."""
    photos: bool = False

    @property
    def patience(self) -> float:
        """Seconds for which a cleared table is nothing unusual."""
        return min(20.0, max([3.0, *sorted(self.pauses)[-2:-1]]))

    def after(self, step: Step, setting: Setting) -> "Beam":
        beam = self._waited(step.at, setting.costs)
        match step:
            case Look():
                return beam._looked(step, setting)
            case Bound():
                # It was entered in an open hand, so no explanation in which that had ended is left.
                open_ones = beam.going or [
                    one._replace(cost=one.cost - one.ending, out=None) for one in beam.ended
                ]
                return beam._played(step.at)._of(
                    _Laying(setting, None).lay(open_ones, bound_heap(step)), (), setting.costs
                )
            case Pressed():
                return beam._of(
                    [new for one in beam.going for new in _pressed(one)], beam.ended, setting.costs, 2.0
                )
            case Reopened():
                going = [_reopened(one, step.passes) for one in beam.going]
                return replace(beam, going=tuple(sorted(going, key=_by_cost)), ended=()) if going else beam
            case Over():
                return beam._over(step.out, setting.costs)
            case Waited():
                return beam

    def _looked(self, look: Look, setting: Setting) -> "Beam":
        rest, laying = look.rest, _Laying(setting, look)
        accounts = scripts(look, setting.empty, sees_arms=setting.seating.sees_arms)
        going: list[Explanation] = []
        bar = math.inf
        for script in accounts:
            room = bar - script.cost
            alive = [one.plus(script.cost) for one in self.going if one.cost < room]
            if script.swept_unseen:
                alive = laying.lay(alive, script.swept_unseen, bar)
            if rest.left or rest.moved or rest.covered:
                alive = [new for one in alive for new in laying.remove(one, script.remover)]
            for heap in script.heaps:
                alive = laying.lay(alive, heap, bar)
            going += alive
            bar = min([bar, *(one.cost + _WIDTH for one in alive)])
        dealt = look.at - self.last_laid > _DEAL
        toll = min(laying.after_the_end(script, dealt=dealt) for script in accounts)
        beam = replace(self, tolls=(*self.tolls, (look.at, toll)), photos=rest.photo)
        if look.bound or any(piece.card and not piece.rim for piece in rest.laid):
            pauses = () if self.emptied is None else (look.at - self.emptied,)
            beam = replace(beam._played(look.at), pauses=self.pauses + pauses)
        elif self.emptied is not None:
            beam = replace(beam, gatherings=self.gatherings + len(rest.reaches))
        elif rest.left or any(piece.rim for piece in rest.moved):
            beam = replace(beam, emptied=look.at)
        return beam._of(going, () if look.bound and going else self.ended, setting.costs, toll)

    def _played(self, at: float) -> "Beam":
        return replace(self, last_laid=at, emptied=None, gatherings=0, waited=0.0)

    def _of(
        self,
        going: Iterable[Explanation],
        ended: Iterable[Explanation],
        costs: Costs,
        toll: float = 0.0,
    ) -> "Beam":
        """The beam of these, with those that ended paying `toll`, and those whose player has no cards ended."""
        alive, over = [], [one.plus(toll) for one in ended]
        for one in _best(going, _MOST_GOING):
            if one.top and one.left[one.top.seat] <= 0:
                over.append(one.ended(one.top.seat, one.cost, costs))
            else:
                alive.append(one)
        return self._pruned(alive, over) if alive or over else self

    def _pruned(self, going: Iterable[Explanation], ended: Iterable[Explanation]) -> "Beam":
        kinds = _best(going, _MOST_GOING), _best(ended, _MOST_ENDED)
        least = min(kind[0].cost for kind in kinds if kind)
        alive, over = (tuple(kind) if kind and kind[0].cost < least + _OUTRUN else () for kind in kinds)
        return replace(self, going=alive, ended=over)

    def _waited(self, now: float, costs: Costs) -> "Beam":
        """The longer nobody plays, above all once the cards were taken away, the likelier that the hand is over."""
        waited = min(5.0, 0.12 * (now - self.last_laid - 2 * self.patience))
        if self.emptied is not None:
            late = now - self.emptied - self.patience
            waited = max(
                waited, min(9.0, 0.6 * late, 2.5 + 0.2 * late) + min(3, self.gatherings) * costs.gathering
            )
        if self.photos or not self.going or waited <= self.waited:
            return self
        toll = self.waited - waited
        beam = replace(self, waited=waited, tolls=(*self.tolls, (now - 1e-3, toll)))
        going, ended = [], [one.plus(toll) for one in self.ended]
        tried = {one.top for one in ended}  # what became of the last play's cards no longer matters
        for one in self.going:
            if one.top and one.may_end and one.left[one.top.seat] <= _WITHIN_REACH:
                if one.top not in tried:
                    tried.add(one.top)
                    ended.append(one.ended(one.top.seat, beam._if_ended(one), costs))
                going.append(one._replace(may_end=False))
            else:
                going.append(one)
        return beam._pruned(going, ended)

    def _if_ended(self, one: Explanation) -> float:
        """What it would have cost by now if nothing since its last play were part of the hand."""
        assert one.top is not None
        return one.top.cost + sum(toll for at, toll in self.tolls if at > one.top.heap.seen)

    def _over(self, out: int | None, costs: Costs) -> "Beam":
        best: dict[object, Explanation] = {}
        for one in (*self.ended, *self.going):
            seat = out if out is not None else one.out if one.out is not None else one.top and one.top.seat
            cost = self._if_ended(one) if one.may_end and one.out is None else one.cost - one.ending
            new = one if one.out == seat and seat is not None else one.ended(seat or 0, cost, costs)
            key = (one.top, one.places, seat)
            if key not in best or new.cost < best[key].cost:
                best[key] = new
        return self._pruned((), best.values())


class _Laying:
    """How explanations account for the cards that one step lays and takes away."""

    def __init__(self, setting: Setting, look: Look | None) -> None:
        self._setting = setting
        self._costs = setting.costs
        self._look = look
        self._photo = bool(look and look.rest.photo)
        self._spoken = _IN_PHOTOS if self._photo else setting.spoken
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
        """The trick was won, or the top play taken back, or neither."""
        look, top, costs = self._look, one.top, self._costs
        assert look is not None
        rest, own = look.rest, set(one.lying)
        if top is None or one.swept or own & look.still or (look.still and not own):
            yield one
            return
        moved, gone = any(piece.id in own for piece in rest.moved), not own & look.lying
        earlier = _earlier_pieces(one)
        swept = bool(earlier.intersection(rest.left))
        if not (
            moved
            or swept
            or own.intersection(rest.left)
            or own.intersection(rest.covered)
            or (rest.left and not own)
        ):
            yield one
            return
        arm = self._by_place(Cues(0, reach))[one.places[top.seat]] if reach else 0.0
        illegal = not top.trick.options[0].fills[-1].legal

        # One photo may show just the latest play, and the next just the reply to it.
        alone = self._photo and not earlier & look.still and bool(rest.laid or earlier)
        replaced = alone and bool(rest.laid)
        stays = 0.0 if replaced else costs.vanished if gone and own else 2.0 if swept else 0.7 * moved
        yield one._replace(cost=one.cost + stays + 3 * (illegal and gone), lying=() if gone else one.lying)
        if gone or moved or swept:
            piled = rest.set_down or self._photo or any(piece.rim for piece in rest.moved)
            cost = (0.0 if piled else costs.no_pile) - math.log(
                _SWEEPS_OWN * math.exp(-arm) + 1 - _SWEEPS_OWN
            )
            cost += costs.vanished * bool(earlier & look.still) + (costs.stray if replaced else 0.0)
            cost += 0.0 if self._photo else (2 - one.passes) * self._spoken
            won = one.passed(2)
            yield won._replace(cost=won.cost + cost + 3 * illegal, swept=True, lying=())
        if own and not (moved or top.heap.bound) and (illegal or not (swept or alone)):
            expected = illegal or top.heap.shaky or (top.before.top is None and len(own) in (1, 3))
            cost = (0.0 if illegal else 1.5 if expected else costs.take_back) + arm
            back = one.withdrawn(
                one.cost + cost + costs.false_pile * rest.set_down + costs.vanished * one.pressed
            )
            yield back._replace(take_backs=one.take_backs + (not expected))

    def lay(self, alive: Iterable[Explanation], heap: Heap, bar: float = math.inf) -> list[Explanation]:
        """The heap is somebody's play, the rest of the last play, or no play. None that costs over `bar` is made."""
        costs, places = self._costs, self._by_place(heap.cues)
        found: list[Explanation] = []
        for one in sorted(alive, key=_by_cost):
            if one.cost + min(0, *places) > bar:
                break
            for cost, base, played, seat, passes, trick in self._plays(one, heap, places, bar):
                price = trick.cost - (base.top.trick.cost if base.top and len(trick.sizes) > 1 else 0.0)
                if cost + price < bar and (new := base.played(played, seat, passes, trick, cost)):
                    bar = min(bar, new.cost + _WIDTH)
                    found.append(new)
            if one.top and one.top.heap.bound and self._was_entered(one, heap):
                found.append(one._replace(cost=one.cost + min(places), lying=one.lying + heap.ids))
            stray = stray_cost(
                heap, costs, won=one.identities, before_lead=not one.top, bid=self._setting.bid
            )
            if one.cost + stray < bar:
                odd = stray > costs.known_stray + 2 and one.top is not None
                found.append(one._replace(cost=one.cost + stray, oddities=one.oddities + odd))
        return _best(found, _MOST_GOING)

    def _plays(
        self, one: Explanation, heap: Heap, places: tuple[float, ...], bar: float
    ) -> Iterator[tuple[float, Explanation, Heap, int, int, Trick]]:
        """The cost but for the cards, the explanation to extend, the play, its seat, the passes, and the trick."""
        costs, top, spoken = self._costs, one.top, 0.0 if heap.seat is not None else self._spoken
        lead = self._setting.empty.then(heap.showing)
        for seat in SEATS if heap.seat is None else (heap.seat,):
            cost = one.cost + places[one.places[seat]]
            out_of_turn = costs.out_of_turn + (_IN_PHOTOS if self._photo else 0.0)
            if top is None:
                passes, trick = 0, lead
                cost += 1.1 if one.chimera is None else out_of_turn * (seat != one.chimera)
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

    def _second_go(
        self, one: Explanation, heap: Heap, places: tuple[float, ...]
    ) -> Iterator[tuple[float, Explanation, Heap, int, int, Trick]]:
        top, costs = one.top, self._costs
        assert top is not None
        arm = places[one.places[top.seat]]
        whole = top.heap.joined(heap, shaky=not (heap.cues.reach and arm < 0))
        before = top.before.top
        trick = (before.trick if before and not top.leads else self._setting.empty).then(whole.showing)
        if trick and trick.options[0].fills[-1].legal:
            uncovered = top.heap.shaky or all(piece.familiar for piece in heap.pieces)
            late = heap.at - top.heap.at > _SECOND_GO + 1
            cost = 1.0 if uncovered else costs.second_go + 4 * late + arm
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


def _pressed(one: Explanation) -> Iterator[Explanation]:
    if one.top and not one.passes and not one.top.trick.options[0].fills[-1].legal and not one.top.heap.bound:
        # The panel still showed it as the turn of whoever broke the rule, so the pass may well be theirs.
        back = one.withdrawn(one.cost - 1)
        yield from _pressed(back) if back.top and back.passes < 2 else [back]
    if one.top is None or one.passes == 2:
        yield one._replace(pressed=min(one.passes, one.pressed + 1))
    else:
        yield one.passed(one.passes + 1)._replace(pressed=one.pressed + 1)


def _reopened(one: Explanation, passes: int) -> Explanation:
    if one.top and one.passes > passes:
        one = one.passed(passes)._replace(pressed=min(one.pressed, passes))
    return one._replace(may_end=False)


def _best(explanations: Iterable[Explanation], most: int) -> list[Explanation]:
    ranked = sorted(explanations, key=_by_cost)[:most]
    return [one for one in ranked if one.cost < ranked[0].cost + _WIDTH]
