"""Seeded scripts that draw synthetic scenes and train the nets in `vision` on them."""
