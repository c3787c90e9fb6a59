"""The dice reader, on rendered dice and, where they are at hand, real photos."""

import math
from dataclasses import replace

import cv2
import numpy as np
import pytest

from benchmarks import photos
from benchmarks.board import our_board
from benchmarks.dice import as_cards, labelled
from training.board.solids import Studio
from training.common.paint import filled, resized
from training.dice.cubes import any_make, die
from vision.dice import DiceReader

WESTERN = replace(
    any_make(np.random.default_rng(0)),
    body=np.array([235, 238, 240]),
    inks=np.full((6, 3), 25),
    radii=np.full(6, 0.19),
    spacings=np.array([(9, 9), *[(0.52, 0.52)] * 5]),
    ball=1.55,
    clearness=0,
    marbling=0,
    glow=0,
    polish=0,
)
MAKES = {
    "dark on light": WESTERN,
    "light on dark": replace(WESTERN, body=np.full(3, 30), inks=np.full((6, 3), 235)),
    "coloured": replace(WESTERN, body=np.array([40, 30, 190]), inks=np.full((6, 3), 235)),
    "red one and four": replace(
        WESTERN,
        inks=np.array([(35, 35, 205) if pips in (1, 4) else (120, 50, 20) for pips in range(1, 7)]),
        radii=np.array([0.45, 0.22, 0.2, 0.22, 0.19, 0.19]),
    ),
}


@pytest.fixture(scope="module")
def reader():
    return DiceReader()


def rolled(frame, pips, x, y, edge, make=WESTERN, degrees=20, tilt=30):
    lamp = np.array([0.4, -0.3, 0.87])
    room = Studio(math.radians(tilt), 0.8, lamp, 0.6, 0.08, np.full(3, 0.4))
    sprite = die(np.random.default_rng(pips), make, pips, edge, math.radians(degrees), room)
    sprite.darken(frame, x, y, room.shade)
    sprite.draw(frame, x, y)
    return frame


@pytest.mark.parametrize("make", MAKES)
def test_only_the_top_face_counts_on_small_dice_over_a_busy_board(reader, make):
    frame = resized(our_board().picture, 1400, 990)
    for pips in range(1, 7):
        rolled(frame, pips, 200 * pips - 30, 90 + 125 * pips, 26, MAKES[make], 25 * pips)
    assert [seen.pips for seen in reader.read(frame).dice] == [1, 2, 3, 4, 5, 6]


@pytest.mark.parametrize("edge", [45, 110, 330])
def test_a_die_is_read_once_at_any_size(reader, edge):
    reading = reader.read(rolled(filled(720, 960, (90, 130, 170)), 5, 400, 450, edge))
    assert ([seen.pips for seen in reading.dice], reading.sure) == ([5], True)
    assert reading.dice[0].box[2] == pytest.approx(edge, rel=0.15)


def test_a_roll_to_the_same_number_is_told_from_a_die_that_lay_still(reader):
    def seen(x=200, degrees=20, light=1.0):
        frame = rolled(filled(360, 480, (90, 130, 170)), 4, x, 180, 32, degrees=degrees)
        (only,) = reader.read(cv2.convertScaleAbs(frame, alpha=light)).dice
        return only

    first = seen()
    assert seen(light=0.6).lies_as(first)
    assert not seen(x=215).lies_as(first)
    assert not seen(degrees=50).lies_as(first)


@pytest.mark.parametrize("size", [(1, 1), (900, 20), (1400, 990)])
def test_our_board_has_no_dice(reader, size):
    reading = reader.read(resized(our_board().picture, *size))
    assert (reading.dice, reading.sure) == ((), True)


def test_real_dice(reader, shared_data):
    total = photos.Score()
    for source in photos.sources(shared_data / "photos", "dice-*"):
        for _, frame, pips in labelled(source):
            total += photos.score(pips, as_cards(reader.read(frame)))
    assert total.right >= 0.97 * max(total.cards, total.reported) > 70
    assert total.sure_but_wrong == 0
