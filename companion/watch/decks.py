"""Taught decks in the data folder."""

import unicodedata
from pathlib import Path
from urllib.parse import quote, unquote

from companion.errors import Malformed, Refusal
from companion.storage.disk import write_atomically
from companion.storage.preferences import POKER
from companion.storage.textfiles import folded
from vision.process.assignments import Cards

LONGEST_NAME = 24
_SUFFIX = ".deck"


class Decks:
    def __init__(self, data: Path) -> None:
        self._folder = data / "decks"

    def names(self) -> list[str]:
        return sorted(unquote(path.stem) for path in self._folder.glob(f"*{_SUFFIX}"))

    def read(self, name: str) -> bytes:
        try:
            return self._existing(name).read_bytes()
        except OSError as error:
            raise Refusal("unreadable_file", path=name, cause=error.strerror) from error

    def save(self, name: str, deck: bytes) -> None:
        """A deck that this replaces is kept beside it."""
        path = self._path(name)
        if path.exists() and (old := self.read(name)) != deck:
            write_atomically(path.with_suffix(".old"), old)
        write_atomically(path, deck)

    def remove(self, name: str) -> None:
        path = self._existing(name)
        try:
            path.replace(path.with_suffix(".old"))
        except OSError as error:
            raise Refusal("storage_failed", cause=error.strerror) from error

    def assignment(self, name: str) -> Cards:
        if name == POKER:
            return Cards()
        path = self._existing(name)
        return Cards(path, path.stat().st_mtime_ns)

    def assignment_or_poker(self, name: str) -> Cards:
        """For the chosen deck, whose file may have been taken away since."""
        try:
            return self.assignment(name)
        except Refusal:
            return Cards()

    def file(self, name: str) -> Path:
        """Where the deck is, or will be once it is taught."""
        return self._path(name)

    def _existing(self, name: str) -> Path:
        if not (path := self._path(name)).is_file():
            raise Refusal("unknown_deck", name=name, known=[POKER, *self.names()])
        return path

    def _path(self, name: str) -> Path:
        return self._folder / (quote(deck_name(name), safe=" ").replace(".", "%2E") + _SUFFIX)


def deck_name(name: str) -> str:
    name = unicodedata.normalize("NFC", name).strip()
    if (
        not name.isprintable()
        or not 0 < len(name) <= LONGEST_NAME
        or folded(name) == POKER
        or len(quote(name)) > 230
    ):
        raise Malformed("bad_deck_name", most=LONGEST_NAME)
    return name
