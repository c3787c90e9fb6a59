"""What one look at a board game shows. Coordinates are pixels of the frame. This does not load OpenCV."""

from dataclasses import dataclass, field

import numpy as np

from vision.board.readings import BoardReading
from vision.dice.readings import DiceReading
from vision.scenes.observations import Box, Frame

SHRINK = 3
_SAME_PATCH, _SAME_PRINT = 0.93, 0.9
_FLAT = 4.0
"""In grey levels. Two patches with no more contrast than this are alike, whatever their noise."""


@dataclass(frozen=True)
class SpotCard:
    """A face-up card on the spot where cards are played."""

    face: str | None
    """None if it was not recognised."""
    box: Box
    confidence: float = 0.0
    guesses: tuple[str, ...] = ()
    picture: bytes = b""
    """A JPEG to teach it with, if all of it shows."""
    print: Frame | None = field(default=None, compare=False)
    """That picture in miniature."""

    def looks_like(self, other: "SpotCard") -> bool:
        if self.face and other.face:
            return self.face == other.face
        if self.print is None or other.print is None:
            return False
        return max(likeness(self.print, way) for way in (other.print, other.print[::-1, ::-1])) > _SAME_PRINT


@dataclass(frozen=True)
class BoardGameReading:
    board: BoardReading = field(default_factory=BoardReading)
    dice: DiceReading = field(default_factory=DiceReading)
    cards: tuple[SpotCard, ...] = ()
    """Those that are partly covered come first."""
    size: tuple[int, int] = (0, 0)
    """The frame's width and height."""
    small: Frame | None = field(default=None, compare=False)
    """The frame, `SHRINK` times smaller."""

    def unchanged(self, earlier: "BoardGameReading", box: Box) -> bool:
        """Whether that part of the table looks as it did, in whatever light. False if there is no telling."""
        if self.small is None or earlier.small is None or self.small.shape != earlier.small.shape:
            return False
        x, y, width, height = (round(value / SHRINK) for value in box)
        part = np.s_[max(0, y - 1) : max(0, y + height + 1), max(0, x - 1) : max(0, x + width + 1)]
        return likeness(self.small[part], earlier.small[part]) > _SAME_PATCH


def likeness(one: Frame, other: Frame) -> float:
    """The correlation of two colour patches of one size: 1 if they differ only in the light on them."""
    if not one.size:
        return 0.0
    first, second = (patch - patch.mean(axis=(0, 1)) for patch in (one, other))
    spreads = ((first**2).mean() + _FLAT**2) * ((second**2).mean() + _FLAT**2)
    return float(((first * second).mean() + _FLAT**2) / np.sqrt(spreads))


def on_board(board: BoardReading, point: tuple[float, float]) -> bool:
    corners = np.array(board.outline).reshape(-1, 2) - point
    following = np.roll(corners, -1, 0)
    return board.found and bool((corners[:, 0] * following[:, 1] > corners[:, 1] * following[:, 0]).all())


def box_gap(one: Box, other: Box) -> float:
    """The furthest that an edge has gone, in lengths of the box. It grows with a turn as with a slide."""
    edges = ((x, y, x + width, y + height) for x, y, width, height in (one, other))
    return float(max(abs(old - new) for old, new in zip(*edges, strict=True)) / max(1, *one[2:]))
