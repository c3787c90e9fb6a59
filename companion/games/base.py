"""What every game offers to the table, the panel and the phone.

A move is a seat and a few words. A word that names a player is `@` and the seat, as in `@0`.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, Protocol, TypeVar

from companion.errors import Malformed
from companion.text import normalised

State = TypeVar("State")
Words = tuple[str, ...]
Options = Mapping[str, Any]

STAND = "stand"
"""Put before a move that was refused, this word makes it count, if the refusal `can_stand`."""


@dataclass(frozen=True)
class Event:
    """Something that happened. `facts` holds JSON values only."""

    code: str
    facts: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Outcome(Generic[State]):
    state: State
    words: Words
    """The move as resolved: applied to the same state with the same draws, it has the same outcome."""
    events: tuple[Event, ...]


@dataclass(frozen=True)
class Offers:
    next: Words = ()
    complete: bool = False


@dataclass(frozen=True)
class Status:
    phase: str
    turn: int | None
    scores: tuple[int, ...]
    winners: tuple[int, ...] = ()
    attempts: tuple[tuple[int, int, bool], ...] = ()
    """For players' statistics: each stake that a seat took on, such as a bid, and whether it came off.

    Only for a game that is over. In every status, they would make the journal grow with the square of a game.
    """
    banked: tuple[int, ...] = ()
    """What each seat had scored before a tie-break that set `scores` back to zero."""

    @property
    def over(self) -> bool:
        return bool(self.winners)

    @property
    def totals(self) -> tuple[int, ...]:
        """The scores of the whole game, as History shows them."""
        return tuple(map(sum, zip(self.scores, self.banked, strict=True))) if self.banked else self.scores


@dataclass(frozen=True)
class Option:
    """Something that a table chooses before a game. Its type is that of its default."""

    name: str
    default: bool | int | str
    choices: Sequence[int] | Sequence[str] = ()
    """Every value allowed, often as a `range`."""
    usual: Sequence[int] = ()
    """The values that a menu shows, where `choices` are too many."""
    shelved: bool = False
    """The value names a document, such as a board. The rules are handed the document, and the game keeps it."""


class Chance(Protocol):
    def draw(self, kind: str, choices: Sequence[str]) -> str:
        """One of `choices`. Each kind (a die, a deck) has a run of luck of its own, which undo rewinds."""


class Rules(Protocol[State]):
    """A game. Its package exposes one of these as `RULES`."""

    @property
    def id(self) -> str: ...

    @property
    def seats(self) -> range:
        """The numbers of players that it takes."""

    @property
    def options(self) -> Sequence[Option]: ...

    def start(self, players: int, options: Options) -> State:
        """Gets every option, each valid by itself. Raises `Refusal` if they do not go together."""

    def apply(self, state: State, seat: int, words: Words, chance: Chance) -> Outcome[State]:
        """Makes a move or a correction, or raises `Refusal`. Words may come in any letter case."""

    def offers(self, state: State, seat: int, after: Words) -> Offers:
        """The words that can follow `after` in a legal move: never a dead end, never a correction."""

    def status(self, state: State) -> Status: ...

    def view(self, state: State) -> dict[str, Any]:
        """All that a screen may show, as JSON values."""


def split_words(text: str) -> Words:
    """Splits a move as people type it, with commas or full-width characters."""
    return tuple(re.findall(r"[^\s,;、]+", normalised("NFKC", text)))


def seat_word(seat: int) -> str:
    return f"@{seat}"


def parse_seat(word: str, players: int) -> int:
    if word not in map(seat_word, range(players)):
        raise Malformed("bad_seat", word=word)
    return int(word[1:])


def parse_number(word: str) -> int:
    if not re.fullmatch(r"[-+]?[0-9]{1,6}", word):
        raise Malformed("bad_number", word=word)
    return int(word)
