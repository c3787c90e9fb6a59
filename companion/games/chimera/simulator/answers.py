"""How the simulated players answer the companion once a hand has ended: truthfully."""

from companion.games.chimera.simulator.party import Party, PlayedHand
from companion.simulator.rig import Rig
from companion.table.questions import Question

_MOST_QUESTIONS = 12


def answer_questions(rig: Rig, party: Party, played: PlayedHand) -> int:
    """Returns how many were answered. One question is one choice, or one laying out of the 2s and 11s."""
    answered = 0
    while answered < _MOST_QUESTIONS:
        choices = ((asked, true_choice(asked, played)) for asked in rig.table.game.doubts.questions)
        asked, choice = next(((asked, choice) for asked, choice in choices if choice is not None), (None, 0))
        if asked is None:
            break
        rig.station.watch.answer(asked.id, choice)
        rig.presses += 1
        answered += 1
    return answered


def true_choice(question: Question, played: PlayedHand) -> int | None:
    """None if no choice is true."""
    true = {"out": played.hand.out}.get(question.code)
    return question.choices.index(true) if true is not None and true in question.choices else None
