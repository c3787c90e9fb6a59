"""What the panel shows, before it is drawn."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Protocol

from PIL import Image

WIDTH, HEIGHT = 128, 64
KEYS = 4


@dataclass(frozen=True)
class Key:
    """Something to choose: one of the four keys, or an item of a menu."""

    label: str
    act: Callable[[], object]


@dataclass(frozen=True)
class Screen:
    title: str = ""
    lines: Sequence[str] = ()
    """Under a title there is room for three rows, and for four without. More take turns."""
    keys: Sequence[Key | None] = ()
    corner: str = ""
    """At the right of the title."""
    cells: Sequence[tuple[str, str]] = ()
    """The last row, as names with a value each. Names give way to values."""
    columns: Sequence[Sequence[str]] = ()
    """Short labels above each key."""
    selected: int | None = None
    """A line to highlight. Lines are then cut short rather than wrapped."""
    qr: str | None = None
    """Drawn on the left half, which hides the first two keys."""
    art: Image.Image | None = None
    """In mode `1`, drawn over everything else from the top left."""
    moving: bool = False
    """It changes with time, so it is to be drawn again soon."""


Page = Callable[[], Screen]
"""Asked again for every drawing, with the table's lock held and in the table's language."""


class GamePages(Protocol):
    """Made with the panel, and lives as long as one game is on the table."""

    def home(self) -> Screen: ...

    def ending(self) -> Screen | None:
        """What is still to be shown of the last move, before the result."""

    def menu(self) -> list[Key]:
        """The game's own items of the menu: its corrections."""

    def fix(self, seat: int, words: tuple[str, ...]) -> None:
        """Opens a move that the camera proposed, to be changed and made."""

    def sound(self) -> str | None:
        """A name from `sounds.PATTERNS` for the change that was just made."""
