"""Comet Race on the panel."""

from companion.games.comet_race.panel.pages import Pages

__all__ = ["Pages"]
