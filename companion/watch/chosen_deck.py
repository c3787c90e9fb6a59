"""What the faces of the table's chosen deck mean, away from any game."""

from functools import partial

from companion.games import game_module
from companion.watch.reading_json import Meaning, no_meaning
from companion.watch.syllabus import choosing_game


def faces_mean(*, taught: bool) -> Meaning:
    game = choosing_game()
    return partial(game_module(game, "deck").meaning, taught=taught) if game else no_meaning
