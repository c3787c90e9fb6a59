"""Setting the camera up."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from companion.access.rights import Actor, Right
from companion.actions.dispatch import Action
from companion.actions.party import prefer
from companion.errors import Malformed, Refusal
from companion.station import Station
from companion.storage.disk import remove_folder
from companion.storage.preferences import valid_area
from companion.watch.table_check import TableCheck
from vision.cameras.listing import list_cameras


@dataclass(frozen=True)
class SetArea(Action[None]):
    right = Right.GUEST
    which: Literal["area", "card_spot"]
    edges: list[Any]

    def run(self, station: Station, actor: Actor) -> None:
        if not valid_area(self.edges):
            raise Malformed("bad_request", field="area", expected="[left, top, right, bottom], 0–1")
        prefer(station, **{self.which: self.edges})


@dataclass(frozen=True)
class ChooseCamera(Action[None]):
    """A laptop's webcam shows the room to whoever joins, so only the owner opens one."""

    right = Right.OWNER
    source: str

    def run(self, station: Station, actor: Actor) -> None:
        if self.source not in ("auto", *(camera.source for camera in list_cameras())):
            raise Malformed("bad_source", source=self.source[:80])
        prefer(station, camera_source=self.source)


@dataclass(frozen=True)
class SetUpAgain(Action[None]):
    """Takes one of the `choices` of the game's watcher."""

    right = Right.GUEST
    choice: int

    def run(self, station: Station, actor: Actor) -> None:
        choices = station.watch.watcher.choices() if station.watch.watcher else []
        if self.choice not in range(len(choices)):
            raise Refusal("stale")
        choices[self.choice].act()


@dataclass(frozen=True)
class BeginCheck(Action[None]):
    right = Right.GUEST
    slow = True

    def run(self, station: Station, actor: Actor) -> None:
        if watcher := station.watch.watcher:
            watcher.prepare()  # a game that has only just begun may not know yet what to look for
        with station.table.lock:
            station.teacher.set_aside()
            station.duty.set_check(TableCheck.of(station.watch))


@dataclass(frozen=True)
class RunTrial(Action[None]):
    right = Right.GUEST
    slow = True
    step: int
    """The step that the person was asked for, from 1."""

    def run(self, station: Station, actor: Actor) -> None:
        check = station.duty.check
        if check is None or check.done or self.step != len(check.results) + 1:
            raise Refusal("stale")
        tried = check.tried(station.watch)
        with station.table.lock:
            if station.duty.check is not check:
                raise Refusal("stale")
            station.duty.set_check(tried)


@dataclass(frozen=True)
class EndCheck(Action[None]):
    right = Right.GUEST

    def run(self, station: Station, actor: Actor) -> None:
        station.duty.set_check(None)


def old_pictures(station: Station) -> Path:
    """Where format 1 kept the frames whose readings were corrected."""
    return station.data / "corrections"


@dataclass(frozen=True)
class RemoveOldPictures(Action[None]):
    right = Right.OWNER
    slow = True

    def run(self, station: Station, actor: Actor) -> None:
        remove_folder(old_pictures(station))
