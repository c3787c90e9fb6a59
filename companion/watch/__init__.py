"""Turns what the camera saw into moves. A game that can be watched has a module here with a `Watcher`."""

from companion.watch.watch import Watch

__all__ = ["Watch"]
