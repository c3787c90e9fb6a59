"""Pure rules: no I/O, no clock, no randomness and no wording."""

from importlib import import_module
from types import ModuleType
from typing import Any

from companion.games.base import Malformed, Rules

GAMES = ("chimera", "comet-race")


def game_module(package: str, game: str) -> ModuleType:
    """A layer's module for one game: `companion.panel.comet_race` for `companion.panel` and `comet-race`."""
    if game not in GAMES:
        raise Malformed("unknown_game", game=game, known=list(GAMES))
    return import_module(f"{package}.{game.replace('-', '_')}")


def rules_for(game: str) -> Rules[Any]:
    rules: Rules[Any] = game_module(__name__, game).RULES
    return rules
