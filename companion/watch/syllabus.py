"""Which cards each game has, from its `deck` part, and so which game a deck belongs to."""

from collections.abc import Collection
from typing import TYPE_CHECKING

from companion.errors import Refusal
from companion.games import GAMES, game_module, has_part
from companion.games.base import Options

if TYPE_CHECKING:
    from companion.watch.base import Syllabus


def syllabus_of(game: str, options: Options | None = None) -> "Syllabus":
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
