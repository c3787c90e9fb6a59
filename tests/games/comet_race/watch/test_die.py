"""The search for the die, with a reader that answers from a script."""

import numpy as np
import pytest

from vision.dice import DiceReading, SeenDie
from vision.scenes.die_search import DieSearch
from vision.scenes.observations import Doubt

NOWHERE = (0, 0, 0, 0)
GREY = np.full((540, 960, 3), 120, np.uint8)


class Scripted:
    """Finds one thing in the middle of each picture: `2` is read as a 2, `2?` is a doubt, and `-` is nothing."""

    def __init__(self, answers):
        self.answers, self.shapes = answers.split(), []

    def read(self, frame):
        self.shapes.append(frame.shape)
        answer = self.answers.pop(0) if self.answers else "-"
        box = (frame.shape[1] // 2 - 18, frame.shape[0] // 2 - 18, 36, 36)
        if answer.endswith("?"):
            return DiceReading(doubts=(Doubt(box, (answer[0], "6")),))
        return DiceReading(() if answer == "-" else (SeenDie(int(answer), box, 0.9),))


@pytest.mark.parametrize(
    ("answers", "read", "guessed"),
    [
        ("2 2 2", [2], []),
        ("2 - 2? 2", [2], []),
        ("2 1 2 2 2", [], ["2"]),
        ("2 1 1 1 2", [], ["1"]),
        ("2 - - - -", [], ["2"]),
        ("2? 2 2 2", [2], []),
        ("2? 2 2 2? -", [], ["2"]),
    ],
)
def test_a_number_counts_only_if_other_views_bear_it_out(answers, read, guessed):
    found = DieSearch(Scripted(answers)).read(GREY, NOWHERE)
    assert [die.pips for die in found.dice] == read
    assert [doubt.guesses[0] for doubt in found.doubts] == guessed


def test_only_what_changed_is_searched_again():
    reader = Scripted("2 2 2")
    search = DieSearch(reader)
    first = search.read(GREY, NOWHERE)
    reader.shapes.clear()
    dimmer = GREY - 30
    assert (search.read(dimmer, NOWHERE), reader.shapes) == (first, [])
    dimmer[250:290, 460:500] = 250
    assert search.read(dimmer, NOWHERE).dice == ()
    assert reader.shapes and GREY.shape not in reader.shapes
