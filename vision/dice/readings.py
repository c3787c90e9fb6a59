"""What the dice reader reports. Coordinates are pixels of the frame. Importing this does not load OpenCV."""

from dataclasses import dataclass

from vision.imaging.boxes import shift
from vision.scenes.observations import Box, Doubt

_STILL_SHIFT = 0.2
_STILL_TURN = 12


@dataclass(frozen=True)
class SeenDie:
    pips: int
    box: Box
    """An upright square as wide as the die's edge, centred on its top face."""
    confidence: float
    angle: float = 0.0
    """How far the top face is turned clockwise, in degrees from 0 to 90."""

    def lies_as(self, earlier: "SeenDie") -> bool:
        """Whether it has lain still since then. A die rolled to the same number lands elsewhere, or turned."""
        turn = abs((self.angle - earlier.angle + 45) % 90 - 45)
        return (
            self.pips == earlier.pips and shift(self.box, earlier.box) < _STILL_SHIFT and turn < _STILL_TURN
        )


@dataclass(frozen=True)
class DiceReading:
    dice: tuple[SeenDie, ...] = ()
    doubts: tuple[Doubt, ...] = ()
    """Things that may be dice and were not read. Their guesses are pips, as text."""

    @property
    def sure(self) -> bool:
        return not self.doubts
