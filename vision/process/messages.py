"""What passes between the camera's process and the table's. Importing this does not load OpenCV."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol, TypeVar

from vision.scenes.board_game_reading import BoardGameReading
from vision.scenes.observations import CardReading, Frame

Area = tuple[float, float, float, float]
"""Left, top, right and bottom, as shares of the frame."""
WHOLE_FRAME: Area = (0.0, 0.0, 1.0, 1.0)

Reading = CardReading | BoardGameReading
"""What a reader makes of one frame."""
_Kind = TypeVar("_Kind", CardReading, BoardGameReading)


@dataclass(frozen=True)
class CameraSetup:
    source: str
    """`auto`, `pi`, `usb:N`, a webcam's device, a video file, a folder, a URL, or `none`."""
    mains_hz: int = 50
    already_read: frozenset[str] = frozenset()
    """Pictures of a folder that are not to be read again."""


class CameraFault(Exception):
    """Why the camera gives no sightings.

    `code` says that it is not wanted (`off`, `not_chosen`), cannot be opened (`missing`, `unlisted`, `busy`,
    `no_library`, `no_stream`), has failed (`hung`, `unplugged`, `bad_picture`, `bad_deck`, `reader`), or gives
    frames in which nothing can be seen (`dark`, `dazzled`, `restless`).
    """

    def __init__(self, code: str, detail: str = "") -> None:
        super().__init__(code, detail)
        self.code = code
        self.detail = detail


class SceneReader(Protocol):
    def look(self, grab: Callable[[], Frame], area: Area) -> tuple[Reading, Frame]:
        """What is on a still table, and the frame that shows it. `grab` gives another frame each time."""


class Assignment(Protocol):
    """What to look for. It is pickled to the camera's process, which keeps its reader while it stays equal."""

    def reader(self) -> SceneReader: ...


@dataclass(frozen=True)
class Orders:
    assignment: Assignment | None = None
    area: Area = WHOLE_FRAME
    wanted: bool = True
    """A folder or a video waits while this is false. A camera cannot."""


@dataclass(frozen=True)
class ArmReach:
    """One reach of an arm into the play area. One player's reaches with no pause between them count as one."""

    bearing: float
    """Where it crossed the picture's edge, in degrees clockwise from the top, seen from the middle."""
    began: float
    ended: float
    tip: tuple[float, float] | None = None
    """How far in it got, as shares of the frame's width and height."""
    confidence: float = 1.0
    """That it was an arm and no shadow, from 0 to 1."""
    deepest: float = 0.0
    """When it was at `tip`, which is about when it put something down or picked it up."""
    sleeve: tuple[int, int, int] | None = None
    """Its blue, green and red where it enters the picture."""


def apart(one: float, other: float) -> float:
    """Degrees between two bearings."""
    return abs((one - other + 180) % 360 - 180)


@dataclass(frozen=True)
class Movement:
    """Something moves in the play area. A `Sighting` follows once it is still.

    It is sent again after a sighting for as long as later movement is unread.
    """

    at: float


@dataclass(frozen=True)
class Sighting:
    """One rest of the table: what lay on it, and how it came to change. Sightings come in the order of their rests.

    One arrives a reading's time after `ended`, so later movement may have been reported before it.
    """

    scene: Reading
    began: float
    ended: float
    """When the movement before it began and ended, by `time.monotonic`."""
    visits: tuple[ArmReach, ...] = ()
    obscured: bool = False
    """An arm, or something like one, was still over the play area."""
    first: bool = False
    """The camera has just been opened, so it did not see how the table came to be like this."""
    photo: str | None = None
    """Which picture of a folder this is. Such pictures have no timing and no visits."""
    jpeg: bytes = b""
    size: tuple[int, int] = (0, 0)
    """Width and height of the frame that the scene's coordinates refer to."""
    set_down: tuple[float, ...] = ()
    """The bearings at which something outside the play area was left changed, such as a pile of won cards."""

    def reading(self, kind: type[_Kind]) -> _Kind | None:
        """None if it was read for another kind of game, as one that was on its way when the game changed."""
        return self.scene if isinstance(self.scene, kind) else None


@dataclass(frozen=True)
class Health:
    """Sent every second, and at once when `fault` changes."""

    fault: CameraFault | None = None


Report = Movement | Sighting | Health
