"""What a person can have the table do in Comet Race, beside making a move."""

from dataclasses import dataclass

from companion.access.rights import Actor, Right
from companion.actions.dispatch import Action
from companion.station import Station


@dataclass(frozen=True)
class EndWatchedTurn(Action[None]):
    """Done, under a camera: it waits for a token that may still be moving."""

    right = Right.GUEST
    pressed_at: float

    def run(self, station: Station, actor: Actor) -> None:
        station.watch.press(self.pressed_at)
