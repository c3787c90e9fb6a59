"""A game of Chimera as its tape tells it. Pure: an estimate never changes, and `after` gives another."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import permutations

from companion.games.chimera.rules.bidding import SEATS
from companion.games.chimera.rules.combinations import Wild
from companion.games.chimera.rules.scoring import Tally
from companion.games.chimera.watch.beam import DEAL, Beam
from companion.games.chimera.watch.branches import Setting
from companion.games.chimera.watch.changes import Answered, Arranged, Change, Dealt, Entered, Scored
from companion.games.chimera.watch.costs import COSTS, Costs
from companion.games.chimera.watch.explanation import Explanation
from companion.games.chimera.watch.steps import Over, Step, in_order, steps
from companion.games.chimera.watch.tracker import Tracker
from companion.games.chimera.watch.tricks import Trick
from companion.games.chimera.watch.verdict import COUNTS, Verdict, judge
from companion.watch.changes import Pressed, Rest
from companion.watch.seating import Cues, Seating

_RELEARN_AT = (1, 2, 3, 5, 9)
"""While this few plays have been seen in all, the hand is thought through again with what they taught."""
_WELL_KNOWN = 12
_TIDY_LAPSE = 0.04
"""How often a tidy table squares up or takes back, as against a careless one."""
_STRANGERS = Seating(len(SEATS))
_SURELY_OVER = 7.0


@dataclass(frozen=True)
class Habits:
    """What the earlier hands taught about this table."""

    seating: Seating = _STRANGERS
    places: Mapping[tuple[int, ...], float] = field(default_factory=dict)
    """The cost of each way in which the seats may lie round the table. Empty until a hand has been played."""
    pressed: int = 0
    spoken: int = 0
    tidiness: float = 0.0
    """The log of the odds that this is a tidy table and not a careless one."""


@dataclass(frozen=True)
class HandEstimate:
    """One hand. It keeps the beam after every step, so a late correction costs only the steps after it."""

    number: int
    began: float
    habits: Habits
    empty: Trick
    seating: Seating
    changes: tuple[Change, ...] = ()
    closed: bool = False
    """The next hand has begun, so only answers still change this one."""
    order: tuple[int, ...] = tuple(SEATS)
    """The seat that each of its players has now."""
    run: tuple[tuple[Step | None, Beam], ...] = ()

    @cached_property
    def answers(self) -> dict[str, int]:
        given = {one.fact: one.value for one in self.changes if isinstance(one, Answered)}
        return {fact: value for fact, value in given.items() if value is not None}

    @property
    def bid_first(self) -> bool:
        """Whether the bidding was entered before anything was seen."""
        return any(isinstance(one, Answered) and one.fact == "chimera" for one in self.changes[:1])

    @property
    def beam(self) -> Beam:
        return self.run[-1][1]

    @cached_property
    def best(self) -> Explanation:
        return min((*self.beam.going[:1], *self.beam.ended[:1]), key=lambda one: one.cost)

    @cached_property
    def verdict(self) -> Verdict:
        careless = 1 / (1 + math.exp(self._tidiness))
        lapse = 2.0 ** round(
            math.log2(careless + (1 - careless) * _TIDY_LAPSE)
        )  # few values, so sums are reused
        now = self.changes[-1].at if self.changes else self.began
        return judge(self.beam, self.answers, lapse, self.empty.costs, now)

    @cached_property
    def cleared(self) -> float | None:
        """When the cards of the last play were taken away, if the hand is thought to have ended."""
        top = self.best.top
        if self.best.out is None:
            return None
        rests = (one for one in self.changes if isinstance(one, Rest) and (not top or one.at > top.heap.at))
        return next((rest.at for rest in rests if rest.left or rest.moved), None)

    @property
    def overtaken(self) -> float | None:
        """The time from which cards belong to the next hand, once some do and this one has all but surely ended."""
        going = self.beam.going
        if self.cleared is None or (going and going[0].cost < self.best.cost + _SURELY_OVER):
            return None
        last = self.best.top.heap.at if self.best.top else self.began
        late = max(self.cleared, last + DEAL)
        laid = any(isinstance(one, Rest) and one.laid and one.at > late for one in self.changes)
        return round(late, 2) if laid else None

    def after(self, change: Change) -> "HandEstimate":
        if isinstance(change, Rest) and change.at < self.began:  # still being read when the bidding ended
            change = replace(change, laid=())
        if isinstance(change, Answered):
            change = self._as_seated_then(change)
        anew = isinstance(change, Answered) and change.fact == "chimera"
        hand = replace(self, changes=in_order(self.changes, change), run=() if anew else self.run).thought()
        return hand._relearnt(self) if isinstance(change, Rest) and not self.closed else hand

    def thought(self) -> "HandEstimate":
        """With the beam brought up to its changes."""
        out = self.answers.get("out")
        todo = steps(self.changes, out)
        if self.closed or out is not None:
            todo.append(Over(todo[-1].at if todo else self.began, out))
        run = list(self.run or [(None, self._opening())])
        same = next(
            (n for n, step in enumerate(todo) if n + 1 == len(run) or run[n + 1][0] != step), len(todo)
        )
        del run[same + 1 :]
        setting = self._setting()
        for step in todo[same:]:
            run.append((step, run[-1][1].after(step, setting)))
        return replace(self, run=tuple(run))

    @property
    def tally(self) -> Tally | None:
        """With the players as they sit now."""
        tally, then = self.verdict.tally, [self.order.index(seat) for seat in SEATS]
        if tally is None:
            return None
        twos, elevens = (tuple(counts[seat] for seat in then) for counts in (tally.twos, tally.elevens))
        return replace(
            tally, chimera=self.order[tally.chimera], out=self.order[tally.out], twos=twos, elevens=elevens
        )

    def _as_seated_then(self, answer: Answered) -> Answered:
        if answer.fact in COUNTS:
            kind, seat = answer.fact.split()
            return replace(answer, fact=f"{kind} {self.order.index(int(seat))}")
        if answer.fact in ("chimera", "out") and answer.value is not None:
            return replace(answer, value=self.order.index(answer.value))
        return answer

    def lightened(self) -> "HandEstimate":
        """Without the beams that no answer can call for, since a question may stay open all evening."""
        kept = len(self.run) - 2
        run = tuple(
            (step, beam if index >= kept else Beam(())) for index, (step, beam) in enumerate(self.run)
        )
        return replace(self, run=run, empty=Trick(self.empty.wild, self.empty.costs))

    def taught(self) -> Habits:
        """The table's habits, with what this hand adds."""
        plays, costs = self.best.plays(), self.empty.costs
        if not plays:
            return self.habits
        weights = dict.fromkeys(permutations(SEATS), math.exp(-costs.moved_seats))
        for one in (*self.beam.going, *self.beam.ended):
            weights[one.places] += math.exp(self.best.cost - one.cost)
        pressed = sum(isinstance(change, Pressed) for change in self.changes)
        return Habits(
            self.habits.seating.learnt(self._acts()),
            {places: math.log(max(weights.values()) / weight) for places, weight in weights.items()},
            self.habits.pressed + pressed,
            self.habits.spoken + max(0, sum(play.passes for play in plays) - pressed),
            self._tidiness,
        )

    @cached_property
    def _tidiness(self) -> float:
        fills = [fill for last in self.best.tricks() for fill in last.trick.options[0].fills]
        lapses = len(self.best.take_backs) + sum(fill.squared for fill in fills)
        chances = 0.05 * len(fills) + 0.12 * sum(len(fill.cards) > 1 for fill in fills)
        return max(-6.0, min(6.0, self.habits.tidiness + chances + lapses * math.log(_TIDY_LAPSE)))

    def _acts(self) -> list[tuple[int, Cues]]:
        return [(self.best.places[play.seat], play.heap.cues) for play in self.best.plays()]

    def _relearnt(self, before: "HandEstimate") -> "HandEstimate":
        acts, habits = self._acts(), self.habits
        reaches = [cues.reach for _place, cues in acts if cues.reach]
        strange = sum(not habits.seating.knows(reach) for reach in reaches[-5:])
        if (
            strange >= 4 and len(habits.seating.acts) > 12 and habits.seating.sees_arms
        ):  # the camera was turned
            fresh = replace(habits, seating=_STRANGERS, places={})
            hand = replace(self, habits=fresh, seating=fresh.seating, changes=(), run=())
            for change in self.changes:
                hand = hand.after(change)
            return hand
        seating = habits.seating.learnt(acts)
        grew = any(len(before.seating.acts) < count <= len(seating.acts) for count in _RELEARN_AT)
        ended = (
            self.best.out is not None and before.best.out is None and len(habits.seating.acts) < _WELL_KNOWN
        )
        if grew or (ended and seating.acts):
            return replace(self, seating=seating, run=()).thought()
        return replace(self, seating=seating)

    def _opening(self) -> Beam:
        def backwards(places: tuple[int, ...]) -> float:
            return self.empty.costs.anticlockwise * ((places[1] - places[0]) % len(SEATS) != 1)

        ways = self.habits.places or {places: backwards(places) for places in permutations(SEATS)}
        going = (Explanation(cost, places, self.answers.get("chimera")) for places, cost in ways.items())
        return Beam(tuple(sorted(going, key=lambda one: one.cost)), last_laid=self.began)

    def _setting(self) -> Setting:
        pressed = self.habits.pressed + sum(isinstance(change, Pressed) for change in self.changes)
        spoken = self.habits.spoken + 1
        return Setting(self.empty, self.seating, math.log((spoken + pressed + 0.3) / spoken), self.bid_first)


@dataclass(frozen=True)
class Estimate:
    """The hand in progress, and those before it about which something is still to be asked or entered."""

    hand: HandEstimate
    earlier: tuple[HandEstimate, ...] = ()
    tracker: Tracker = field(default_factory=Tracker)
    now: float = 0.0

    @classmethod
    def opening(cls, wild: Wild, costs: Costs = COSTS) -> "Estimate":
        return cls(HandEstimate(1, 0.0, Habits(), Trick(wild, costs), _STRANGERS).thought())

    @property
    def hands(self) -> tuple[HandEstimate, ...]:
        return (*self.earlier, self.hand)

    def after(self, change: Change) -> "Estimate":
        estimate = replace(self, now=max(self.now, change.at))
        match change:
            case Dealt():
                return estimate._dealt(change)
            case Scored():
                earlier = tuple(hand for hand in self.earlier if hand.number != change.hand)
                if change.hand < self.hand.number:
                    return replace(estimate, earlier=earlier)
                return replace(estimate, hand=self._begun(change.hand + 1, change.at, self.hand.taught()))
            case Arranged():
                return estimate._swapped(change.words) if change.words[:1] == ("swap",) else estimate
            case Answered() if change.hand != self.hand.number:
                return estimate._answered_late(change)
            case Rest():
                estimate = replace(estimate, tracker=self.tracker.after(change))
            case Entered():
                next_id = max(self.tracker.next_id, change.id + 1)
                estimate = replace(estimate, tracker=replace(self.tracker, next_id=next_id))
        return replace(estimate, hand=self.hand.after(change))

    def _begun(self, number: int, at: float, habits: Habits) -> HandEstimate:
        empty = Trick(self.hand.empty.wild, self.hand.empty.costs)
        return HandEstimate(number, at, habits, empty, habits.seating).thought()

    def _dealt(self, dealt: Dealt) -> "Estimate":
        old = self.hand
        earlier = [hand for hand in self.earlier if hand.number < dealt.hand]
        if dealt.hand <= old.number:
            return replace(self, hand=self._begun(dealt.hand, dealt.at, old.habits), earlier=tuple(earlier))
        closed = replace(old, closed=True).thought()
        earlier = [hand for hand in earlier if hand.verdict.asking]
        hand = self._begun(dealt.hand, dealt.at, closed.taught())
        # With no bids to mark the new hand, its first cards were laid before it was known to have begun.
        for change in old.changes:
            if isinstance(change, Rest) and change.at > dealt.at:
                hand = hand.after(change)
        return replace(self, hand=hand, earlier=(*earlier, closed.lightened()))

    def _answered_late(self, answer: Answered) -> "Estimate":
        earlier = tuple(hand.after(answer) if hand.number == answer.hand else hand for hand in self.earlier)
        hand = self.hand
        if (
            answer.fact == "chimera" and earlier and earlier[-1].number == answer.hand
        ):  # it says who sits where
            habits = earlier[-1].taught()
            hand = replace(hand, habits=habits, seating=habits.seating, run=()).thought()
        return replace(self, hand=hand, earlier=earlier)

    def _swapped(self, words: tuple[str, ...]) -> "Estimate":
        pair = [seat for seat in SEATS if f"@{seat}" in words]
        other = dict(zip(pair, pair[::-1], strict=True))
        earlier = (
            replace(hand, order=tuple(other.get(seat, seat) for seat in hand.order)) for hand in self.earlier
        )
        return replace(self, earlier=tuple(earlier))
