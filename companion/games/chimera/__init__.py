"""Chimera, a climbing card game for three."""
