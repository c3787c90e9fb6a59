"""Invents poker decks, and trains the two nets that name their indices. See training/README.md."""
