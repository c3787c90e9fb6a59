"""Work on pictures that no one reader owns."""
