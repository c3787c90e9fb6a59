"""Chimera on the phone page."""
