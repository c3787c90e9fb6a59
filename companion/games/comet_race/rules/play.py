"""The scratch pad on which one move, with its answers, is worked out."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from companion.games.base import Chance, Event, Words
from companion.games.comet_race.rules.world import Task, World


class Moment(NamedTuple):
    """Something that happened to `seat` and that a card can answer."""

    kind: str
    seat: int
    where: str = ""
    """The cell, shop or card concerned."""
    number: int = 0
    act: int = 0
    """The place in the chain of the move or answer that caused it."""


class Act(NamedTuple):
    """A move or an answer, checked and ready to be worked out."""

    seat: int
    args: Words
    effect: "Effect"
    card: str = ""
    leaves_school: bool = False
    """Whether it can move a token out of School."""
    answers: Moment = Moment("", 0)
    mirror: "Effect | None" = None
    """What turning it on its player does, where that is not the same effect with the two exchanged."""

    @property
    def target(self) -> int:
        """The player that its first word names."""
        return int(self.args[0][1:])


@dataclass
class Twists:
    """How the answers, which resolve first, bend what they answer."""

    cancelled: set[int] = field(default_factory=set)
    immune: set[tuple[int, int]] = field(default_factory=set)
    """(act, seat)"""
    mirrored: list[tuple[int, int]] = field(default_factory=list)
    """(act, the seat that turns it back)"""
    die: list[Callable[[int], int]] = field(default_factory=list)
    destination: str | None = None
    shielded: set[tuple[int, str]] = field(default_factory=set)
    """(seat, event cell)"""
    diverted: dict[tuple[int, str], int] = field(default_factory=dict)
    """(taker, shop) to the seat that gets the crate instead."""
    shares: dict[tuple[int, str], list[tuple[int, int]]] = field(default_factory=dict)
    """(taker, shop) to those who take some too, as (seat, most crates)."""


class Play:
    """Holds the newest world, and collects what happened on the way to it."""

    def __init__(self, world: World, chance: Chance) -> None:
        self.before = world
        self.world = world
        self.chance = chance
        self.events: list[Event] = []
        self.moments: list[Moment] = []
        self.twists = Twists()
        self.comets_drawn: list[str] = []
        self.act = 0
        self._queued: list[Task] = []

    def update(self, **changes: Any) -> None:
        self.world = self.world._replace(**changes)

    def update_all(self, change: Callable[[World], World]) -> None:
        """Changes the world, and also the one that a recount in the final race would bring back."""
        earlier = self.world.before_final
        self.world = change(self.world)._replace(before_final=change(earlier) if earlier else None)

    def update_turn(self, **changes: Any) -> None:
        self.update(turn=self.world.turn._replace(**changes))

    def update_deck(self, **changes: Any) -> None:
        self.update(deck=self.world.deck._replace(**changes))

    def update_player(self, seat: int, **changes: Any) -> None:
        players = list(self.world.players)
        players[seat] = players[seat]._replace(**changes)
        self.update(players=tuple(players))

    def tell(self, code: str, **facts: Any) -> None:
        self.events.append(Event(code, facts))

    def note(self, kind: str, seat: int, where: str = "", number: int = 0) -> None:
        self.moments.append(Moment(kind, seat, where, number, self.act))

    def affects(self, seat: int) -> bool:
        """Called before a card touches a player: False if they have made themselves immune to it."""
        if (self.act, seat) in self.twists.immune:
            self.tell("unaffected", seat=seat)
            return False
        self.note("affected", seat)
        return True

    def queue(self, *tasks: Task) -> None:
        """Adds tasks, which `next_task` puts ahead of those that were waiting already."""
        self._queued.extend(tasks)

    def next_task(self) -> Task | None:
        if self._queued:
            self.update(tasks=(*self._queued, *self.world.tasks))
            self._queued.clear()
        return self.world.task

    def pop_task(self) -> Task:
        task = self.world.tasks[0]
        self.update(tasks=self.world.tasks[1:])
        return task


Effect = Callable[[Play, Act], None]
