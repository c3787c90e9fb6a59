"""How the simulated players answer the companion once a hand has ended: truthfully."""

from companion.games.chimera.rules.bidding import SEATS
from companion.games.chimera.rules.scoring import Tally
from companion.games.chimera.simulator.party import PlayedHand
from companion.station import Station
from companion.table.questions import Question

_MOST_PRESSES = 24


def answer_questions(station: Station, played: PlayedHand) -> tuple[int, int]:
    """Returns the questions and the presses. One question is one choice, or one laying out of the 2s and 11s."""
    truth, answered = played.sheet.tally, 0
    assert truth is not None
    for presses in range(_MOST_PRESSES):
        choices = ((asked, true_choice(asked, truth)) for asked in station.table.game.doubts.questions)
        asked, choice = next(((asked, choice) for asked, choice in choices if choice is not None), (None, 0))
        if asked is None:
            return answered, presses
        station.watch.answer(asked.id, choice)
        answered += asked.code != "count"
    return answered, _MOST_PRESSES


def true_choice(question: Question, truth: Tally) -> int | None:
    """None if it is not about the score, or no choice is true."""
    true: object = None
    if question.code == "counting":
        counts = [count for seat in SEATS for count in (truth.twos[seat], truth.elevens[seat])]
        true = "yes" if list(question.facts["counts"]) == counts else "no"
    elif question.code == "count":
        kind, seat = question.facts["fact"].split()
        true = getattr(truth, kind)[int(seat)]
    elif question.code == "flight":
        true = "yes" if truth.flight else "no"
    elif question.kind == "score":
        true = getattr(truth, question.code)
    return question.choices.index(true) if true in question.choices else None
