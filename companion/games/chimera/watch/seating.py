"""Whose arm it was: learns which way each player sits, and which cards an arm went to."""

import math
from collections import deque
from collections.abc import Sequence

from companion.games.chimera.watch.card_tracker import Piece
from vision.imaging.boxes import centre, heaps
from vision.process.messages import Sighting, apart

_NEAR = 35.0
_CLEAR = 20.0
_NEIGHBOUR = 150.0
"""Further round than this, someone could be on either side: three people may use three sides of a square."""
_CLEARLY_NEARER = 0.6


def heaps_by_arm(sighting: Sighting, pieces: Sequence[Piece]) -> list[list[Piece]]:
    """The first arm's cards and the second's, if there were two of each and it is clear which laid which."""
    piles, (width, height) = heaps(pieces, lambda piece: piece.box), sighting.size
    tips = [(visit.tip[0] * width, visit.tip[1] * height) for visit in sighting.visits if visit.tip]
    if not len(piles) == len(tips) == len(sighting.visits) == 2:
        return []

    def distance(tip: tuple[float, float], pile: list[Piece]) -> float:
        return min(math.dist(tip, centre(piece.box)) for piece in pile)

    for order in (piles, piles[::-1]):
        reaches = zip(tips, order, order[::-1], strict=True)
        if all(distance(tip, own) < _CLEARLY_NEARER * distance(tip, other) for tip, own, other in reaches):
            return order
    return []


class Seating:
    """Three seats, clockwise as seen from above."""

    def __init__(self) -> None:
        self._bearings: dict[int, deque[float]] = {}

    @property
    def sees_arms(self) -> bool:
        return bool(self._bearings)

    def learn(self, seat: int, bearing: float) -> None:
        if any(self._distance(other, bearing) < _CLEAR for other in self._bearings if other != seat):
            self._bearings.clear()  # people have changed places, or the camera was turned
        self._bearings.setdefault(seat, deque(maxlen=5)).append(bearing)

    def who(self, bearing: float) -> int | None:
        """None if it could be more than one."""
        nearest = sorted((self._distance(seat, bearing), seat) for seat in self._bearings)
        if not nearest:
            return None
        distance, seat = nearest[0]
        if distance < _NEAR:
            return seat if len(nearest) == 1 or nearest[1][0] - distance > _CLEAR else None
        if distance < _NEAR + _CLEAR or len(nearest) == 3:
            return None
        if len(nearest) == 2:
            (unknown,) = {0, 1, 2} - set(self._bearings)
            before, after = (self._bearings[(unknown + step) % 3][-1] for step in (-1, 1))
            return unknown if (bearing - before) % 360 < (after - before) % 360 else None
        turn = (bearing - self._bearings[seat][-1]) % 360
        return (seat + 1) % 3 if turn < _NEIGHBOUR else (seat + 2) % 3 if turn > 360 - _NEIGHBOUR else None

    def _distance(self, seat: int, bearing: float) -> float:
        known = sorted(apart(bearing, old) for old in self._bearings[seat])
        return known[(len(known) - 1) // 2]
