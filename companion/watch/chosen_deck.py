"""The game that is played with whichever deck the table has chosen. It is the one with a `deck` part."""

from functools import partial

from companion.errors import Refusal
from companion.games import game_modules
from companion.watch.base import Syllabus
from companion.watch.reading_json import Meaning, no_meaning


def faces_mean(*, taught: bool) -> Meaning:
    """For a picture that is read away from any game."""
    return next((partial(part.meaning, taught=taught) for part in game_modules("deck")), no_meaning)


def chosen_syllabus() -> Syllabus:
    for part in game_modules("deck"):
        syllabus: Syllabus = part.SYLLABUS
        return syllabus
    raise Refusal("no_game")
