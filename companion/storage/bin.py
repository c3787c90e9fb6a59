"""Keeps what was replaced or removed, such as a deck or a board, until the owner brings it back."""

import hashlib
import json
from dataclasses import dataclass
from pathlib import Path

from companion.errors import Refusal
from companion.storage.dates import now
from companion.storage.disk import remove_folder, write_atomically

_FOLDER = "bin"


@dataclass(frozen=True)
class Binned:
    id: str
    name: str
    at: str
    """When it was put in."""


class Bin:
    """The earlier versions of one kind of thing. Each is kept as the one file that exporting it would give."""

    def __init__(self, data: Path, kind: str) -> None:
        self._folder = data / _FOLDER / kind

    def put(self, name: str, content: bytes) -> None:
        """Comes before the thing is replaced or removed, so that a power cut between them loses nothing."""
        path = self._folder / hashlib.sha256(name.encode() + b"\0" + content).hexdigest()[:24]
        write_atomically(path, content)
        write_atomically(path.with_suffix(".json"), json.dumps({"name": name, "at": now()}).encode())

    def contents(self) -> list[Binned]:
        """The latest first."""
        found = []
        for label in self._folder.glob("*.json"):
            try:
                written = json.loads(label.read_bytes())
                found.append(Binned(label.stem, str(written["name"]), str(written["at"])))
            except (OSError, ValueError, KeyError, TypeError):
                found.append(Binned(label.stem, label.stem, ""))
        return sorted(found, key=lambda binned: binned.at, reverse=True)

    def read(self, binned_id: str) -> tuple[str, bytes]:
        """Its name, and its content."""
        for binned in self.contents():
            if binned.id == binned_id:
                try:
                    return binned.name, (self._folder / binned.id).read_bytes()
                except OSError as error:
                    raise Refusal("unreadable_file", path=binned.name, cause=error.strerror) from error
        raise Refusal("not_found")


def binned_count(data: Path) -> int:
    return len(list((data / _FOLDER).glob("*/*.json")))


def empty_bins(data: Path) -> None:
    remove_folder(data / _FOLDER)
