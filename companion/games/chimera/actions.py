"""What a person can have the table do in Chimera, beside making a move."""

from dataclasses import dataclass

from companion.access.rights import Actor, Right
from companion.actions.dispatch import Action
from companion.station import Station


@dataclass(frozen=True)
class PassWatchedTurn(Action[None]):
    """Pass, under a camera: it waits for cards that may still be landing, and counts before or after them."""

    right = Right.GUEST
    pressed_at: float

    def run(self, station: Station, actor: Actor) -> None:
        station.watch.press(self.pressed_at)
