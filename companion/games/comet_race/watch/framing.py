"""Where in the camera's picture the board and the card spot are."""

import math

from companion.games.comet_race.watch.observation import Observation
from companion.storage.preferences import Area, Preferences, valid_area

DEFAULT_SPOT: Area = (0.8, 0.3, 0.98, 0.7)

_LOST_FOR = 2
"""Sightings without the board before the table is told. At the start, one is enough."""
_GRID = 20


class Framing:
    def __init__(self, preferences: Preferences, *, mapped: bool) -> None:
        self.board: Area | None = None
        """All that the board has covered, rounded outwards so that it seldom changes."""
        self.lost = 0
        """For how many sightings the board has been out of sight."""
        self._preferences = preferences
        self._mapped = mapped

    @property
    def spot(self) -> Area:
        chosen = self._preferences.values.get("card_spot")
        return (chosen[0], chosen[1], chosen[2], chosen[3]) if chosen and valid_area(chosen) else DEFAULT_SPOT

    def area(self, usual: Area) -> Area:
        return _around(usual, self.spot, self.board or usual)

    def see(self, observation: Observation) -> None:
        outline, (width, height) = observation.reading.board.outline, observation.sighting.size
        if not outline:
            self.lost += self._mapped and not observation.sighting.obscured
            return
        xs, ys = [x / width for x, _y in outline], [y / height for _x, y in outline]
        left, top = (max(0, math.floor(min(shares) * _GRID)) / _GRID for shares in (xs, ys))
        right, bottom = (min(_GRID, math.ceil(max(shares) * _GRID)) / _GRID for shares in (xs, ys))
        area = left, top, right, bottom
        self.board, self.lost = _around(area, self.board or area), 0

    @property
    def has_lost_board(self) -> bool:
        return self.lost >= (_LOST_FOR if self.board else 1)


def _around(*areas: Area) -> Area:
    lefts, tops, rights, bottoms = zip(*areas, strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)
