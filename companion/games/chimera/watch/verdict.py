"""What a beam comes to: the plays to enter, which of them are sure, the tally, and the one thing worth asking."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from companion.games.chimera.rules.bidding import BIDS, SEATS
from companion.games.chimera.rules.combinations import strength
from companion.games.chimera.rules.scoring import Tally
from companion.games.chimera.watch.beam import Beam
from companion.games.chimera.watch.costs import Costs
from companion.games.chimera.watch.explanation import Explanation, Played
from companion.games.chimera.watch.fills import SCORING, UNSEEN, Fill
from companion.games.chimera.watch.outcomes import Outcome, likeliest_options, outcomes
from companion.games.chimera.watch.tricks import Option

WORTH_ASKING = 0.005
"""The table is asked once the other scores together have this chance."""
_SURE = 0.93
_MAY_BE_OVER, _MAY_GO_ON = 0.25, 0.1
_LONG_WAIT = 12.0
_NEARLY_OUT = 4
_SQUARED_IN_PHOTOS = 0.02
"""Whoever takes a photo of a play spreads it out first."""
_VOTERS = 48
_COUNTED = ("twos", "elevens")
_BONUSES = ("traps", "flight", "idle")
COUNTS = tuple(f"{kind} {seat}" for seat in SEATS for kind in _COUNTED)
"""The answers that make up a count of the 2s and 11s."""


@dataclass(frozen=True)
class Entry:
    """A play as it is to be entered."""

    play: Played
    fill: Fill
    sure: bool


@dataclass(frozen=True)
class Verdict:
    explanation: Explanation
    entries: tuple[Entry, ...]
    tally: Tally | None = None
    """None while the hand goes on."""
    asking: str | None = None
    """The fact to ask for: a field of `Tally`, `counting`, or one of `COUNTS`."""
    outcomes: Sequence[Outcome] = ()


def judge(beam: Beam, answers: Mapping[str, int], lapse: float, costs: Costs, now: float) -> Verdict:
    least = min(one.cost for one in (*beam.going[:1], *beam.ended[:1]))
    going, ended = (sum(math.exp(least - one.cost) for one in kind) for kind in (beam.going, beam.ended))
    over = ended / (going + ended)
    if over < 0.5:
        best = beam.going[0]
        entries = _entries(best, likeliest_options(best), beam.going)
        wait = beam.patience + _LONG_WAIT / (1 + beam.gatherings)
        gathered = beam.emptied is not None and now - beam.emptied > wait
        if beam.photos and best.top:  # a pause between photos says little
            gathered &= best.left[best.top.seat] <= _NEARLY_OUT
        asking = "out" if best.top and (over > _MAY_BE_OVER or gathered) else None
        return Verdict(best, entries, asking=asking)

    lapses = (_SQUARED_IN_PHOTOS, 1.0) if beam.photos else (lapse, lapse)
    possible, surprise = _given(outcomes(beam.ended, answers.get("bid", BIDS[0]), *lapses, costs), answers)
    by_tally: dict[Tally, float] = defaultdict(float)
    for outcome in possible:
        by_tally[outcome.tally] += outcome.weight
    by_points: dict[tuple[int, ...], float] = defaultdict(float)
    for tally, weight in by_tally.items():
        by_points[tally.points] += weight
    points = max(by_points, key=by_points.__getitem__)
    fitting = {tally for tally in by_tally if tally.points == points}
    chosen = max((one for one in possible if one.tally in fitting), key=lambda one: one.weight)
    entries = _entries(chosen.explanation, chosen.options, beam.ended)
    lost = surprise or "doubted" in answers or chosen.miscounted or _suspect(chosen.explanation, entries)
    asking = "out" if 1 - over > _MAY_GO_ON else _to_ask(by_tally, chosen, answers, lost=lost)
    return Verdict(chosen.explanation, entries, chosen.tally, asking, possible)


def _suspect(explanation: Explanation, entries: Iterable[Entry]) -> bool:
    """Agreement is no proof: when the best account needs something odd, the truth may be in none of them."""
    unseen = explanation.unseen()
    odd = [entry for entry in entries if not entry.fill.legal or entry.play.heap.showing == UNSEEN]
    if any(unseen[card] for card in SCORING):
        odd += [entry for entry in entries if _of_any_size(entry.play, explanation)]
    return bool(explanation.oddities) or any(not entry.play.heap.bound for entry in odd)


def _of_any_size(play: Played, explanation: Explanation) -> bool:
    """Whether it was led as a stack, and neither a reply of its kind nor its player's going out gives its size."""
    if not (play.leads and play.heap.showing.stacked) or play.seat == explanation.out:
        return False
    reply = next((one for one in explanation.plays() if one.before.top is play and not one.leads), None)
    reading = reply.trick.options[0].fills[-1].reading if reply else None
    return reading is None or strength(reading)[0] > 0


def _entries(
    best: Explanation, options: Sequence[Option], voters: Sequence[Explanation]
) -> tuple[Entry, ...]:
    votes: Counter[object] = Counter()
    total = 0.0
    for one in voters[:_VOTERS]:
        weight: Any = math.exp(voters[0].cost - one.cost)
        total += weight
        for play in one.plays():
            votes[play.heap.ids, play.seat] += weight
    entries = []
    fills = (fill for option in options for fill in option.fills)
    for play, fill in zip(best.plays(), fills, strict=True):
        heap = play.heap
        agreed = votes[heap.ids, play.seat] >= _SURE * total or heap.seat is not None
        entries.append(
            Entry(
                play,
                fill,
                agreed
                and (
                    heap.showing.exact
                    or not (fill.inferred or heap.shaky or any(piece.guesses for piece in heap.pieces))
                ),
            )
        )
    return tuple(entries)


def told_facts(answers: Mapping[str, int]) -> dict[str, Any]:
    """The fields of the tally that these answers settle."""
    facts: dict[str, Any] = {fact: answers[fact] for fact in _BONUSES if fact in answers}
    for kind in _COUNTED:
        if all(f"{kind} {seat}" in answers for seat in SEATS):
            facts[kind] = tuple(answers[f"{kind} {seat}"] for seat in SEATS)
    return facts


def _given(possible: Sequence[Outcome], answers: Mapping[str, int]) -> tuple[list[Outcome], bool]:
    """The outcomes with what the table said put in, and whether that was what next to none of them foresaw."""
    facts = told_facts(answers)
    if not facts:
        return list(possible), False
    found = []
    for outcome in possible:
        wrong = sum(getattr(outcome.tally, fact) != value for fact, value in facts.items())
        tally = replace(outcome.tally, **facts)
        tally = replace(tally, idle=min(tally.idle, len(SEATS) - 1 - len(tally.active_hunters)))
        found.append(outcome._replace(weight=outcome.weight * 1e-5**wrong, tally=tally))
    total = sum(outcome.weight for outcome in found)
    return [outcome._replace(weight=outcome.weight / total) for outcome in found], total < 1e-4


def _to_ask(
    by_tally: Mapping[Tally, float], chosen: Outcome, answers: Mapping[str, int], *, lost: bool
) -> str | None:
    """The first fact on which the outcomes differ enough, in a way that changes the points."""
    tally = chosen.tally
    by_tally = {one: weight for one, weight in by_tally.items() if weight > 1e-5}

    def doubt(*facts: str) -> float:
        ours = {fact: getattr(tally, fact) for fact in facts}
        others = (one for one in by_tally if any(getattr(one, fact) != ours[fact] for fact in facts))
        return sum(by_tally[one] for one in others if replace(one, **ours).points != one.points)

    if (
        "chimera" not in answers
        and sum(w for one, w in by_tally.items() if one.chimera != tally.chimera) > WORTH_ASKING
    ):
        return "chimera"
    if "bid" not in answers:
        return "bid"
    uncounted = [fact for fact in COUNTS if fact not in answers]
    if uncounted and answers.get("counting"):
        return uncounted[0]
    doubts = {"out": doubt("out"), "counting": doubt(*_COUNTED)} | {fact: doubt(fact) for fact in _BONUSES}
    if lost:
        doubts["counting"] = 1.0
        doubts["out"] += chosen.miscounted
        doubts["traps"] += chosen.miscounted and tally.out == tally.chimera
    if not uncounted:
        del doubts["counting"]
    doubts = {fact: chance for fact, chance in doubts.items() if fact not in answers}
    if sum(doubts.values()) <= WORTH_ASKING:
        return None
    return "out" if doubts.get("out", 0) > WORTH_ASKING else max(doubts, key=doubts.__getitem__)
