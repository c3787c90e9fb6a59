"""Comet Race on the panel."""

from companion.panel.comet_race.pages import Pages

__all__ = ["Pages"]
