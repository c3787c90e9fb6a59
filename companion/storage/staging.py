"""Makes a restore all or nothing across the journal and the files beside it.

Its files wait in a folder of their own. The one transaction that shows its games also stores that folder's
name. After that the files are moved in, at the next start if need be. Before it, they are thrown away.
"""

import json
import secrets
import shutil
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from companion.storage.disk import disk_errors, sync, write_atomically
from companion.storage.journal import Journal
from companion.storage.merging import discard_staged, last_restore
from companion.storage.preferences import Preferences

UNCLAIMED = "unclaimed"
"""Holds what a backup brought for a game that is not installed, until it is."""
_PREFIX = "restoring-"


class Staging:
    def __init__(self, data: Path, name: str = "") -> None:
        self.name = name or _PREFIX + secrets.token_hex(4)
        self.folder = data / self.name
        self.files = self.folder / "files"
        """Laid out as a data folder is."""
        self._preferences = self.folder / "preferences.json"

    def seal(self, preferences: Mapping[str, Any]) -> None:
        """Comes last before the games are staged. From here on, no power cut loses a staged file."""
        write_atomically(self._preferences, json.dumps(preferences).encode())
        for path in (*self.folder.rglob("*"), self.folder.parent):
            sync(path)

    def move_in(self, preferences: Preferences) -> None:
        """Replaces nothing, so it can be done again after a kill."""
        _move_missing(self.files, self.folder.parent)
        if self._preferences.exists():
            preferences.add_missing(json.loads(self._preferences.read_bytes()))


def settle_restores(data: Path, journal: Journal, preferences: Preferences) -> None:
    """Finishes a restore that was committed, and leaves no trace of one that was not."""
    with disk_errors():
        for folder in data.glob(f"{_PREFIX}*"):
            if folder.name == last_restore(journal):
                Staging(data, folder.name).move_in(preferences)
            else:
                discard_staged(journal)
            shutil.rmtree(folder)


def claim_files(data: Path, folders: Iterable[Path]) -> None:
    """Hands a game that is installed now what backups brought for it before."""
    for folder in folders:
        if (waiting := data / UNCLAIMED / folder.name).is_dir():
            _move_missing(waiting, folder)
            shutil.rmtree(waiting)


def _move_missing(source: Path, target: Path) -> None:
    for path in [path for path in source.rglob("*") if path.is_file()]:
        place = target / path.relative_to(source)
        if not place.exists() and not any(parent.is_file() for parent in place.parents):
            place.parent.mkdir(parents=True, exist_ok=True)
            path.rename(place)
            sync(place.parent)
