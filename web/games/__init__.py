"""Each game's part of the page: `static/`, and perhaps `routes/`, whose modules each add `routes`.

A game's package may also have `SCREENS`, the screens that it adds to the menu, and `table_keys(game)`,
the keys that it adds to `GET /api/table`.
"""

from dataclasses import dataclass
from importlib import import_module
from types import ModuleType

from companion.games import folder_of


@dataclass(frozen=True)
class MenuScreen:
    route: str
    """What follows `#` in its address."""
    label: str
    script: str
    """A path within the game's `static/`. Its default export is the component."""


def page_of(game: str) -> ModuleType:
    return import_module(f"{__name__}.{folder_of(game)}")
