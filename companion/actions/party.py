"""What a party chooses for itself, and what the owner chooses for the table."""

from dataclasses import dataclass
from typing import Any

from companion.access.rights import Actor, Right
from companion.actions.dispatch import Action
from companion.errors import Malformed, Refusal
from companion.i18n import LANGUAGES
from companion.station import Station
from companion.table.lineup import clean_name


def prefer(station: Station, **values: Any) -> None:
    """Stores preferences, and tells the screens and the camera."""
    station.preferences.change(**values)
    station.table.refresh()


@dataclass(frozen=True)
class ChooseLanguage(Action[None]):
    right = Right.GUEST
    language: str

    def run(self, station: Station, actor: Actor) -> None:
        if self.language not in LANGUAGES:
            raise Malformed("bad_request", field="language", expected=" | ".join(LANGUAGES))
        prefer(station, language=self.language)


@dataclass(frozen=True)
class SwitchSound(Action[None]):
    right = Right.GUEST
    on: bool

    def run(self, station: Station, actor: Actor) -> None:
        prefer(station, sound=self.on)


@dataclass(frozen=True)
class SwitchCamera(Action[None]):
    right = Right.GUEST
    on: bool

    def run(self, station: Station, actor: Actor) -> None:
        prefer(station, camera_on=self.on)


@dataclass(frozen=True)
class NewGuests(Action[None]):
    """Pauses the game, and leaves the next party nothing of the last one's."""

    right = Right.OWNER

    def run(self, station: Station, actor: Actor) -> None:
        station.table.pause()
        station.access.renew()
        station.teacher.set_aside()
        prefer(station, sound=True, camera_on=True)


@dataclass(frozen=True)
class NameTable(Action[None]):
    right = Right.OWNER
    name: str

    def run(self, station: Station, actor: Actor) -> None:
        prefer(station, table_name=clean_name(self.name) if self.name.strip() else "")


@dataclass(frozen=True)
class SetHomeTable(Action[None]):
    right = Right.OWNER
    on: bool

    def run(self, station: Station, actor: Actor) -> None:
        prefer(station, home=self.on)


@dataclass(frozen=True)
class ChangePin(Action[None]):
    right = Right.OWNER
    pin: str

    def run(self, station: Station, actor: Actor) -> None:
        station.access.set_pin(self.pin)


@dataclass(frozen=True)
class ShutDown(Action[None]):
    """It loses nothing, and anyone at the table could pull the plug."""

    right = Right.GUEST

    def run(self, station: Station, actor: Actor) -> None:
        if station.shut_down is None:
            raise Refusal("not_found")
        station.shut_down()
