"""The poker reader on drawn frames, in a typeface that its nets never saw."""

from collections import Counter
from itertools import cycle

import cv2
import numpy as np
import pytest
from PIL import ImageDraw

from benchmarks.poker_deck import PAPER, back, card, fan, felt, put
from vision.poker import PokerReader
from vision.poker.classifier import RANKS, SUITS
from vision.scenes.observations import Box, CardReading

TWENTY = list(zip((RANKS * 2)[:20], cycle(SUITS)))


@pytest.fixture(scope="module")
def reader() -> PokerReader:
    return PokerReader()


def names(reading: CardReading) -> Counter:
    return Counter((seen.face, seen.suit) for seen in reading.cards)


def faces(reading: CardReading) -> list[str]:
    return sorted(seen.face for seen in reading.cards)


def holds(box: Box, x: float, y: float) -> bool:
    return box[0] <= x <= box[0] + box[2] and box[1] <= y <= box[1] + box[3]


@pytest.mark.parametrize("four_index", [False, True])
def test_cards_apart_count_once_each_with_their_suits(reader, four_index):
    frame = felt()
    for i, name in enumerate(TWENTY):
        put(frame, card(*name, four_index), 200 + 250 * (i % 7), 220 + 310 * (i // 7), 53 * i)
    reading = reader.read(frame)
    assert names(reading) == Counter(TWENTY)
    assert reading.sure


@pytest.mark.parametrize(("degrees", "length"), [(0, 190), (70, 190), (200, 190), (305, 150)])
def test_a_tight_fan_of_twenty(reader, degrees, length):
    frame = felt()
    fan(frame, [card(*name) for name in TWENTY], 960, 540, degrees, length)
    reading = reader.read(frame)
    assert faces(reading) == sorted(face for face, _ in TWENTY)
    assert all((seen.face, seen.suit) in TWENTY for seen in reading.cards if seen.suit)
    assert reading.sure


def test_four_of_a_kind_in_a_fan_are_four_cards(reader):
    frame = felt()
    fan(frame, [card("7", suit) for suit in SUITS], 900, 500, 140)
    assert names(reader.read(frame)) == Counter(("7", suit) for suit in SUITS)


def test_the_same_card_twice_is_two_cards(reader):
    frame = felt()
    for x in (800, 950):
        put(frame, card("Q", "hearts"), x, 500)
    assert names(reader.read(frame)) == {("Q", "hearts"): 2}


def test_a_box_covers_the_whole_card_even_when_most_of_it_is_hidden(reader):
    frame = felt()
    put(frame, card("5", "clubs"), 900, 500)
    put(frame, card("K", "diamonds"), 935, 500)
    under, over = reader.read(frame).cards
    assert (under.face, over.face) == ("5", "K")
    assert over.box == pytest.approx((867, 405, 136, 190), abs=20)
    assert under.box == pytest.approx((832, 405, 136, 190), abs=32)


@pytest.mark.parametrize("length", [450, 950])
def test_a_close_up(reader, length):
    frame = felt()
    put(frame, card("9", "spades"), 960, 540, 80, length)
    reading = reader.read(frame)
    assert names(reading) == {("9", "spades"): 1}
    assert reading.sure


def test_a_tilted_dim_and_warm_picture(reader):
    frame = felt()
    fan(frame, [card(*name) for name in TWENTY[:8]], 960, 540, 30, 230)
    whole = np.float32([(0, 0), (1920, 0), (1920, 1080), (0, 1080)])
    leaning = np.float32([(250, 130), (1670, 130), (1920, 1000), (0, 1000)])
    frame = cv2.warpPerspective(frame, cv2.getPerspectiveTransform(whole, leaning), (1920, 1080))
    assert faces(reader.read((frame * (0.2, 0.3, 0.4)).astype(np.uint8))) == sorted(RANKS[:8])


def test_jokers_are_told_apart_by_ink_and_by_look(reader):
    looks = []
    for degrees, length in ((0, 190), (130, 230)):
        frame = felt()
        hand = [card("joker", "red"), card("J", "clubs"), card("joker", "black"), card("K", "hearts")]
        fan(frame, hand, 960, 540, degrees, length)
        reading = reader.read(frame)
        assert names(reading) == Counter(
            [("joker", "red"), ("joker", "black"), ("J", "clubs"), ("K", "hearts")]
        )
        looks.append({seen.suit: np.array(seen.look) for seen in reading.cards if seen.face == "joker"})
    first, second = looks
    assert np.linalg.norm(first["red"]) == pytest.approx(1, abs=1e-3)
    assert min(first[ink] @ second[ink] for ink in ("red", "black")) > 0.9
    assert first["red"] @ second["black"] < 0.7


def test_a_card_with_bare_corners_is_a_doubt(reader):
    frame = felt()
    put(frame, card("3", "clubs"), 600, 500, 10)
    put(frame, card("", "hearts"), 1200, 500, 40)
    reading = reader.read(frame)
    assert faces(reading) == ["3"]
    assert [holds(doubt.box, 1200, 500) for doubt in reading.doubts] == [True]


@pytest.mark.parametrize("alone", [True, False])
def test_a_joker_with_only_a_picture_is_a_doubt(reader, alone):
    frame, joker = felt(), card("", "hearts")
    drawing = ImageDraw.Draw(joker)
    drawing.rectangle((20, 20, 230, 330), PAPER)
    drawing.regular_polygon((125, 150, 60), 3, fill=(30, 120, 60))
    drawing.text((125, 250), "Wild", (0, 0, 0), anchor="mm", font_size=50)
    put(frame, joker, 1200, 500, 40)
    if not alone:
        put(frame, card("3", "clubs"), 600, 500, 10)
    reading = reader.read(frame)
    assert faces(reading) == ([] if alone else ["3"])
    assert [holds(doubt.box, 1200, 500) for doubt in reading.doubts] == [True]


def test_a_smudged_index_in_a_fan_is_a_doubt(reader):
    frame = felt()
    for i, rank in enumerate("34567"):
        put(frame, card(rank, "spades"), 900 + 32 * i, 500)
    smudge = np.s_[410:437, 899:921]
    frame[smudge] = cv2.GaussianBlur(frame[smudge], (0, 0), 6)
    reading = reader.read(frame)
    assert faces(reading) == ["3", "4", "6", "7"]
    assert [holds(doubt.box, 910, 425) for doubt in reading.doubts] == [True]


def test_backs_give_nothing(reader):
    frame = felt()
    fan(frame, [back()] * 10, 600, 500, 20)
    put(frame, back(), 1400, 600, 75)
    assert reader.read(frame) == CardReading()


@pytest.mark.parametrize("shape", [(1, 1), (3, 900), (900, 3), (481, 643)])
@pytest.mark.parametrize("shade", [0, 255])
def test_a_blank_picture_of_any_shape_gives_nothing(reader, shape, shade):
    assert reader.read(np.full((*shape, 3), shade, np.uint8)) == CardReading()


def test_a_part_of_a_frame_can_be_read_and_is_left_unchanged(reader):
    frame = felt()
    put(frame, card("A", "diamonds"), 900, 500, 25)
    before = frame.copy()
    (seen,) = reader.read(frame[301:800, 601:1300]).cards
    assert seen.face == "A"
    assert holds(seen.box, 299, 199)
    assert np.array_equal(frame, before)
