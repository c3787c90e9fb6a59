"""Chimera on the panel."""

from companion.panel.chimera.pages import Pages

__all__ = ["Pages"]
