"""Turns what the camera saw into moves. A game that can be watched has a `watch` with a `Watcher`."""
