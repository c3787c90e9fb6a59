"""Chimera on the panel."""

from companion.games.chimera.panel.pages import Pages

__all__ = ["Pages"]
