"""Writes files so that a power cut leaves the old one or the new one, never half of either."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from companion.errors import Refusal


def not_stored(error: Exception) -> Refusal:
    return Refusal("storage_failed", cause=getattr(error, "strerror", None) or str(error))


@contextmanager
def disk_errors() -> Iterator[None]:
    """Raises what the disk raises again as a `Refusal`."""
    try:
        yield
    except OSError as error:
        raise not_stored(error) from error


def remove_folder(path: Path) -> None:
    with disk_errors():
        if path.exists():
            shutil.rmtree(path)


def sync(path: Path) -> None:
    """For a folder, this is what makes a new name in it last. Not every system can do it."""
    with suppress(OSError):
        handle = os.open(path, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)


def write_atomically(path: Path, data: bytes, mode: int = 0o644) -> None:
    partial = path.with_name(f".{secrets.token_hex(8)}.part")  # its own, since another process may write too
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with open(partial, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
        sync(path.parent)
    except OSError as error:
        with suppress(OSError):
            partial.unlink()
        raise not_stored(error) from error
