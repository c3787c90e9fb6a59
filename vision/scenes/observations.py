"""What the card readers report. Coordinates are pixels of the picture that was read."""

from dataclasses import dataclass
from typing import Any, Protocol

from numpy.typing import NDArray

Frame = NDArray[Any]
"""A picture as OpenCV holds it: rows, columns and B, G, R bytes."""

Box = tuple[int, int, int, int]
"""Left, top, width, height."""

BACK = "(back)"
"""The label for the back of a taught deck. A card that matches it is left out of a reading."""


@dataclass(frozen=True)
class SeenCard:
    """One physical face-up card, however many of its corners show."""

    face: str
    """What is printed: `A 2 … 10 J Q K joker`, or a taught label."""
    confidence: float
    box: Box
    """Around the whole card, including the part that other cards are thought to cover."""
    suit: str | None = None
    """`clubs diamonds hearts spades`, or `red` or `black` for a joker. None when it is not clear."""
    look: tuple[float, ...] = ()
    """A joker's appearance as a unit vector, so that one that a table has named is known again."""
    angle: float | None = None
    """Which way its top points, in degrees clockwise from the picture's top, from 0 to 360.

    Most cards are the same both ways up. The top is then the end whose index shows best, so only a
    covered card of a fan tells 10 from 190. None if the reader cannot say.
    """
    stacked: bool | None = None
    """Whether the edges of other cards show all but squarely under it. None if its outline is not clear."""


@dataclass(frozen=True)
class Doubt:
    """Something that may be a face-up card and was not read."""

    box: Box
    guesses: tuple[str, ...] = ()
    """Faces that it might be, likeliest first."""
    look: tuple[float, ...] = ()
    """As a `SeenCard`'s, if it has a corner: it may be a joker, or a mark that can be remembered."""
    angle: float | None = None
    foreign: bool = False
    """Whether it shows a clear index that this deck does not have, so that a better picture will not help."""


@dataclass(frozen=True)
class CardReading:
    cards: tuple[SeenCard, ...] = ()
    doubts: tuple[Doubt, ...] = ()
    """A thing is in `cards` or here, never in both."""
    outside: tuple[SeenCard, ...] = ()
    """Cards that were read beyond the play area, and so do not count."""

    @property
    def sure(self) -> bool:
        return not self.doubts

    @property
    def wrong_deck(self) -> bool:
        """Whether so many cards are foreign that the reader was probably given another deck than the table's."""
        foreign = sum(doubt.foreign for doubt in self.doubts)
        return foreign >= 2 and 3 * foreign >= len(self.cards)


class CardReader(Protocol):
    def read(self, frame: Frame) -> CardReading: ...
