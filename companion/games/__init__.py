"""The games, one to a folder. Shared code finds them by listing, and their parts by name.

docs/architecture.md says what each part supplies. Only `rules`, `wording` and `panel` are required.
"""

import pkgutil
from importlib import import_module
from importlib.util import find_spec
from types import ModuleType
from typing import Any

from companion.errors import Malformed
from companion.games.base import Rules

GAMES = tuple(sorted(found.name.replace("_", "-") for found in pkgutil.iter_modules(__path__) if found.ispkg))


def folder_of(game: str) -> str:
    if game not in GAMES:
        raise Malformed("unknown_game", game=game, known=list(GAMES))
    return game.replace("-", "_")


def game_module(game: str, part: str) -> ModuleType:
    """One part of a game, such as its `rules`, `wording` or `panel`."""
    return import_module(f"{__name__}.{folder_of(game)}.{part}")


def has_part(game: str, part: str) -> bool:
    return find_spec(f"{__name__}.{folder_of(game)}.{part}") is not None


def game_modules(part: str) -> list[ModuleType]:
    """That part of every game that has it."""
    return [game_module(game, part) for game in GAMES if has_part(game, part)]


def rules_for(game: str) -> Rules[Any]:
    rules: Rules[Any] = game_module(game, "rules").RULES
    return rules
