"""Pig on the phone page."""
