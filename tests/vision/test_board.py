"""The board reader, on pictures drawn with plain shapes and on rendered scenes."""

import math
import pickle
import subprocess
import sys
from collections import Counter

import cv2
import numpy as np
import pytest

from benchmarks.board import judged, our_board, shown
from benchmarks.board_scenes import Setting
from training.common import clutter
from training.common.paint import filled, placement, projected, stamp
from vision.board import SAME_COLOUR, BoardReader, colour_distance
from vision.dice import DiceReader

INKS = {
    "red": (40, 35, 205),
    "yellow": (40, 210, 240),
    "green": (70, 150, 30),
    "blue": (200, 90, 25),
    "black": (30, 28, 28),
    "purple": (160, 50, 120),
}
PLACES = {"red": "27", "yellow": "school", "green": "46", "blue": "5", "black": "34", "purple": "33"}
"""Each stands on a picture of its own colour."""


@pytest.fixture(scope="module")
def board():
    return our_board()


@pytest.fixture(scope="module")
def reader(board):
    return BoardReader(board.picture, board.cells)


def with_discs(board, places=PLACES):
    picture = board.picture.copy()
    crowds = Counter(places.values())
    angles = {
        cell: iter(np.linspace(0, 2 * math.pi, count, endpoint=False)) for cell, count in crowds.items()
    }
    for colour, cell in places.items():
        angle, away = next(angles[cell]), 44 if crowds[cell] > 1 else 8
        x, y = (round(v) for v in board.cells[cell] + away * np.array([math.cos(angle), math.sin(angle)]))
        cv2.circle(picture, (x + 3, y + 4), 37, (70, 70, 70), -1, cv2.LINE_AA)
        cv2.circle(picture, (x, y), 36, INKS[colour], -1, cv2.LINE_AA)
    return picture


def camera(picture, degrees=0, lean=0.0, shift=(0, 0), scale=0.42):
    """A 1280 by 1080 frame, and the homography to it."""
    height, width = picture.shape[:2]
    keystone = np.array([[1, 0, 0], [0, math.cos(lean), 0], [0, math.sin(lean) / (1.6 * width), 1]])
    matrix = placement(640 + shift[0], 540 + shift[1], 0, scale) @ keystone
    matrix = matrix @ placement(0, 0, math.radians(degrees)) @ placement(-width / 2, -height / 2)
    soft = cv2.GaussianBlur(picture, (5, 5), 0.4 / scale)
    return cv2.warpPerspective(soft, matrix, (1280, 1080), borderValue=(70, 105, 140)), matrix


def cells(reading):
    return {token.colour: token.cell for token in reading.tokens}


@pytest.mark.parametrize(("degrees", "tilt"), [(0, 0), (180, 20), (117, 35)])
def test_tokens_are_found_on_their_own_colour_from_any_side(board, reader, degrees, tilt):
    frame, matrix = camera(with_discs(board), degrees, math.radians(tilt))
    reading = reader.read(frame)
    assert (cells(reading), len(reading.tokens), reading.hidden) == (PLACES, 6, frozenset())
    assert math.dist(reading.to_frame(*board.cells["1"]), projected(matrix, board.cells["1"])) < 3
    assert math.dist(reading.outline[0], projected(matrix, (0, 0))) < 5


def test_an_empty_board_is_surely_empty_and_a_bare_table_has_no_board(board, reader):
    reading = reader.read(camera(board.picture)[0])
    assert (reading.sure, reading.tokens, reading.covered) == (True, (), 0)
    reading = reader.read(filled(480, 640, (70, 105, 140)), {"An": (0, 0, 0)})
    assert (reading.found, reading.sure, reading.missing) == (False, False, {"An"})
    assert reading.hidden == set(board.cells)


def test_a_bump_of_exactly_one_cell_is_noticed(board, reader):
    picture = with_discs(board)
    still = [reader.read(camera(picture)[0]) for _ in range(2)]
    assert still[0] == still[1]
    for shift in ((3, 2), (0.42 * board.pitch, 0)):
        frame, matrix = camera(picture, shift=shift)
        reading = reader.read(frame)
        assert cells(reading) == PLACES
        assert math.dist(reading.to_frame(*board.cells["33"]), projected(matrix, board.cells["33"])) < 1.5


def test_touching_tokens_share_a_cell(board, reader):
    places = dict.fromkeys(("red", "yellow", "blue"), "start") | dict.fromkeys(("green", "black"), "12")
    assert cells(reader.read(camera(with_discs(board, places))[0])) == places


def test_tokens_are_known_again_in_dim_warm_light_and_strangers_are_left_out(board, reader):
    known = {token.colour: token.look for token in reader.read(camera(with_discs(board))[0]).tokens}
    del known["purple"]
    moved = dict(zip(PLACES, ("1", "20", "38", "41", "start", "53"), strict=True))
    dusk = np.linspace(0.45, 0.8, 1280)[:, None] * (0.7, 0.9, 1.1)
    reading = reader.read((camera(with_discs(board, moved))[0] * dusk).astype(np.uint8), known)
    assert {token.known: token.cell for token in reading.tokens} == {name: moved[name] for name in known}
    assert all(colour_distance(token.look, known[token.known]) < SAME_COLOUR for token in reading.tokens)
    assert reading.sure


def test_a_token_under_a_hand_is_unknown_and_one_that_is_gone_is_not_sure(board, reader):
    picture = with_discs(board)
    known = {token.colour: token.look for token in reader.read(camera(picture)[0]).tokens}
    x, y = board.cells["27"]
    stamp(picture, *clutter.hand(np.random.default_rng(1), 640), x + 20, y - 150)
    reading = reader.read(camera(picture)[0], known)
    assert (reading.missing, "27" in reading.hidden, "5" in reading.hidden) == ({"red"}, True, False)
    without = {colour: cell for colour, cell in PLACES.items() if colour != "red"}
    reading = reader.read(camera(with_discs(board, without))[0], known)
    assert (reading.missing, reading.sure) == ({"red"}, False)


def test_cells_outside_the_frame_are_hidden(board, reader):
    reading = reader.read(camera(with_discs(board), shift=(340, 0))[0])
    assert cells(reading) == PLACES
    assert {"11", "53"} <= reading.hidden
    assert "9" not in reading.hidden


def test_a_token_between_two_cells_is_a_doubt(board, reader):
    picture = board.picture.copy()
    between = np.mean([board.cells["5"], board.cells["6"]], 0).astype(int).tolist()
    cv2.circle(picture, between, 36, INKS["red"], -1, cv2.LINE_AA)
    reading = reader.read(camera(picture)[0])
    assert (len(reading.tokens), reading.sure) == (1, False)
    assert reading.doubts[0].cell in ("5", "6")


def test_a_board_of_plain_lines_is_found_and_a_big_piece_is_one_token():
    picture = filled(900, 900, (205, 215, 220))
    for start, end in (
        ((300, 60), (290, 850)),
        ((600, 90), (620, 800)),
        ((40, 310), (820, 290)),
        ((90, 600), (870, 610)),
    ):
        cv2.line(picture, start, end, (30, 30, 30), 14)
    played = cv2.circle(picture.copy(), (450, 450), 70, INKS["blue"], -1, cv2.LINE_AA)
    frame, matrix = camera(played, 75, 0.3, scale=0.85)
    (token,) = BoardReader(picture).read(frame).tokens
    assert (token.colour, token.cell) == ("blue", None)
    assert math.dist((token.x, token.y), projected(matrix, (450, 450))) < 12


def test_a_die_that_is_printed_on_the_board_is_dropped(board):
    picture = board.picture.copy()
    face = filled(84, 84, (235, 235, 235))
    for spot in (20, 42, 64):
        cv2.circle(face, (spot, spot), 8, (20, 20, 20), -1, cv2.LINE_AA)
    whole = np.full((84, 84), 255, np.uint8)
    stamp(picture, face, whole, 230, 1380)
    played = picture.copy()
    stamp(played, face, whole, 1800, 1380)
    frame, matrix = camera(played)
    alone = DiceReader().read(frame)
    reading, dice = BoardReader(picture, board.cells).read_with_dice(frame, alone)
    assert (len(alone.dice), [die.pips for die in dice.dice], reading.tokens) == (2, [3], ())
    assert dice.dice[0].box[0] > projected(matrix, (1700, 1380))[0]


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_rendered_pawns_among_crates_cards_and_hands(board, reader, seed):
    setting = Setting(np.random.default_rng(seed), board)
    known, scenes = shown(reader, setting), [setting.scene() for _ in range(3)]
    tally = sum((judged(scene, reader.read(scene.frame, known), by_name=True) for scene in scenes), Counter())
    assert tally["right"] >= tally["visible"] - 1 > 10
    assert tally["sure_but_wrong"] == 0


@pytest.mark.parametrize("shape", [(1, 1), (3, 900), (40, 40), (300, 400)])
def test_a_blank_or_tiny_picture_finds_nothing_and_is_found_nowhere(board, reader, shape):
    blank = filled(*shape, (200, 200, 200))
    assert not reader.read(blank).found
    assert not BoardReader(blank, {"only": (0, 0)}).read(camera(board.picture)[0][::2, ::2]).found


def test_readings_are_unpickled_without_opencv(board, reader):
    frame = camera(with_discs(board))[0]
    code = "import pickle, sys; print(len(pickle.load(sys.stdin.buffer)[0].tokens), 'cv2' in sys.modules)"
    data = pickle.dumps(reader.read_with_dice(frame, DiceReader().read(frame)))
    assert (
        subprocess.run([sys.executable, "-c", code], input=data, capture_output=True).stdout == b"6 False\n"
    )
