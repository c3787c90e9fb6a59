"""What the panel and its pages know of each other."""

from collections.abc import Callable
from typing import Protocol, TypeVar

from companion.actions.dispatch import Action
from companion.games.base import Words
from companion.panel.screen import Key, Page, Screen
from companion.station import Station

Result = TypeVar("Result")


class PageHost(Protocol):
    """The panel, as a page sees it: a stack of pages above the home screen, and a way to act."""

    station: Station
    clock: Callable[[], float]
    pressed_at: float
    """When the key that is acting went down."""
    changed_at: float
    """When the game last changed."""

    def open(self, page: Page) -> None:
        """Shows a page until it is left, or a person changes the game. A watcher's revision leaves it open."""

    def back(self) -> None: ...

    def close_all(self) -> None: ...

    def open_menu(self) -> None: ...

    def do(self, action: Action[Result], then: Callable[[Result], object] | None = None) -> None:
        """The only way to change anything. `then` follows success, which a PIN or a slow action may delay."""

    def move(self, seat: int, words: Words) -> None:
        """Makes a move, or shows why not, with the choice to let it stand if it can."""


class GamePages(Protocol):
    """A game's `Pages`. It is made with a `PageHost`, and lives as long as one game and its players.

    It may also have `finish()`, if Finish now has more to ask than whether the table is sure.
    """

    def home(self) -> Screen: ...

    def ending(self) -> Screen | None:
        """What is still to be shown of the last move, before the result."""

    def menu(self) -> list[Key]:
        """The game's own items of the menu: always the same ones, disabled while they cannot be used."""

    def sound(self) -> str | None:
        """A name from `sounds.PATTERNS` for the change that was just made."""
