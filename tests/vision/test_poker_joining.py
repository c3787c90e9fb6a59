"""Which indices make one card, given what the nets say of each."""

from dataclasses import replace

import numpy as np

from vision.indices.corners import Corner
from vision.indices.faces import FaceMap
from vision.indices.fans import hunches
from vision.indices.joining import joined
from vision.indices.verdicts import judged
from vision.poker.classifier import FACES, NOTHING, UNREADABLE

SIZE, ACROSS, DOWN = 20, 2.8, 4.0
FAR_X, FAR_Y = 2 * ACROSS * SIZE, 2 * DOWN * SIZE
ALL_FACES, NO_FACES = (FaceMap(np.full((50, 50), logit), 8) for logit in (5.0, -5.0))


def corner(face, suit, x, y, upright=True, right=False) -> Corner:
    """`face` is a face, `?` for an unreadable index, or a probability for each of several faces."""
    labels = np.zeros(16)
    for name, share in (face if isinstance(face, dict) else {face: 1}).items():
        labels[UNREADABLE if name == "?" else FACES.index(name)] = share
    return Corner(
        pose=np.array([x, y, 0, SIZE if upright else -SIZE], float),
        heat=0.9,
        labels=labels,
        suits=np.full(4, 0.25) if suit is None else np.eye(4)[suit],
        reach=np.array([ACROSS, DOWN]),
        right=float(right),
        size=SIZE,
        real=1.0,
        legible=labels[:UNREADABLE].max(),
    )


def faint(clear: Corner, real: float, heat: float) -> Corner:
    labels = clear.labels * real
    labels[NOTHING] = 1 - real
    return replace(clear, labels=labels, real=real, heat=heat, legible=clear.legible * real)


def outcome(*corners: Corner, faces: FaceMap = ALL_FACES) -> tuple[list[str], int]:
    read, unread = judged(joined(list(corners)), faces)
    return sorted(FACES[card.face] for card in read), len(unread)


def test_opposite_indices_are_one_card():
    assert outcome(corner("8", 0, 0, 0), corner("8", 0, FAR_X, FAR_Y, upright=False)) == (["8"], 0)


def test_four_indices_are_one_card():
    top = corner("8", 0, 0, 0), corner("8", 0, FAR_X, 0, right=True)
    bottom = corner("8", 0, FAR_X, FAR_Y, upright=False), corner("8", 0, 0, FAR_Y, upright=False, right=True)
    assert outcome(*top, *bottom) == (["8"], 0)


def test_a_far_index_goes_to_the_card_that_it_fits_best():
    far = corner("8", None, 25 + FAR_X, FAR_Y, upright=False)
    cards = joined([corner("8", None, 0, 0), corner("8", None, 25, 0), far])
    assert sorted([c.pose[0] for c in card.corners] for card in cards) == [[0], [25, 25 + FAR_X]]


def test_twins_far_apart_are_two_cards():
    assert outcome(corner("8", 0, 0, 0), corner("8", 0, -400, 900, upright=False)) == (["8", "8"], 0)


def test_a_covered_corner_of_a_card_that_was_read_is_no_doubt():
    assert outcome(corner("K", 2, 0, 0), corner("?", None, FAR_X, FAR_Y, upright=False)) == (["K"], 0)


def test_an_unreadable_corner_of_no_known_card_is_a_doubt():
    assert outcome(corner("K", 2, 0, 0), corner("?", None, 25, 0)) == (["K"], 1)


def test_a_clear_corner_settles_an_unclear_one():
    unclear = corner({"6": 0.6, "8": 0.4}, 1, 0, 0)
    assert outcome(unclear) == ([], 1)
    assert outcome(unclear, corner("8", 1, FAR_X, FAR_Y, upright=False)) == (["8"], 0)


def test_two_corners_of_one_card_that_disagree_are_one_doubt():
    six, eight = {"6": 0.97, "8": 0.03}, {"8": 0.97, "6": 0.03}
    assert outcome(corner(six, 1, 0, 0), corner(eight, 1, FAR_X, FAR_Y, upright=False)) == ([], 1)


def test_a_fan_is_searched_in_its_gap_and_beyond_its_ends():
    poses = hunches([corner("2", 0, x, 0) for x in (0, 25, 75, 100)])
    assert {-25, 50, 125} <= set(np.rint(poses[:, 0]))
    assert not {0, 25, 75, 100} & set(np.rint(poses[:, 0]))


def test_a_faint_mark_is_a_doubt_in_the_gap_of_a_fan_but_not_squeezed_between_its_cards():
    fan = [corner(face, 0, x, 0) for face, x in zip("2356", (0, 30, 90, 120), strict=True)]
    assert outcome(*fan, faint(corner("4", 0, 60, 0), 0.3, 0.3)) == (list("2356"), 1)
    assert outcome(*fan, faint(corner("4", 0, 15, 0), 0.3, 0.3)) == (list("2356"), 0)


def test_a_faint_mark_is_a_doubt_on_a_face_but_not_on_bare_table():
    mark = faint(corner("4", 0, 60, 60), 0.7, 0.6)
    assert outcome(mark) == ([], 1)
    assert outcome(mark, faces=NO_FACES) == ([], 0)


def test_a_whole_card_is_read_even_where_the_map_shows_no_face():
    ends = corner("8", 0, 0, 0), corner("8", 0, FAR_X, FAR_Y, upright=False)
    assert outcome(*ends, faces=NO_FACES) == (["8"], 0)


def test_a_single_faint_mark_is_a_card_only_beside_a_certain_one():
    mark = faint(corner("7", 0, 0, 0), 0.97, 0.55)
    assert outcome(mark) == ([], 1)
    assert outcome(mark, corner("8", 0, 2 * FAR_X, 0)) == (["7", "8"], 0)


def test_small_print_is_no_card():
    print_on_a_box = replace(faint(corner("10", 0, 500, 0), 0.95, 0.5), size=SIZE / 2.5)
    assert outcome(corner("K", 2, 0, 0), print_on_a_box) == (["K"], 0)


def test_jokers_with_cards_between_them_are_not_two_corners_of_one():
    ends = corner("joker", None, 0, 0), corner("joker", None, FAR_X, 0, right=True)
    assert outcome(*ends) == (["joker"], 0)
    assert outcome(*ends, corner("5", 0, FAR_X / 2, 0)) == (["5", "joker", "joker"], 0)


def test_two_lone_corners_of_one_edge_that_disagree_are_never_two_sure_cards():
    read, doubts = outcome(corner("6", 0, 0, 0), corner("8", 1, FAR_X, 0, right=True))
    assert len(read) <= 1 and doubts == 1


def test_a_pair_in_a_fan_is_not_one_card_where_no_index_is_surely_a_right_one():
    pair = corner("8", None, 0, 0), replace(corner("8", None, 0.72 * FAR_X, 0), right=0.45)
    assert outcome(*pair) == (["8", "8"], 0)


def test_two_ends_that_fit_too_badly_to_join_are_never_two_sure_cards():
    skewed = replace(corner("8", 0, 0, 0), pose=np.array([0.5 * FAR_X, 1.1 * FAR_Y, 0.8 * SIZE, -0.6 * SIZE]))
    assert outcome(corner("8", 0, 0, 0), skewed)[0] == ["8"]
