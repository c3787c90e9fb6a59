"""What a game's watcher is given, and what it must do."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol

from companion.errors import Refusal
from companion.storage.preferences import Area, Preferences
from companion.table.questions import Question
from companion.table.table import Snapshot, Table, Text
from companion.watch.camera_jobs import CameraJobs
from companion.watch.decks import Decks
from vision.process.messages import Assignment, Reading, Sighting

CAMERA = "camera"
"""The `source` of the moves that a watcher makes."""


@dataclass(frozen=True)
class Kit:
    """The parts of the table that watchers and lessons work with."""

    table: Table
    preferences: Preferences
    decks: Decks
    jobs: CameraJobs
    data: Path
    clock: Callable[[], float] = time.monotonic
    """The one by which sightings and presses are timed."""


@dataclass(frozen=True)
class Choice:
    """An item of the camera's set-up menu."""

    label: Text
    act: Callable[[], object]


class GameWatcher(Protocol):
    """Lives as long as one game is on the table. Every call but `think` and `prepare` holds the table's lock."""

    longest_wait: float = 4.0
    """Seconds for which a press waits for a table that does not come to rest."""

    def __init__(self, kit: Kit) -> None: ...

    def prepare(self) -> None:
        """Makes whatever `assignment` needs and is slow to make. Comes before a picture is read on request."""
        return

    def assignment(self) -> Assignment | None:
        """What the camera is to look for."""

    def wants_pictures(self) -> bool:
        """Whether a folder or a video should go on."""

    def saw(self, sighting: Sighting, presses: list[float]) -> None:
        """`presses` are the times of those that waited for this sighting. They are the watcher's to make."""

    def press(self) -> None:
        """Makes the move of the game's one-press key for whoever's turn it is, or raises `Refusal`."""

    def pressed_meanwhile(self, presses: list[float]) -> None:
        """The times of presses that waited for a sighting in vain."""
        for _at in presses:
            self.press()

    def rested(self) -> None:
        """Comes at least once a second while the camera works and all that it saw has been handed over."""
        return

    def think(self) -> None:
        """Comes after anything has happened, without the table's lock. Slow work belongs here.

        It stores its result with `Table.revise`, against the `seq` that it started from.
        """
        return

    def changed(self, now: Snapshot) -> None:
        """The game has changed, by the camera's move or anyone's. Must make no move."""

    def answered(self, question: Question, choice: int) -> None:
        """Acts on the answer to an open question, and closes it, through `Table.revise`."""
        raise Refusal("stale")

    def describe(self, scene: Reading, scale: float) -> dict[str, Any]:
        """A reading of its `assignment`, as part of the object that `see` prints."""

    def area(self, usual: Area, *, teaching: bool) -> Area:
        """The part of the frame in which movement counts, or in which cards are shown to be taught."""
        return usual

    def tick(self) -> None:
        """Comes at least once a second while the camera works. Unlike `changed`, it may ask and move."""
        return

    def marks(self, scene: Reading) -> dict[str, Any]:
        """What the set-up page shows of a reading, beyond `describe`."""
        return {}

    def choices(self) -> list[Choice]:
        """What any player may have the camera set up anew."""
        return []
