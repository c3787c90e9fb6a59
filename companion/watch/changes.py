"""What happened at a table, as plain timed data. A list of changes is a tape, and holds no picture.

Times are seconds on the tape's own clock, which never runs backwards. Places are measured from the
middle of the picture, in picture widths, with `y` downwards. Bearings and angles are degrees
clockwise from the top of the picture.
"""

from dataclasses import dataclass

from vision.process.messages import ArmReach, Sighting

Point = tuple[float, float]


@dataclass(frozen=True)
class Reach:
    """An arm came in and went back."""

    at: float
    """When it was furthest in."""
    bearing: float
    confidence: float = 1.0
    tip: Point | None = None
    sleeve: tuple[int, int, int] | None = None


@dataclass(frozen=True)
class Piece:
    """A card, or something that may be one, from when it is laid until it leaves."""

    id: int
    card: str | None
    """In the game's words. None if it was not read."""
    place: Point
    length: float
    angle: float | None = None
    suit: str | None = None
    guesses: tuple[str, ...] = ()
    """What an unread one might be, likeliest first."""
    certain: bool = True
    """It is a card, even if it was not read."""
    same: int = 0
    """The id under which this very card was first seen, as far as its suit or its place can tell."""
    familiar: bool = False
    """It may have been lying there already."""
    rim: bool = False
    """It lies at the edge of the play area, where won piles do."""
    stacked: bool | None = None
    """Whether it looks like the top of a squared-up stack, if the camera can tell."""


@dataclass(frozen=True)
class Rest:
    """The table came to rest, and differs from the last rest in these ways."""

    at: float
    reaches: tuple[Reach, ...] = ()
    laid: tuple[Piece, ...] = ()
    left: tuple[int, ...] = ()
    covered: tuple[int, ...] = ()
    """No longer seen, where other cards now lie."""
    uncovered: tuple[int, ...] = ()
    moved: tuple[Piece, ...] = ()
    read: tuple[Piece, ...] = ()
    """Unread when they were laid, and read now."""
    outside: tuple[Piece, ...] = ()
    """Newly seen outside the play area."""
    set_down: bool = False
    """Something was left outside the play area, such as a won trick on its pile."""
    unwatched: bool = False
    """The camera had just been opened, or an arm was in the way."""
    photo: bool = False
    """A picture from a folder, which has neither timing nor arms."""


@dataclass(frozen=True)
class Pressed:
    """The game's one-press move was made."""

    at: float


@dataclass(frozen=True)
class Waited:
    """Nothing has happened up to now."""

    at: float


def point(x: float, y: float, size: tuple[int, int]) -> Point:
    """The place of a pixel in a picture of this size."""
    width, height = size
    return round(x / width - 0.5, 4), round((y - height / 2) / width, 4)


def reaches(sighting: Sighting) -> tuple[Reach, ...]:
    """In order of time."""
    found = (_reach(visit, sighting.size) for visit in sighting.visits)
    return tuple(sorted(found, key=lambda reach: reach.at))


def _reach(visit: ArmReach, size: tuple[int, int]) -> Reach:
    at = visit.deepest if visit.began < visit.deepest <= visit.ended else (visit.began + visit.ended) / 2
    tip = point(visit.tip[0] * size[0], visit.tip[1] * size[1], size) if visit.tip else None
    return Reach(at, round(visit.bearing, 1), round(visit.confidence, 2), tip, visit.sleeve)
