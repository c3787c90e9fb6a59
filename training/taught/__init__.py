"""Makes the two nets of `vision.taught` from invented decks. See docs/vision-taught.md."""
