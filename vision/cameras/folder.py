"""A folder of pictures in place of a camera. Each is read once, in order of name, and more may arrive."""

import re
import time
from pathlib import Path

from vision.imaging.pictures import SUFFIXES, PictureError, load_picture
from vision.process.messages import CameraFault
from vision.scenes.observations import Frame

_WRITING_TIME = 0.3
"""A file changed more recently than this may still be being copied."""


class Folder:
    def __init__(self, path: Path, already_read: frozenset[str] = frozenset()) -> None:
        self._path = path
        self._read = set(already_read)
        self._frame: Frame | None = None

    def advance(self) -> str | None:
        """Moves on to the next picture, if there is one, and returns what identifies it."""
        try:
            for path in sorted(self._path.iterdir(), key=_natural):
                if path.suffix.lower() not in SUFFIXES or path.name.startswith("."):
                    continue
                changed = path.stat().st_mtime
                mark = f"{path.resolve()}@{changed}"
                if mark in self._read:
                    continue
                if 0 <= time.time() - changed < _WRITING_TIME:
                    return None
                self._read.add(mark)
                self._frame = load_picture(path).frame
                return mark
        except PictureError as error:
            raise CameraFault("bad_picture", path.name) from error
        except OSError as error:
            raise CameraFault("missing") from error
        return None

    def grab(self) -> Frame:
        if self._frame is None:
            raise CameraFault("missing")
        return self._frame

    def close(self) -> None:
        self._frame = None


def _natural(path: Path) -> list[str | int]:
    """Sorts `2.jpg` before `10.jpg`."""
    return [int(part) if index % 2 else part for index, part in enumerate(re.split("([0-9]+)", path.name))]
