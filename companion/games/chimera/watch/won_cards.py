"""Counts the 2s and 11s that the players lay in front of them after a hand."""

import math
from collections.abc import Iterable

from companion.games.chimera.rules.bidding import SEATS
from companion.games.chimera.watch.changes import Change
from companion.games.chimera.watch.estimate import HandEstimate
from companion.games.chimera.watch.heaps import heaps_of
from companion.games.chimera.watch.tracker import near_tip
from companion.games.chimera.watch.verdict import COUNTS
from companion.watch.changes import Piece, Reach, Rest
from companion.watch.seating import Cues

_KINDS = {"2": "twos", "11": "elevens"}
_SETTLED = 0.98

Counts = dict[str, int]
"""By the names in `COUNTS`, with the players as they sat in that hand."""


def laid_out(hand: HandEstimate, later: Iterable[Change]) -> Counts | None:
    """None if nobody has laid any. A heap with another card in it is a won pile or a hand, and is not counted."""
    if hand.cleared is None:
        return None
    rests = {
        one.at: one for one in (*hand.changes, *later) if isinstance(one, Rest) and one.at > hand.cleared
    }
    owners: dict[int, tuple[Piece, int]] = {}
    for rest in rests.values():
        # What is read outside the area may be a won pile that has lain there all along.
        brought = [
            heap for heap in heaps_of(rest.outside) if any(near_tip(arm, heap) for arm in rest.reaches)
        ]
        for heap in (*heaps_of(rest.laid), *brought):
            if all(piece.card in _KINDS for piece in heap):
                seat = _in_front_of(hand, heap[0], rest)
                owners |= {piece.same: (piece, seat) for piece in heap}
    counts = dict.fromkeys(COUNTS, 0)
    for piece, seat in owners.values():
        counts[f"{_KINDS[piece.card or '']} {seat}"] += 1
    too_many = any(sum(counts[f"{kind} {seat}"] for seat in SEATS) > 4 for kind in _KINDS.values())
    return counts if owners and not too_many else None


def is_complete(hand: HandEstimate, counts: Counts) -> bool:
    """Whether the hand can have gone so, and next to no account of it has more of these cards still to come."""
    exactly = at_least = 0.0
    for outcome in hand.verdict.outcomes:
        tally = outcome.tally
        more = [
            getattr(tally, kind)[seat] - counts[f"{kind} {seat}"]
            for seat in SEATS
            for kind in _KINDS.values()
        ]
        exactly += outcome.weight * (not any(more))
        at_least += outcome.weight * (min(more) >= 0)
    return exactly > max(1e-3, _SETTLED * at_least)


def _in_front_of(hand: HandEstimate, piece: Piece, rest: Rest) -> int:
    arm = min(rest.reaches, key=lambda reach: math.dist(reach.tip or (9, 9), piece.place), default=None)
    side = Reach(rest.at, math.degrees(math.atan2(piece.place[0], -piece.place[1])) % 360, 0.9)
    costs = [hand.seating.costs(Cues(0, reach)) for reach in (arm, side) if reach]
    return min(SEATS, key=lambda seat: sum(by_place[hand.best.places[seat]] for by_place in costs))
