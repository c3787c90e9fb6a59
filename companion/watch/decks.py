"""The decks that a table can read: two that are built in, and the taught ones in the data folder."""

import hashlib
import unicodedata
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import quote, unquote

from companion.errors import Malformed, Refusal
from companion.i18n import _
from companion.storage.bin import Bin
from companion.storage.disk import write_atomically
from companion.storage.preferences import POKER, Preferences
from companion.text import folded
from companion.watch.syllabus import own_decks
from companion.wording.devices import vision_errors
from vision.process.assignments import Cards

LONGEST_NAME = 24
NUMBERED = "numbered"
"""The built-in deck that reads corner numerals. A deck that was taught under this name takes its place."""
_SUFFIX = ".deck"
_LOOKS_OF_A_CORNER = 4


class Decks:
    """A deck that is replaced or removed goes to `bin` first, so none is ever lost."""

    def __init__(self, data: Path) -> None:
        self.folder = data / "decks"
        self.bin = Bin(data, "decks")

    def stored(self) -> list[str]:
        return sorted(unquote(path.stem) for path in self.folder.glob(f"*{_SUFFIX}"))

    def choices(self) -> list[str]:
        """What a table can choose to play with."""
        return list(
            dict.fromkeys([POKER, NUMBERED, *(name for name in self.stored() if name not in own_decks())])
        )

    def has(self, name: str) -> bool:
        return self.file(name).is_file()

    def file(self, name: str) -> Path:
        """Where the deck is, or will be once it is taught."""
        return self.folder / (quote(deck_name(name), safe=" ").replace(".", "%2E") + _SUFFIX)

    def read(self, name: str) -> bytes:
        try:
            return self._existing(name).read_bytes()
        except OSError as error:
            raise Refusal("unreadable_file", path=name, cause=error.strerror) from error

    def fingerprint(self, name: str) -> bytes:
        """Opens the deck, so a damaged one is refused."""
        from vision.taught import Deck  # which loads OpenCV

        with vision_errors():
            return hashlib.sha256(Deck.from_bytes(self.read(name)).to_bytes()).digest()

    def check_free(self, name: str) -> None:
        if self.has(name):
            raise Refusal("deck_exists", name=deck_name(name))

    def put(self, name: str, deck: bytes, *, replace: bool = False) -> None:
        if not replace:
            self.check_free(name)
        elif self.has(name) and (old := self.read(name)) != deck:
            self.bin.put(deck_name(name), old)
        self.save(name, deck)

    def save(self, name: str, deck: bytes) -> None:
        """Keeps no copy, so it is only for a deck that has gained cards."""
        write_atomically(self.file(name), deck)

    def remove(self, name: str) -> None:
        self.bin.put(deck_name(name), self.read(name))
        try:
            self.file(name).unlink()
            self.file(name).with_suffix(".fit").unlink(missing_ok=True)
        except OSError as error:
            raise Refusal("storage_failed", cause=error.strerror) from error

    def rename(self, name: str, new: str) -> None:
        self._existing(name).rename(self.file(new))

    def bin_old_copies(self) -> None:
        """Format 1 kept what it replaced beside the decks, as NAME.old or NAME.deck.N.old."""
        for path in self.folder.glob("*.old"):
            try:
                self.bin.put(unquote(path.name.partition(".")[0]), path.read_bytes())
                path.unlink()
            except (OSError, Refusal):
                return  # they stay until the disk can be written

    def assignment(self, name: str, preferences: Preferences) -> Cards:
        """`preferences` hold the corners that the table has named for `NUMBERED`."""
        if name == POKER:
            return Cards()
        if name == NUMBERED and not self.has(name):
            corners = preferences.values.get("corners", ())
            return Cards(numbered=True, remembered=tuple((label, tuple(look)) for label, look in corners))
        path = self._existing(name)
        return Cards(path, path.stat().st_mtime_ns)

    def chosen(self, preferences: Preferences) -> Cards | None:
        """What the camera is to read. None if the chosen deck is gone, since another would misread its cards."""
        try:
            return self.assignment(preferences.deck, preferences)
        except Refusal:
            return None

    def _existing(self, name: str) -> Path:
        if not (path := self.file(name)).is_file():
            raise Refusal("unknown_deck", name=name, known=self.choices())
        return path


def deck_title(name: str) -> str:
    return {POKER: _("Poker deck"), NUMBERED: _("Cards numbered 1 to 12")}.get(name, name)


def remember_corner(preferences: Preferences, label: str, look: Sequence[float]) -> None:
    """Has `NUMBERED` read a corner that it could not name as this card from now on."""
    corners = preferences.values.get("corners", [])
    same = [corner for corner in corners if corner[0] == label][1 - _LOOKS_OF_A_CORNER :]
    others = [corner for corner in corners if corner[0] != label]
    preferences.change(corners=[*others, *same, [label, [round(float(value), 3) for value in look]]])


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
