"""Which cards each game has, from its `deck` part, and so which game a deck belongs to."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass

from companion.errors import Refusal
from companion.games import GAMES, game_module, has_part
from companion.games.base import Options


@dataclass(frozen=True)
class Syllabus:
    """The cards that a lesson asks for."""

    deck: str | None
    """The game's own deck, to which a lesson adds. None if the table names a new one."""
    copies: Mapping[str, int]
    """How many cards carry each label."""
    instruction: Callable[[str, int], str]
    """Asks for the cards with a label, given how many of them are still to be shown."""


def syllabus_of(game: str, options: Options | None = None) -> Syllabus:
    if not has_part(game, "deck"):
        raise Refusal("no_cards_to_teach")
    syllabus: Syllabus = game_module(game, "deck").syllabus(options or {})
    return syllabus


def games_with_cards() -> list[str]:
    return [game for game in GAMES if has_part(game, "deck")]


def own_decks() -> dict[str, str]:
    """The decks that belong to one game each, and their games. No other game can choose them."""
    return {deck: game for game in games_with_cards() if (deck := syllabus_of(game).deck)}


def choosing_game() -> str | None:
    """The game that is played with whichever deck the table has chosen."""
    return next((game for game in games_with_cards() if syllabus_of(game).deck is None), None)


def own_deck_with(labels: Collection[str]) -> str | None:
    """The name that a deck with these labels must have, if they are one game's own cards."""
    for deck, game in own_decks().items():
        if 3 * len(syllabus_of(game).copies.keys() & set(labels)) >= len(labels) > 0:
            return deck
    return None
