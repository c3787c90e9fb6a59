"""Keeps a second program from writing into a folder that is in use."""

import os
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from companion.errors import Refusal


class FolderLock:
    """Ends with the process. It is on the folder itself, so it needs no room and no right to write."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._handle: int | None = None

    def take(self) -> None:
        """Raises `Refusal` if another has it. Taking it again follows a folder that was replaced."""
        handle = _open(self._folder)
        if self._handle is not None and os.path.sameopenfile(handle, self._handle):
            os.close(handle)
            return
        try:
            _lock(handle, wait=False)
        except OSError as error:
            os.close(handle)
            if isinstance(error, BlockingIOError | PermissionError):
                raise Refusal("already_running", folder=str(self._folder)) from error
            raise
        self.close()
        self._handle = handle

    def close(self) -> None:
        if self._handle is not None:
            os.close(self._handle)
        self._handle = None


@contextmanager
def one_at_a_time(folder: Path) -> Iterator[None]:
    """Waits for any other thread or program that is changing this folder. Raises `OSError`."""
    handle = _open(folder)
    try:
        _lock(handle, wait=True)
        yield
    finally:
        os.close(handle)


def is_running(data: Path) -> bool:
    """Whether a table is using this data folder."""
    try:
        with suppress(OSError), closing(FolderLock(data)) as lock:
            lock.take()
    except Refusal:
        return True
    return False


if sys.platform == "win32":  # which locks only files
    import msvcrt

    def _open(folder: Path) -> int:
        return os.open(folder / "lock", os.O_RDWR | os.O_CREAT)

    def _lock(handle: int, *, wait: bool) -> None:
        msvcrt.locking(handle, msvcrt.LK_LOCK if wait else msvcrt.LK_NBLCK, 1)

else:
    import fcntl

    def _open(folder: Path) -> int:
        return os.open(folder, os.O_RDONLY)

    def _lock(handle: int, *, wait: bool) -> None:
        fcntl.flock(handle, fcntl.LOCK_EX | (0 if wait else fcntl.LOCK_NB))
