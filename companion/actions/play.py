"""Starting, playing and answering."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from companion.access.rights import Actor, Right
from companion.actions.dispatch import Action
from companion.games.base import Words
from companion.station import Station
from companion.table.table import Snapshot


@dataclass(frozen=True)
class StartGame(Action[Snapshot]):
    right = Right.GUEST
    game: str
    names: Sequence[str]
    options: Mapping[str, Any]

    def run(self, station: Station, actor: Actor) -> Snapshot:
        return station.table.start(self.game, self.names, self.options)


@dataclass(frozen=True)
class MakeMove(Action[Snapshot]):
    right = Right.GUEST
    seat: int
    words: Words

    def run(self, station: Station, actor: Actor) -> Snapshot:
        return station.table.move(self.seat, self.words, actor.source)


@dataclass(frozen=True)
class MakeMoves(Action[Snapshot]):
    """Several moves that one press makes, and one undo takes back."""

    right = Right.GUEST
    moves: Sequence[tuple[int, Words]]

    def run(self, station: Station, actor: Actor) -> Snapshot:
        return station.table.moves(self.moves, actor.source)


@dataclass(frozen=True)
class PressUnderCamera(Action[None]):
    """A game's one-press move, such as Pass. It waits for what is still moving, and counts before or after that."""

    right = Right.GUEST
    pressed_at: float

    def run(self, station: Station, actor: Actor) -> None:
        station.watch.press(self.pressed_at)


@dataclass(frozen=True)
class Undo(Action[Snapshot]):
    right = Right.GUEST

    def run(self, station: Station, actor: Actor) -> Snapshot:
        return station.table.undo()


@dataclass(frozen=True)
class Answer(Action[Snapshot]):
    right = Right.GUEST
    question: int
    choice: int

    def run(self, station: Station, actor: Actor) -> Snapshot:
        station.watch.answer(self.question, self.choice)
        return station.table.now
