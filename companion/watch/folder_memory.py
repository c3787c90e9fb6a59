"""Remembers which pictures of a folder were read, so that a restart does not play them again."""

import json
import logging
from collections.abc import Callable
from pathlib import Path

from companion.errors import Refusal
from companion.storage.disk import write_atomically
from vision.process.messages import Report, Sighting

log = logging.getLogger(__name__)

_KEPT = 5000


class FolderMemory:
    def __init__(self, data: Path) -> None:
        self._path = data / "pictures-read.json"
        try:
            self._marks = list(map(str, json.loads(self._path.read_bytes())))
        except (OSError, ValueError, TypeError):
            self._marks = []

    def marks(self) -> frozenset[str]:
        return frozenset(self._marks)

    def before(self, hear: Callable[[Report], None]) -> Callable[[Report], None]:
        """Notes each picture, and then passes its report on."""

        def note(report: Report) -> None:
            if isinstance(report, Sighting) and report.photo:
                self._marks = [*self._marks[-_KEPT:], report.photo]
                try:
                    write_atomically(self._path, json.dumps(self._marks).encode())
                except Refusal:
                    log.warning("After a restart, %s will be read again", report.photo)
            hear(report)

        return note
