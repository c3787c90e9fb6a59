"""The data folder, and the documents in it that a game's options can name."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, Protocol, runtime_checkable

from platformdirs import user_data_path

from companion.games import game_modules
from companion.games.options import Shelves


@runtime_checkable
class Collection(Protocol):
    """Named things in a folder of their own, such as decks. A backup holds the files of every shelf that is one.

    A restore unpacks them into a scratch data folder, settles their names there, and moves in what is missing.
    """

    @property
    def folder(self) -> Path: ...

    def stored(self) -> list[str]:
        """Every name in the folder, also of what is unfinished or damaged."""

    def fingerprint(self, name: str) -> bytes:
        """Opens it, or raises `Refusal`. Equal for the same content under any name."""

    def rename(self, name: str, new: str) -> None: ...


@runtime_checkable
class Archive(Protocol):
    """A shelf that keeps parts of replaced documents, such as their photos, for the games that were played on them."""

    def forget_unused(self, documents: Iterable[Mapping[str, Any]]) -> None:
        """Keeps only what these documents need."""


def default_data() -> Path:
    return user_data_path("table-companion")


def open_shelves(data: Path) -> Shelves:
    return {name: shelf for part in game_modules("shelves") for name, shelf in part.shelves(data).items()}
