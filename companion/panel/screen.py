"""What the panel shows, before it is drawn."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from PIL import Image

WIDTH, HEIGHT = 128, 64
KEYS = 4


@dataclass(frozen=True)
class Key:
    """Something to choose: one of the four keys, or an item of a menu."""

    label: str
    act: Callable[[], object]
    enabled: bool = True
    """One that cannot be used now keeps its place, and is shown in brackets."""


@dataclass(frozen=True)
class Screen:
    title: str = ""
    lines: Sequence[str] = ()
    """Under a title there is room for three rows, and for four without. More take turns, whole lines if they can."""
    keys: Sequence[Key | None] = ()
    corner: str = ""
    """At the right of the title."""
    cells: Sequence[tuple[str, str]] = ()
    """The last row, as names with a value each. Names give way to values."""
    columns: Sequence[Sequence[str]] = ()
    """Short labels above each key."""
    selected: int | None = None
    """A line to highlight. The other lines are then cut short rather than wrapped."""
    unavailable: Sequence[int] = ()
    """The lines of a list that cannot be chosen."""
    qr: str | None = None
    """Drawn on the left half, which hides the first two keys."""
    art: Image.Image | None = None
    """In mode `1`, drawn over everything else from the top left."""
    moving: bool = False
    """It changes with time, so it is to be drawn again soon."""
    private: bool = False
    """It gives a secret away, so phones are not shown it."""
    marks: str = ""
    """Signs at the top right: `?` for an open question and `!` for a problem. The panel sets them."""
    hints: tuple[str, str] | None = None
    """What holding the first and the last key does, in place of the last row. The panel sets them."""


Page = Callable[[], Screen]
"""Asked again for every drawing, with the table's lock held and in the table's language."""
