"""Reads a whole table at rest, with the readers that a game needs."""
