"""Frames in, observations out. Nothing here knows the rules of a game."""
