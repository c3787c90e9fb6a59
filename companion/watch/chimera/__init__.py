"""Chimera under the camera."""

from companion.watch.chimera.watcher import Watcher

__all__ = ["Watcher"]
