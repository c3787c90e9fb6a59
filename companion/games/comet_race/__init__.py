"""Comet Race, a race for crates among shops that comets destroy."""
