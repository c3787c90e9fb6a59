"""Draws dice among clutter, and trains the nets that find and read them."""
