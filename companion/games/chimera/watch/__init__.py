"""Chimera under the camera."""

from companion.games.chimera.watch.watcher import Watcher

__all__ = ["Watcher"]
