"""Which way each player sits, learnt from the arms that move their tokens."""

from vision.process.messages import Sighting, apart

_NEAR, _CLEAR = 25.0, 20.0


class Seating:
    def __init__(self) -> None:
        self._bearings: dict[int, list[float]] = {}

    def learn(self, seat: int, sighting: Sighting | None) -> None:
        if sighting and len(sighting.visits) == 1:
            self._bearings[seat] = [*self._bearings.get(seat, [])[-2:], sighting.visits[0].bearing]

    def who(self, bearing: float | None) -> int | None:
        """None unless one player's arm, and nobody else's, has been coming from there."""
        if bearing is None:
            return None
        gaps = {seat: [apart(bearing, old) for old in olds] for seat, olds in self._bearings.items()}
        near = [seat for seat in gaps if sorted(gaps[seat])[len(gaps[seat]) // 2] < _NEAR]
        if len(near) != 1:
            return None
        others = (min(gaps[seat]) for seat in gaps if seat not in near)
        return near[0] if min(others, default=360.0) > min(gaps[near[0]]) + _CLEAR else None
