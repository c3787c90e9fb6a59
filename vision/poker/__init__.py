"""Reads any ordinary poker deck, with no teaching, from the indices in the corners of its cards."""

from vision.poker.reader import PokerReader

__all__ = ["PokerReader"]
