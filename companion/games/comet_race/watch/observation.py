"""One rest of the table, compared with the one before it."""

import math
from dataclasses import dataclass
from functools import cached_property

from companion.watch.changes import Reach, point, reaches
from vision.board import SeenToken
from vision.imaging.boxes import centre
from vision.process.messages import Sighting
from vision.scenes.board_game_reading import BoardGameReading
from vision.scenes.observations import Box

_BUMP = 0.01
_TOKEN = 0.03
"""Both are shares of the board's diagonal."""


@dataclass(frozen=True)
class Observation:
    """A sighting with its reading, and the reading of the rest before."""

    sighting: Sighting
    reading: BoardGameReading
    before: BoardGameReading | None
    number: int
    """Counts the rests, from 1."""

    @cached_property
    def reaches(self) -> tuple[Reach, ...]:
        return reaches(self.sighting)

    @property
    def only_reach(self) -> Reach | None:
        return self.reaches[0] if len(self.reaches) == 1 else None

    @property
    def unwatched(self) -> bool:
        """Whether the table came to be like this while the camera was not looking."""
        return self.sighting.first or (self.before is None and not self.sighting.photo)

    @cached_property
    def bumped(self) -> bool:
        """Whether the board has shifted. Between photos, it is the camera that has."""
        outlines = self.reading.board.outline, self.before.board.outline if self.before else ()
        moved = any(math.dist(*pair) > _BUMP * self._diagonal for pair in zip(*outlines, strict=False))
        return moved and not self.sighting.photo

    @property
    def _diagonal(self) -> float:
        outline = self.reading.board.outline
        return math.dist(outline[0], outline[2]) if outline else 0.0

    def unchanged(self, box: Box) -> bool:
        return self.before is not None and self.reading.unchanged(self.before, box)

    def box_of(self, token: SeenToken) -> Box:
        width = round(_TOKEN * self._diagonal)
        return round(token.x - width / 2), round(token.y - width / 2), width, width

    def doubted(self, token: SeenToken) -> bool:
        return any((doubt.x, doubt.y) == (token.x, token.y) for doubt in self.reading.board.doubts)

    def reaches_to(self, box: Box, within: float) -> list[Reach]:
        """The arms whose tips came that near, in widths of the frame."""
        middle = point(*centre(box), self.reading.size)
        return [reach for reach in self.reaches if reach.tip and math.dist(reach.tip, middle) < within]
