"""Draws boards with pieces on them, and trains the net that compares them with the empty board."""
