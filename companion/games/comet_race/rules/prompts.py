"""What the game is waiting for, and from whom."""

from typing import NamedTuple

from companion.errors import Refusal
from companion.games.comet_race.rules import ending
from companion.games.comet_race.rules.world import World

_VERBS = {"blast": "roll", "first_roll": "roll", "school_roll": "roll", "prize": "comet"}


class Prompt(NamedTuple):
    kind: str
    """`first_roll`, `roll`, `school_roll`, `blast`, `go`, `kick`, `take`, `comet`, `racer`, `prize`,
    `done` or `finish`; and in keeper mode `round` or `won`."""
    seat: int

    @property
    def verb(self) -> str:
        """The move that settles it."""
        return _VERBS.get(self.kind, self.kind)


def prompt(world: World) -> Prompt:
    """For a game that is not over."""
    seat = world.turn.seat
    if ending.is_due(world):
        return Prompt("finish", world.seats[0])
    if world.stage == "setup":
        return Prompt("first_roll", next(other for other, pips in world.opening.items() if not pips))
    if world.task:
        return Prompt(world.task.kind, world.task.seat)
    if world.house.keeper:
        return Prompt("won" if world.stage == "final" else "round", world.seats[0])
    if not world.roll_due():
        return Prompt("done", seat)
    if not (world.board.mapped or world.house.virtual_die):
        return Prompt("go", seat)
    return Prompt("school_roll" if world.in_school(seat) else "roll", seat)


def out_of_place(world: World) -> Refusal:
    awaited = prompt(world)
    return Refusal("not_now", awaited=awaited.kind, seat=awaited.seat)
