"""What a game's watcher is given, and what it must do."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol

from companion.decks import Decks
from companion.preferences import Preferences
from companion.table import Snapshot, Table
from companion.watch.evidence import Evidence
from vision.messages import Assignment, Sighting

CAMERA = "camera"


@dataclass(frozen=True)
class Kit:
    table: Table
    preferences: Preferences
    decks: Decks
    evidence: Evidence
    data: Path


class GameWatcher(Protocol):
    """Lives as long as one game is on the table. Every call holds the table's lock."""

    def __init__(self, kit: Kit) -> None: ...

    def assignment(self) -> Assignment | None:
        """What the camera is to look for."""

    def wants_pictures(self) -> bool:
        """Whether a folder or a video should go on."""

    def saw(self, sighting: Sighting, presses: list[float]) -> None:
        """`presses` are the times of those that waited for this sighting. They are the watcher's to make."""

    def press(self) -> None:
        """Makes the move of the game's one-press key for whoever's turn it is, or raises `Refusal`."""

    def changed(self, now: Snapshot) -> None:
        """The game has changed, by the camera's move or anyone's. Must make no move."""

    def describe(self, scene: Any, scale: float) -> dict[str, Any]:
        """A scene as part of the object that `see` prints."""
