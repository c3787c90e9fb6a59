"""What the board reader reports. Coordinates are pixels of the frame. Importing this does not load OpenCV."""

from dataclasses import dataclass

from vision.board.colours import TokenColour

Point = tuple[float, float]


@dataclass(frozen=True)
class SeenToken:
    colour: str
    """From `vision.board.colours.colour_word`. Two tokens may share a word: tell them apart by `look`."""
    x: float
    y: float
    """The middle of its foot."""
    cell: str | None
    """None without a map, or off the track."""
    look: TokenColour
    confidence: float = 1.0
    known: str | None = None
    """Its key among the known looks, if the reader was given any."""


@dataclass(frozen=True)
class TokenDoubt:
    """A place where there may be a token that was not reported, or whose token may be reported wrongly."""

    x: float
    y: float
    cell: str | None


@dataclass(frozen=True)
class SeenCrate:
    x: float
    y: float
    """The middle of what shows of it."""
    place: Point
    width: float
    """Where it lies and how wide it is, in pixels of the board's picture."""
    look: TokenColour
    confidence: float = 1.0
    heaped: bool = False
    """It lies on or under others, so there may be more than were found."""
    area: float = 1.0
    """How much shows of it, and of any that it could not be told from, over the usual crate."""
    in_picture: bool = False
    """The board's picture shows the same there: it was photographed with this crate on, or this is printed."""
    fill: float | None = None
    """The share of it that has the colour of the other crates. None if too few were seen to tell."""
    paths: tuple[tuple[str, float], ...] = ()
    """The cells around it, each with how many steps away it is along what is printed on the board."""


@dataclass(frozen=True)
class BoardReading:
    """What one frame shows of a board. Whatever is not plain is among the doubts."""

    homography: tuple[float, ...] = ()
    """Nine numbers, row by row, from the board's picture to the frame. Empty if the board was not found."""
    outline: tuple[Point, ...] = ()
    """The picture's corners, clockwise from its top left."""
    tokens: tuple[SeenToken, ...] = ()
    hidden: frozenset[str] = frozenset()
    """Cells under a hand, a card or another big thing, or outside the frame. A token there is unknown."""
    covered: float = 0.0
    """The share of the board that such things cover. It needs no map."""
    doubts: tuple[TokenDoubt, ...] = ()
    missing: frozenset[str] = frozenset()
    """The known tokens that were not seen: hidden, in someone's hand or out of the game."""
    crates: tuple[SeenCrate, ...] = ()
    """`ShopLayout.count` turns these, and the next three, into a number or a doubt for each shop."""
    crate_doubts: tuple[SeenCrate, ...] = ()
    """Things that may or may not be crates. The likelier ones are among `crates` too."""
    crate_traces: tuple[SeenCrate, ...] = ()
    """Things with nothing of a crate but its colour. They mean something only where a crate is known to lie."""
    blind_spots: tuple[Point, ...] = ()
    """Points of the board's picture where a crate could lie unseen: behind a piece, under a hand, in glare."""

    @property
    def found(self) -> bool:
        return bool(self.homography)

    @property
    def sure(self) -> bool:
        """The board was found, and `tokens` is all that stands on the cells that are not `hidden`.

        A known token that is missing while nothing is hidden may be behind another, so that is not sure.
        """
        return self.found and not self.doubts and (not self.missing or bool(self.hidden))

    def to_frame(self, x: float, y: float) -> Point:
        """Where a point of the board's picture is in the frame. The board must have been found."""
        a, b, c, d, e, f, g, h, i = self.homography
        depth = g * x + h * y + i
        return (a * x + b * y + c) / depth, (d * x + e * y + f) / depth
