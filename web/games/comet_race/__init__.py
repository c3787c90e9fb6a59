"""The game's part of the phone page."""
