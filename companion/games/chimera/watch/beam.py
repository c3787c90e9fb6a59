"""The explanations of one hand that are still alive, and how each step of the hand extends and prunes them.

Pure: a beam never changes, and `after` gives another.
"""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from companion.games.chimera.watch.branches import MOST, WIDTH, Branches, Setting, by_cost, cheapest
from companion.games.chimera.watch.changes import Reopened
from companion.games.chimera.watch.costs import Costs
from companion.games.chimera.watch.explanation import Explanation
from companion.games.chimera.watch.heaps import bound_heap, scripts
from companion.games.chimera.watch.steps import Bound, Look, Over, Step
from companion.watch.changes import Pressed, Waited

_MOST_ENDED = 48
_OUTRUN = 22.0
"""The hand's having ended, or its going on, is given up when it is this far behind the other."""
_WITHIN_REACH = 15
"""A player with more cards than this by the count is not thought to be out unless the table says so."""
DEAL = 15.0
"""The seconds that a new deal takes at the least."""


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
                    Branches(setting, None).lay(open_ones, bound_heap(step)), (), setting.costs
                )
            case Pressed():
                passed = [new for one in beam.going for new in _pressed(one, setting.costs)]
                return beam._of(passed, beam.ended, setting.costs, setting.costs.pass_after_the_end)
            case Reopened():
                going = [_reopened(one, step.passes) for one in beam.going]
                return replace(beam, going=tuple(sorted(going, key=by_cost)), ended=()) if going else beam
            case Over():
                return beam._over(step.out, setting.costs)
            case Waited():
                return beam

    def _looked(self, look: Look, setting: Setting) -> "Beam":
        rest, branches = look.rest, Branches(setting, look)
        accounts = scripts(look, setting.empty, sees_arms=setting.seating.sees_arms)
        going: list[Explanation] = []
        bar = math.inf
        for script in accounts:
            room = bar - script.cost
            alive = [one.plus(script.cost) for one in self.going if one.cost < room]
            if script.swept_unseen:
                alive = branches.lay(alive, script.swept_unseen, bar)
            if rest.left or rest.moved or rest.covered:
                alive = [new for one in alive for new in branches.remove(one, script.remover)]
            for heap in script.heaps:
                alive = branches.lay(alive, heap, bar)
            going += alive
            bar = min([bar, *(one.cost + WIDTH for one in alive)])
        dealt = look.at - self.last_laid > DEAL
        toll = min(branches.after_the_end(script, dealt=dealt) for script in accounts)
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
        for one in cheapest(going, MOST):
            if one.top and one.left[one.top.seat] <= 0:
                over.append(one.ended(one.top.seat, one.cost, costs))
                if going_on := one.with_cards_left(one.top.seat):
                    alive.append(going_on)
            else:
                alive.append(one)
        return self._pruned(alive, over) if alive or over else self

    def _pruned(self, going: Iterable[Explanation], ended: Iterable[Explanation]) -> "Beam":
        kinds = cheapest(going, MOST), cheapest(ended, _MOST_ENDED)
        least = min(kind[0].cost for kind in kinds if kind)
        alive, over = (tuple(kind) if kind and kind[0].cost < least + _OUTRUN else () for kind in kinds)
        return replace(self, going=alive, ended=over)

    def _waited(self, now: float, costs: Costs) -> "Beam":
        """The longer nobody plays, above all once the cards were taken away, the likelier that the hand is over."""
        waited = min(costs.most_thinking, costs.thinking * (now - self.last_laid - 2 * self.patience))
        if self.emptied is not None:
            late = now - self.emptied - self.patience
            empty = min(costs.most_empty, costs.empty * late, costs.short_break + costs.longer_break * late)
            waited = max(waited, empty + min(3, self.gatherings) * costs.gathering)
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
            last = one.top.seat if one.top else 0
            seat = next(seat for seat in (out, one.out, last) if seat is not None)
            cost = self._if_ended(one) if one.may_end and one.out is None else one.cost - one.ending
            new = one if one.out == seat else one.ended(seat, cost, costs)
            key = (one.top, one.places, seat)
            if key not in best or new.cost < best[key].cost:
                best[key] = new
        return self._pruned((), best.values())


def _pressed(one: Explanation, costs: Costs) -> Iterator[Explanation]:
    if one.top and not one.passes and not one.top.trick.options[0].fills[-1].legal and not one.top.heap.bound:
        # The panel still showed it as the turn of whoever broke the rule, so the pass may well be theirs.
        back = one.withdrawn(one.cost - costs.pass_on_illegal)
        yield from _pressed(back, costs) if back.top and back.passes < 2 else [back]
    if one.top is None or one.passes == 2:
        yield one._replace(pressed=min(one.passes, one.pressed + 1))
    else:
        yield one.passed(one.passes + 1)._replace(pressed=one.pressed + 1)


def _reopened(one: Explanation, passes: int) -> Explanation:
    if one.top and one.passes > passes:
        one = one.passed(passes)._replace(pressed=min(one.pressed, passes))
    return one._replace(may_end=False)
