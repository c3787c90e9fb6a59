"""How a game is set up by people: its opening question, its presets of house rules and its ready-made names.

A game declares these as `SETUP` in its own `setup.py`. Records and HTTP know only the options.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from companion.actions.dispatch import Action
from companion.games import game_module, has_part
from companion.games.base import Options
from companion.station import Station


@dataclass(frozen=True)
class Opening:
    """One answer to a game's opening question, such as a deck or a board."""

    id: str
    label: str
    """In the language being spoken, since it may hold the name of a deck or a board."""
    options: Options = field(default_factory=dict)
    action: Action[Any] | None = None
    """Done as the game starts, such as choosing the deck that the camera reads."""


@dataclass(frozen=True)
class Preset:
    label: str
    options: Options


@dataclass(frozen=True)
class GameSetup:
    """Its texts, and those of its presets, are marked with `N_`."""

    question: str = ""
    openings: Callable[[Station], Sequence[Opening]] = lambda station: ()
    """The likeliest first. An option that any of them sets is not asked for again."""
    presets: Sequence[Preset] = ()
    """The first is the default."""
    upfront: Sequence[str] = ()
    """Options shown beside the presets, and remembered from the last game. The others are behind More."""
    changeable: Sequence[str] = ()
    """Options that the move `set NAME VALUE` changes. The game's view holds each under its name."""
    seat_names: Sequence[str] = ()
    """Names that nobody has to spell, such as seats or token colours."""
    player_moves: Sequence[Literal["swap", "join", "leave"]] = ()


def setup_for(game: str) -> GameSetup:
    setup: GameSetup = game_module(game, "setup").SETUP if has_part(game, "setup") else GameSetup()
    return setup
