"""A disk that is full or read-only, also for root."""

import ctypes
import os
import resource
import sys
from contextlib import contextmanager

import pytest

_OVERRIDE_PERMISSIONS = 1 << 1


@contextmanager
def full_disk(room=0):
    """No file can be written beyond `room` bytes. Python ignores the signal, so the write fails."""
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    compiling, sys.dont_write_bytecode = sys.dont_write_bytecode, True  # or it would keep half a .pyc
    resource.setrlimit(resource.RLIMIT_FSIZE, (room, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)
        sys.dont_write_bytecode = compiling


@contextmanager
def read_only(folder):
    """Files that are open already stay writable."""
    modes = {path: path.stat().st_mode for path in (folder, *folder.rglob("*"))}
    for path, mode in modes.items():
        path.chmod(mode & ~0o222)
    try:
        with _bound_by_permissions():
            yield
    finally:
        for path, mode in modes.items():
            if path.exists():
                path.chmod(mode)


@contextmanager
def _bound_by_permissions():
    """This thread gives up root's right to ignore a file's mode."""
    if os.geteuid():
        yield
        return
    if sys.platform != "linux":
        pytest.skip("root can write anywhere")
    libc, header, rights = ctypes.CDLL(None), (ctypes.c_uint32 * 2)(0x20080522, 0), (ctypes.c_uint32 * 6)()
    assert libc.capget(header, rights) == 0
    effective = rights[0]
    rights[0] &= ~_OVERRIDE_PERMISSIONS
    assert libc.capset(header, rights) == 0
    try:
        yield
    finally:
        rights[0] = effective
        libc.capset(header, rights)
