"""A game's open questions, in a player's words."""

from dataclasses import dataclass

from companion.games import game_module
from companion.table.game import Game
from companion.table.questions import Question


@dataclass(frozen=True)
class WordedQuestion:
    question: Question
    text: str
    labels: list[str]
    """One for each choice, short enough for a key of the panel."""


def open_questions(game: Game | None) -> list[WordedQuestion]:
    if game is None or game.read_only or not game.doubts.questions:
        return []
    word_question = game_module(game.lineup.game, "watch").word_question
    return [
        WordedQuestion(asked, *word_question(asked, game.lineup.voice)) for asked in game.doubts.questions
    ]
