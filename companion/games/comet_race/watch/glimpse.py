"""One sighting, set beside the one before it."""

import math
from dataclasses import dataclass
from functools import cached_property

from vision.board import SeenToken, TokenDoubt
from vision.imaging.boxes import centre
from vision.process.messages import Sighting, Visit
from vision.scenes.board_game_reading import BoardGameReading
from vision.scenes.observations import Box

_BUMP = 0.01
_TOKEN = 0.03
"""Both are shares of the board's diagonal."""
_REACHED = 0.2
"""In widths of the frame."""


@dataclass(frozen=True)
class Glimpse:
    sighting: Sighting
    before: BoardGameReading | None
    number: int

    @property
    def sight(self) -> BoardGameReading:
        sight: BoardGameReading = self.sighting.scene
        return sight

    @property
    def unwatched(self) -> bool:
        """Whether the table came to be like this while the camera was not looking."""
        return self.sighting.first or (self.before is None and not self.sighting.photo)

    @cached_property
    def bumped(self) -> bool:
        """Whether the board has shifted. Between photos, it is the camera that has."""
        outlines = self.sight.board.outline, self.before.board.outline if self.before else ()
        moved = any(math.dist(*pair) > _BUMP * self._diagonal for pair in zip(*outlines, strict=False))
        return moved and not self.sighting.photo

    @property
    def _diagonal(self) -> float:
        outline = self.sight.board.outline
        return math.dist(outline[0], outline[2]) if outline else 0.0

    def unchanged(self, box: Box) -> bool:
        return self.before is not None and self.sight.unchanged(self.before, box)

    def box_of(self, token: SeenToken | TokenDoubt) -> Box:
        width = round(_TOKEN * self._diagonal)
        return round(token.x - width / 2), round(token.y - width / 2), width, width

    def doubted(self, token: SeenToken) -> bool:
        return any((doubt.x, doubt.y) == (token.x, token.y) for doubt in self.sight.board.doubts)

    def arm_at(self, box: Box) -> Visit | None:
        """The one arm that reached this far."""
        visits, (width, height) = self.sighting.visits, self.sighting.size
        near = [
            visit
            for visit in visits
            if visit.tip
            and math.dist((visit.tip[0] * width, visit.tip[1] * height), centre(box)) < _REACHED * width
        ]
        return near[0] if len(near) == 1 else None
