"""Trains the two nets of `vision.poker`. The steps are in docs/vision-poker.md."""
