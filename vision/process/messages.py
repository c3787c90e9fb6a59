"""What passes between the camera's process and the table's. Importing this does not load OpenCV."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Protocol

from vision.scenes.observations import Frame

Area = tuple[float, float, float, float]
"""Left, top, right and bottom, as shares of the frame."""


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
    `no_library`, `no_stream`), has failed (`hung`, `unplugged`, `bad_picture`, `reader`), or gives frames in
    which nothing can be seen (`dark`, `dazzled`, `restless`).
    """

    def __init__(self, code: str, detail: str = "") -> None:
        super().__init__(code, detail)
        self.code = code
        self.detail = detail


class SceneReader(Protocol):
    def look(self, grab: Callable[[], Frame], area: Area) -> tuple[Any, Frame]:
        """What is on a still table, and the frame that shows it. `grab` gives another frame each time."""


class Assignment(Protocol):
    """What to look for. It is pickled to the camera's process, which keeps its reader while it stays equal."""

    def reader(self) -> SceneReader: ...


@dataclass(frozen=True)
class Orders:
    assignment: Assignment | None = None
    area: Area = (0.0, 0.0, 1.0, 1.0)
    wanted: bool = True
    """A folder or a video waits while this is false. A camera cannot."""


@dataclass(frozen=True)
class Visit:
    """An arm that reached into the play area."""

    bearing: float
    """Where it came from, in degrees clockwise from the top of the picture."""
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
class Stirred:
    """Something moves in the play area. A `Sighting` follows once it is still."""

    at: float


@dataclass(frozen=True)
class Sighting:
    scene: Any
    began: float
    ended: float
    """When the movement before it began and ended, by `time.monotonic`."""
    visits: tuple[Visit, ...] = ()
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


@dataclass(frozen=True)
class Health:
    """Sent every second, and at once when `fault` changes."""

    fault: CameraFault | None = None


Report = Stirred | Sighting | Health
