"""The taught and numbered readers on drawn frames, with art and a typeface that their nets never saw."""

from collections import Counter

import cv2
import numpy as np
import pytest

from companion.simulator.card_art import box_card
from training.common import clutter
from training.common.paint import lay, placement, rounded_mask
from training.taught import layouts, scenes
from training.taught.trials import event_cards
from vision.numbered import NumberedReader
from vision.poker import PokerReader
from vision.taught import (
    BACK,
    Deck,
    DeckError,
    TaughtReader,
    confusable,
    cut_card,
    cut_cards,
    fit,
    open_reader,
    review,
)

CARDS = {f"{number} {suit}": box_card(number, suit) for number in range(1, 14) for suit in range(4)}
ASPECT = 130 / 190
CLOTH = (70, 105, 50)


def table(cards, layout, angle=0.0, length=190, size=(1280, 720)):
    rng = np.random.default_rng(len(cards))
    quads = scenes.placed(layout, placement(size[0] / 2, size[1] / 2), length, angle, (0, 0))
    picture = scenes.deal(rng, np.full((*size[::-1], 3), CLOTH, np.uint8), cards, quads).picture
    noise = rng.integers(0, 8, picture.shape, np.uint8)
    return cv2.add(cv2.multiply(cv2.GaussianBlur(picture, (0, 0), 0.7), (0.75, 0.85, 0.9, 0)), noise)


def grid(count, twist=0.0, aspect=ASPECT):
    rows = -(-count // 4)
    places = [
        (1.35 * (n % 4 - (min(count, 4) - 1) / 2), 1.35 * (n // 4 - (rows - 1) / 2)) for n in range(count)
    ]
    return [layouts.upright(aspect) @ layouts.turn(twist * n) + place for n, place in enumerate(places)]


def fan(count, bend=0.06):
    return layouts.fan(np.random.default_rng(3), ASPECT, count, 0.19, bend)


def dealt(count, seed=0):
    return [list(CARDS)[n] for n in np.random.default_rng(seed).permutation(len(CARDS))[:count]]


def pictures(labels):
    return [CARDS[label] for label in labels]


def taught(cards):
    deck = Deck()
    for label, card in cards.items():
        deck = deck.with_card(label, np.ascontiguousarray(card[..., :3]))
    return deck


def faces(reading):
    return Counter(card.face for card in reading.cards)


def middle(box):
    return np.array(box[:2]) + np.array(box[2:]) / 2


def back():
    picture = np.full((190, 130, 3), 245, np.uint8)
    y, x = np.mgrid[:174, :114]
    picture[8:-8, 8:-8] = np.where(
        (((x + y) % 9 < 2) | ((x - y) % 9 < 2))[..., None], (230, 220, 220), (140, 50, 30)
    )
    return np.dstack([picture, rounded_mask(130, 190, 8)])


@pytest.fixture(scope="module")
def deck():
    return taught(CARDS)


@pytest.fixture(scope="module")
def fitted(deck):
    return fit.fitted(deck, {})


@pytest.fixture(scope="module")
def reader(deck, fitted):
    return TaughtReader(deck, fitted)


@pytest.mark.parametrize("length", [120, 230])
def test_cards_apart_are_named_at_any_angle_and_size(reader, length):
    labels = dealt(8, length)
    reading = reader.read(table(pictures(labels), grid(8, 0.8), length=length))
    assert faces(reading) == Counter(labels)
    assert reading.sure


@pytest.mark.parametrize(("count", "bend", "angle"), [(20, 0.05, 0), (12, 0, 2.9), (5, 0.15, 4), (2, 0.1, 1)])
def test_a_tight_fan_is_read_from_its_corners(reader, count, bend, angle):
    labels = dealt(count, count)
    reading = reader.read(table(pictures(labels), fan(count, bend), angle))
    assert faces(reading) == Counter(labels)
    assert reading.sure


def test_copies_of_one_card_each_count(reader):
    assert faces(reader.read(table(pictures(["7 1"] * 4), fan(4), 0.5))) == {"7 1": 4}


def test_a_box_lies_round_its_card(reader):
    (card,) = reader.read(table(pictures(["3 0"]), grid(1))).cards
    assert np.allclose(card.box, (575, 265, 130, 190), atol=8)


@pytest.mark.parametrize("layout", [grid(5, 1.0), fan(5)], ids=["apart", "fanned"])
def test_an_untaught_card_is_a_doubt_and_not_its_twin(deck, fitted, layout):
    labels = ["3 0", "6 2", "8 2", "8 1", "9 3"]
    reading = TaughtReader(deck.without("8 2"), fitted).read(table(pictures(labels), layout))
    assert faces(reading) == Counter(["3 0", "6 2", "8 1", "9 3"])
    (doubt,) = reading.doubts
    assert np.allclose(middle(doubt.box), layout[2].mean(0) * 190 + (640, 360), atol=60)


@pytest.mark.parametrize("known", [[], ["5 0"]])
def test_a_deck_of_one_card_or_none_doubts_all_others(known):
    reading = TaughtReader(taught({label: CARDS[label] for label in known})).read(
        table(pictures(["5 0", "6 0", "5 3"]), grid(3))
    )
    assert faces(reading) == Counter(known)
    assert len(reading.doubts) == 3 - len(known)


def test_cards_that_differ_in_one_small_symbol_are_told_apart():
    twins = {}
    for name, marker in [
        ("cross", cv2.MARKER_TILTED_CROSS),
        ("square", cv2.MARKER_SQUARE),
        ("plus", cv2.MARKER_CROSS),
    ]:
        twins[name] = CARDS["4 1"].copy()
        cv2.drawMarker(twins[name], (20, 100), (30, 30, 30, 255), marker, 13, 2)
    frame = table(list(twins.values()), grid(3, 2.0))
    assert faces(TaughtReader(taught(twins)).read(frame)) == Counter(list(twins))
    assert faces(TaughtReader(taught(twins).without("plus")).read(frame)) == Counter(["cross", "square"])


def test_kinds_that_differ_only_in_colour_stay_apart_in_a_fan():
    orders = {"bgr": [0, 1, 2, 3], "rgb": [2, 1, 0, 3], "grb": [1, 2, 0, 3]}
    cards = {
        f"{n} {name}": CARDS[f"{n} 3"][..., order] for n in (4, 6, 8, 9) for name, order in orders.items()
    }
    labels = ["6 bgr", "6 rgb", "6 grb", "9 rgb"]
    reading = TaughtReader(taught(cards).without("6 rgb")).read(table([cards[one] for one in labels], fan(4)))
    assert faces(reading) == Counter(["6 bgr", "6 grb", "9 rgb"])
    assert not reading.sure


def test_a_deck_of_eighty_worded_cards():
    cards = event_cards(80)
    labels = list(cards)[3::10]
    frame = table([cards[label] for label in labels], grid(8, 0.9), length=240)
    assert faces(TaughtReader(taught(cards)).read(frame)) == Counter(labels)


@pytest.mark.parametrize("labels", [["2 2"], list(CARDS)], ids=["whole", "indexed"])
@pytest.mark.parametrize("is_taught", [False, True], ids=["plain", "taught, and like a face"])
def test_backs_are_left_out(fitted, labels, is_taught):
    down = box_card(15, 0) if is_taught else back()
    deck = taught({label: CARDS[label] for label in labels} | ({BACK: down} if is_taught else {}))
    reading = TaughtReader(deck, fit.fitted(deck, fitted)).read(
        table([down, CARDS["2 2"], down], grid(3, 0.4))
    )
    assert faces(reading) == {"2 2": 1}
    assert reading.sure


def test_hands_dice_and_boards_are_not_cards(reader):
    rng, frame = np.random.default_rng(0), np.full((720, 1280, 3), CLOTH, np.uint8)
    for maker, size, x in [(clutter.board, 420, 60), (clutter.hand, 340, 560), (clutter.die, 45, 950)]:
        lay(frame, *maker(rng, size), placement(x, 150, 0.1), (2, 2, 2, 0.3))
    reading = reader.read(frame)
    assert not reading.cards
    assert reading.sure


@pytest.mark.parametrize("shape", [(1, 1), (9, 400), (40, 30)])
def test_a_frame_too_small_for_a_card_is_empty(reader, shape):
    assert not reader.read(np.random.default_rng(0).integers(0, 255, (*shape, 3), np.uint8)).cards


def test_teaching_cuts_several_cards_in_reading_order(reader):
    labels, deck = dealt(8, 5), Deck()
    for label, picture in zip(labels, cut_cards(table(pictures(labels), grid(8, 0.03))), strict=True):
        deck = deck.with_card(label, picture)
    assert faces(TaughtReader(deck).read(table(pictures(labels[:5]), fan(5), 2))) == Counter(labels[:5])


@pytest.mark.parametrize("kind", ["on a table", "sideways", "loose crop", "exact crop"])
def test_teaching_finds_the_one_card(kind):
    card = CARDS["11 3"]
    photo = {
        "on a table": lambda: table([card], grid(1), 0.5, 400),
        "sideways": lambda: table([card], grid(1), 1.6),
        "loose crop": lambda: table([card], grid(1), 0.02, 300, (230, 320)),
        "exact crop": lambda: cv2.resize(card[..., :3], (260, 380)),
    }[kind]()
    cut = cv2.resize(cut_card(photo), (130, 190), interpolation=cv2.INTER_AREA)
    likeness = cv2.matchTemplate(cut, card[4:-4, 4:-4, :3].copy(), cv2.TM_CCOEFF_NORMED).max()
    assert likeness > 0.85


@pytest.mark.parametrize(
    ("cut", "count", "code"),
    [(cut_card, 0, "no_card"), (cut_cards, 0, "no_card"), (cut_card, 3, "several_cards")],
)
def test_teaching_refuses_the_wrong_number_of_cards(cut, count, code):
    frame = table(pictures(dealt(count)), grid(count)) if count else np.full((480, 720, 3), CLOTH, np.uint8)
    with pytest.raises(DeckError, match=code):
        cut(frame)


def test_the_self_check_names_a_card_taught_under_two_labels():
    cards = {label: CARDS[label] for label in ["1 0", "1 1", "7 0", "11 0"]}
    assert confusable(taught(cards)) == []
    assert confusable(taught(cards | {"again": cv2.rotate(CARDS["7 0"], cv2.ROTATE_180)})) == [
        ("7 0", "again")
    ]


def test_the_review_finds_a_one_among_the_twos_and_a_board_among_the_threes():
    lesson = Deck()
    for key in ["1 0", "1 1", "1 2", "2 0", "2 1", "2 2", "3 0", "3 1", "3 2"]:
        lesson = lesson.with_card(key.split()[0], CARDS[key][..., :3].copy())
    clean = review(lesson)
    assert (clean.confusable, clean.strays, clean.not_cards) == ([], [], [])
    board = clutter.board(np.random.default_rng(0), 300)[0]
    found = review(lesson.with_card("2", CARDS["1 3"][..., :3].copy()).with_card("3", board))
    assert (found.strays, found.not_cards) == ([(9, "1")], [10])


def test_a_deck_is_read_by_its_corners_only_if_they_tell_its_cards_apart(reader):
    alike = {f"alike {n}": CARDS["4 1"].copy() for n in range(7)}
    for n, card in enumerate(alike.values()):
        cv2.putText(card, str(n), (50, 110), cv2.FONT_HERSHEY_SIMPLEX, 1.5, (0, 0, 0, 255), 3)
    assert reader.reads_indices
    assert not TaughtReader(taught(alike)).reads_indices


def test_a_card_with_no_index_is_read_whole_beside_those_that_have_one(deck, fitted):
    wild = next(iter(event_cards(1).values()))
    extended = deck.with_card("wild", wild[..., :3].copy())
    reader = TaughtReader(extended, fit.fitted(extended, fitted))
    reading = reader.read(table([CARDS["9 2"], wild], grid(2, 0.4)))
    assert faces(reading) == {"9 2": 1, "wild": 1}
    assert reading.sure


def test_cards_that_share_an_index_are_read_whole_beside_those_that_do_not(deck, fitted):
    twin = CARDS["4 1"].copy()
    cv2.putText(twin, "B", (45, 115), cv2.FONT_HERSHEY_SIMPLEX, 1.8, (0, 0, 0, 255), 4)
    extended = deck.with_card("twin", twin[..., :3].copy())
    reader = TaughtReader(extended, fit.fitted(extended, fitted))
    reading = reader.read(table([CARDS["9 2"], twin, CARDS["4 1"]], grid(3, 0.4)))
    assert faces(reading) == {"9 2": 1, "twin": 1, "4 1": 1}
    assert reading.sure


def test_an_untaught_number_does_not_pass_for_one_of_its_digits(fitted):
    reader = TaughtReader(taught({label: card for label, card in CARDS.items() if len(label) == 3}), fitted)
    reading = reader.read(table(pictures(["12 0", "11 1", "2 2", "10 3", "12 3"]), fan(5), 0.4))
    assert faces(reading) == {"2 2": 1}
    assert len(reading.doubts) == 4


def test_a_fit_is_stored_and_only_new_pictures_are_fitted(tmp_path, monkeypatch):
    fitted_pictures, make = [], fit._templates
    monkeypatch.setattr(fit, "_templates", lambda picture: fitted_pictures.append(picture) or make(picture))
    path, labels = tmp_path / "box.deck", [f"{number} 0" for number in range(2, 9)]
    path.write_bytes(taught({label: CARDS[label] for label in labels[:-1]}).to_bytes())
    open_reader(path)
    path.write_bytes(taught({label: CARDS[label] for label in labels}).to_bytes())
    open_reader(path)
    assert faces(open_reader(path).read(table(pictures(labels), fan(7)))) == Counter(labels)
    assert len(fitted_pictures) == 7

    beside = path.with_suffix(".fit")
    beside.write_bytes(beside.read_bytes()[:900])
    assert open_reader(path).reads_indices
    assert len(fitted_pictures) == 14


def test_a_deck_is_read_where_its_fit_cannot_be_stored(tmp_path):
    (path := tmp_path / "box.deck").write_bytes(taught({"5 0": CARDS["5 0"]}).to_bytes())
    path.with_suffix(".fit").mkdir()
    assert faces(open_reader(path).read(table(pictures(["5 0"]), grid(1)))) == {"5 0": 1}
    assert sorted(file.suffix for file in tmp_path.iterdir()) == [".deck", ".fit"]


def test_an_incremental_reader_sees_cards_come_go_and_change_in_place(deck, fitted):
    reader = TaughtReader(deck, fitted, incremental=True)
    for labels in (["3 0", "8 1"], ["3 0", "8 1", "9 2"], ["3 0", "6 1", "9 2"], ["3 0", "6 2"], ["3 0"]):
        assert faces(reader.read(table(pictures(labels), fan(3)[: len(labels)]))) == Counter(labels)


@pytest.mark.parametrize("degrees", [20, 250])
def test_a_covered_card_says_which_way_up_it_lies(reader, degrees):
    reading = reader.read(table(pictures(["3 0", "8 1", "9 2"]), fan(3, 0), np.radians(degrees)))
    angles = {card.face: card.angle for card in reading.cards}
    assert angles["3 0"] == pytest.approx(degrees, abs=12)
    assert angles["9 2"] % 180 == pytest.approx(degrees % 180, abs=12)


def test_numerals_are_read_with_no_lesson():
    cards = [box_card(number, number % 4) for number in range(1, 15)]
    reading = NumberedReader().read(table(cards, fan(14), 0.3, 220))
    assert faces(reading) == Counter([*map(str, range(1, 13)), "H", "P"])
    assert reading.sure


def test_a_corner_that_is_no_numeral_is_asked_about_once():
    strange, five = box_card(15, 0), CARDS["5 1"]
    first = NumberedReader().read(table([strange, five], fan(2), 0.3))
    (doubt,) = first.doubts
    assert faces(first) == {"5": 1} and doubt.foreign
    later = NumberedReader([("C", doubt.look)]).read(table([five, strange, five], fan(3), 2.5, 230))
    assert faces(later) == {"5": 2, "C": 1}
    assert later.sure


def test_a_reader_says_when_the_cards_are_not_of_its_deck():
    frame = table(pictures(["1 0", "11 1", "12 2", "6 3"]), grid(4, 0.5))
    assert PokerReader().read(frame).wrong_deck
    assert TaughtReader(taught({f"{n} 0": CARDS[f"{n} 0"] for n in range(2, 10)})).read(frame).wrong_deck
    assert not NumberedReader().read(frame).wrong_deck
