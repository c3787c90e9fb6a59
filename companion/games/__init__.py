"""Pure rules: no I/O, no clock, no randomness and no wording."""

from importlib import import_module
from types import ModuleType
from typing import Any

from companion.errors import Malformed
from companion.games.base import Rules

GAMES = ("chimera", "comet-race")


def game_module(game: str, part: str) -> ModuleType:
    """One part of a game, such as its `rules`, `wording` or `panel`."""
    if game not in GAMES:
        raise Malformed("unknown_game", game=game, known=list(GAMES))
    return import_module(f"{__name__}.{game.replace('-', '_')}.{part}")


def rules_for(game: str) -> Rules[Any]:
    rules: Rules[Any] = game_module(game, "rules").RULES
    return rules
