"""Telling tokens apart by their looks, and naming their colours."""

import pytest

from vision.board.colours import colour_of, colour_word
from vision.board.token_matching import identified

RED, ORANGE, BLUE = colour_of(40, 35, 205), colour_of(30, 120, 235), colour_of(200, 90, 25)


def test_each_known_token_is_given_once_and_a_stranger_never():
    assert identified([BLUE, RED, ORANGE], [1, 1, 1], {"An": RED, "Chi": BLUE}) == (
        {0: "Chi", 1: "An"},
        set(),
    )
    assert identified([BLUE], [1], {"An": RED}) == ({}, set())
    assert identified([], [], {"An": RED}) == ({}, set())


def test_twins_are_unclear():
    assert identified([RED, RED], [1, 1], {"An": RED})[1] == {0}
    assert identified([RED, RED], [1, 1], {"An": RED, "Chi": RED})[1] == {0, 1}
    assert identified([RED], [1], {"An": RED, "Chi": RED})[1] == {0}


def test_a_faint_twin_gives_way():
    assert identified([RED, RED], [0.2, 1], {"An": RED}) == ({1: "An"}, set())


@pytest.mark.parametrize(
    ("colour", "word"),
    [
        ((30, 30, 150), "red"),
        ((30, 120, 235), "orange"),
        ((30, 70, 115), "brown"),
        ((230, 190, 70), "blue"),
        ((180, 130, 240), "pink"),
        ((170, 205, 225), "white"),
        ((110, 110, 115), "grey"),
        ((45, 35, 35), "black"),
    ],
)
def test_colour_words(colour, word):
    assert colour_word(*colour) == word
