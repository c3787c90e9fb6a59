"""What people tell the companion about a game of Chimera, as changes on its tape. Each binds every explanation.

A play is named by the ids of its pieces, which nothing shifts. Hands count from 1.
"""

from dataclasses import dataclass
from typing import get_args

from companion.watch.changes import Pressed, Rest, Waited


@dataclass(frozen=True)
class Dealt:
    """A hand begins, or begins again. What lies on the table at that time is no play of it."""

    at: float
    hand: int


@dataclass(frozen=True)
class Entered:
    """A play was entered by hand."""

    at: float
    id: int
    """From the same run of numbers as the pieces' ids."""
    seat: int
    words: tuple[str, ...]
    """As they follow `play`."""
    before: int | None = None
    after: int | None = None
    """An inserted play has one of the two: a piece of its neighbour in the trick."""


@dataclass(frozen=True)
class Corrected:
    """These pieces are one play. What is None stays for the camera to judge."""

    at: float
    pieces: tuple[int, ...]
    seat: int | None = None
    words: tuple[str, ...] | None = None


@dataclass(frozen=True)
class Struck:
    """These pieces are no play."""

    at: float
    pieces: tuple[int, ...]


@dataclass(frozen=True)
class Reopened:
    """The hand is not over, and no more than this many players have passed on the last play."""

    at: float
    passes: int


@dataclass(frozen=True)
class Answered:
    """A fact of a hand's tally was given, or with no value taken back."""

    at: float
    hand: int
    fact: str
    """A field of `Tally`. The 2s and 11s are given seat by seat, as `twos 0`, after `counting`."""
    value: int | None = None


@dataclass(frozen=True)
class Scored:
    """The table scored a hand itself, so nothing about it is in doubt."""

    at: float
    hand: int
    points: tuple[int, int, int]


@dataclass(frozen=True)
class Arranged:
    """A move that concerns the game and no hand, such as `swap` or `set target`."""

    at: float
    words: tuple[str, ...]


Change = (
    Rest | Pressed | Waited | Dealt | Entered | Corrected | Struck | Reopened | Answered | Scored | Arranged
)
KINDS: tuple[type[Change], ...] = get_args(Change)
