"""Trying moves out on a game, which stores nothing."""

from collections.abc import Sequence

from companion.errors import Refusal
from companion.games.base import STAND, Words
from companion.games.comet_race.rules.chain import State
from companion.games.comet_race.rules.world import World
from companion.table.game import Game
from companion.watch.base import CAMERA

Move = tuple[int, Words]
"""A seat and its words."""


def world_of(game: Game) -> World:
    return game.state_as(State).world


def after(game: Game, moves: Sequence[Move], source: str = CAMERA) -> Game:
    """One undo takes all of these moves back."""
    for index, (seat, words) in enumerate(moves):
        game = game.after(seat, words, source, joined=index > 0)
    return game


def tried(game: Game, *moves: Move) -> Game | None:
    """The game as these moves would leave it, or None if one is refused."""
    try:
        return after(game, moves)
    except Refusal:
        return None


def without_stand(words: Words) -> Words:
    return words[1:] if words[0] == STAND else words


def roller(game: Game) -> int | None:
    """Who would be rolling if the die were thrown now. That ends a turn that is played out."""
    awaited, players = game.view["waiting"], len(game.lineup.names)
    seats = ((awaited["seat"] + step) % players for step in range(players)) if awaited else ()
    return next((seat for seat in seats if game.offers(seat, ("roll",)).next), None)
