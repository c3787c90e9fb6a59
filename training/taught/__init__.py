"""Makes the corner net and the naming weights of `vision.taught` from invented decks. See docs/vision-taught.md."""
