"""The one door for every action: checks the right, then what the person had seen, and then acts."""

from abc import ABC, abstractmethod
from contextlib import nullcontext
from typing import ClassVar, Generic, TypeVar

from companion.access.rights import Actor, Right
from companion.errors import Refusal
from companion.station import Station

Result = TypeVar("Result")


class Action(ABC, Generic[Result]):
    """What someone asks for, as a frozen dataclass of plain data. Only `dispatch` runs it."""

    right: ClassVar[Right]
    slow: ClassVar[bool] = False
    """It waits for the camera or the disk, so it runs without the table's lock, and never on a key's thread."""

    @abstractmethod
    def run(self, station: Station, actor: Actor) -> Result:
        """Does it whole, or raises `Refusal`. A part that needs a higher right asks `actor.require`."""


def dispatch(station: Station, actor: Actor, action: Action[Result], seen: int | None = None) -> Result:
    """`seen` is the `seq` of the table that the person was looking at, if the action depends on it."""
    actor.require(action.right)
    station.party.note_activity()
    with nullcontext() if action.slow else station.table.lock:
        if seen is not None and seen != station.table.now.seq:
            raise Refusal("stale")
        return action.run(station, actor)
