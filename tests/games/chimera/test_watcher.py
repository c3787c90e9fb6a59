"""The watcher, given readings instead of frames. The simulator's tests cover the whole path."""

import json
import random
import threading
from contextlib import suppress

import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.cli.replay import replay
from companion.errors import Refusal
from companion.games.chimera.watch import KINDS
from companion.games.chimera.watch.watched_game import WatchedGame
from companion.settings import Settings
from companion.station import open_station
from companion.storage.preferences import DEFAULT_AREA
from companion.watch import tape
from tests.games.chimera.felt import AN, ARMS, BINH, CHI, Felt
from tests.support import NAMES, StillCamera, make

OPENING = "0 Ac, 1 3c, 2 4c, 0 Kc"
"""A trick that shows where everyone sits. It leaves An to lead, with 18 cards."""
MIDDLE = ("0 3d 4d 5d 6d 7d 8d 9d 10d", "0 3h 4h 5h 6h 7h 8h 9h 10h")
"""They leave An with two."""
LAY_OUT = "Lay out your 2s and 11s of hand 1. Is this right? · "


def lay_out(*counts):
    return LAY_OUT + ", ".join(text.replace(" ", "\N{NO-BREAK SPACE}") for text in counts)


@pytest.fixture
def felt(station, chimera, clock, caplog):
    make(chimera, "0 bid 40")
    felt = Felt(station, clock)
    yield felt
    felt.station.close()
    assert not [record for record in caplog.get_records("call") if record.exc_info]


@pytest.fixture
def seated(felt):
    felt.tricks(OPENING)
    assert (felt.plays, felt.asked) == (["0 1", "1 3", "2 4", "0 H"], [])
    return felt


@pytest.fixture
def doubted(seated):
    """An has gone out with two cards squared up, of which a 2 showed."""
    seated.tricks(*MIDDLE, "0 2c")
    seated.wait(20)
    return seated


def restart(felt):
    felt.station.close()
    felt.clock.now = 5.0
    felt.station = open_station(felt.station.data, Settings(camera="none"), StillCamera, felt.clock)


# What people do


def test_a_pair_that_was_squared_up_is_a_provisional_play(seated):
    for cards, arm in (("5c 5d", AN), ("7c", BINH), ("8c 8d", CHI), ("10c 10d", AN)):
        seated.lay(cards, arm)
    assert (seated.plays[4:], seated.asked) == (["0 5 5", "1 7 7~", "2 8 8", "0 10 10"], [])


def test_the_next_play_shows_that_a_lead_was_squared_up(seated):
    seated.lay("7c", AN)
    assert seated.plays[4:] == ["0 7"]
    seated.lay("8c 8d", BINH)
    assert (seated.plays[4:], seated.asked) == (["0 7 7~", "1 8 8"], [])


@pytest.mark.parametrize("in_one_go", [False, True])
def test_a_play_that_is_picked_up_again_is_withdrawn(seated, in_one_go):
    seated.lay("3d", AN)
    seated.lay("5c", BINH)
    if in_one_go:
        seated.heaps.popitem()
    else:
        seated.take_back(BINH)
    seated.lay("9c", BINH)
    assert (seated.unmarked[4:], seated.asked) == (["0 3", "1 9"], [])


def test_a_reply_to_a_squared_lead_can_be_taken_back(seated):
    seated.lay("Ad", AN)
    seated.lay("Jc Jd", BINH)
    seated.take_back(BINH)
    seated.lay("Qc Qd", CHI)
    assert seated.unmarked[4:] == ["0 1 1", "2 12 12"]


def test_a_card_that_looks_like_a_stack_is_provisional_until_a_single_follows_it(seated):
    seated.lay("5c=", AN)
    assert seated.plays[4].endswith("~") and seated.plays[4].count(" ") > 1
    for cards, arm in (("7c", BINH), ("9c", CHI), ("10c", AN)):
        seated.lay(cards, arm)
    assert seated.unmarked[4:] == ["0 5", "1 7", "2 9", "0 10"]


def test_a_stack_that_is_taken_for_too_many_cards_does_not_end_the_hand(seated):
    seated.tricks("0 3d 3h 6d 6h 8c 8d 8h 9c 9d 9h, 1 10c=", "1 2c 2d 2h 5c 5d", "1 Jc")
    seated.tricks("1 7c, 2 Qc", "2 4d, 0 7d, 1 Kd", "1 5h")
    assert (seated.plays[5], len(seated.plays), seated.scores) == ("1 10 10 10 10~", 14, (0, 0, 0))


def test_a_swept_trick_is_won_even_if_its_last_play_was_misread(seated):
    seated.tricks("0 Ad 2d 3d 4d 5d, 1 3h 4h 7h", "1 9c 9d")
    assert (seated.unmarked[-1], seated.table.game.view["plays"][-1]["illegal"]) == ("1 9 9", False)
    assert len(seated.plays) == 7


def test_a_lead_that_is_taken_back_wins_no_trick(seated):
    seated.lay("2c 2d", AN)
    seated.take_back(AN)
    seated.tricks(*MIDDLE, "0 2c 2d")
    seated.wait(10)
    assert (seated.scores, seated.asked, seated.unmarked.count("0 2 2")) == ((100, 0, 0), [], 1)


def test_a_lead_that_was_taken_back_and_never_shows_again_is_asked_about(seated):
    seated.lay("2c 2d", AN)
    seated.take_back(AN)
    seated.tricks(*MIDDLE, "0 Qc Qd")
    seated.wait(10)
    assert (seated.scores, seated.asked) == ((80, 0, 0), [lay_out("An: –", "Bình: –", "Chi: –")])


def test_a_hand_ends_on_a_squared_pair_and_its_hidden_card_is_asked_about(doubted):
    assert (doubted.scores, doubted.plays[-1]) == ((100, 0, 0), "0 2 2~")
    assert doubted.asked == [lay_out("An: 2 2", "Bình: –", "Chi: –")]
    doubted.answer("No", "1", "0", "0", "0", "0", "0")
    assert (doubted.scores, doubted.plays[-1], doubted.asked) == ((90, 0, 0), "0 2 P~", [])


def test_a_hidden_card_that_the_others_settle_is_not_asked_about(felt):
    felt.tricks("0 4d 4h 5d 5h 6d 6h 7d jokerb 8d 8h", "0 5c 5s 6c 6s 7c 7s 8c 8s", "0 2c")
    felt.wait(20)
    assert (felt.scores, felt.plays[-1], felt.asked) == ((150, 0, 0), "0 2 2~", [])


def test_a_card_that_follows_a_triple_with_no_arm_is_not_joined_to_it_in_silence(seated):
    seated.lay("9c 9d 9h", AN)
    seated.lay("4d", pause=1)
    assert seated.asked or seated.plays[-1].endswith("~")


def test_a_play_in_two_goes_is_one_play(seated):
    seated.lay("6c 6d", AN)
    seated.lay("6h 4s", AN, place=(480, 190), pause=0)
    assert seated.plays[4:] == ["0 4 6 6 6"]


@pytest.mark.parametrize("arms_have_tips", [False, True])
def test_plays_that_come_together_are_ordered_by_rank_and_arms(seated, arms_have_tips):
    seated.stir()
    second, first = seated.put("9c 9d"), seated.put("6c 6d")
    seated.look(AN, CHI, tips=[first, second] * arms_have_tips)
    assert (seated.plays[4:], seated.asked) == (["0 6 6", "2 9 9"], [])


def test_two_cards_of_one_suit_that_show_together_are_two_cards(felt):
    felt.lay("6s", 220)
    felt.lay("6s", 192)
    assert (felt.unmarked, felt.asked) == (["0 6 6"], [])


def test_two_plays_in_one_heap_are_told_apart(seated):
    seated.lay("6c 9c", AN, BINH)
    assert (seated.unmarked[4:], seated.asked) == (["0 6", "1 9"], [])


def test_a_score_pad_is_no_play(seated):
    seated.lay("6c", AN)
    seated.lay("?", BINH)
    assert seated.plays[4:] == ["0 6"]
    seated.lay("9c", BINH)
    assert (seated.unmarked[4:], seated.asked) == (["0 6", "1 9"], [])


@pytest.mark.parametrize("suits", ["cd", "??"])
def test_a_won_pile_that_lies_face_up_is_no_play(seated, suits):
    seated.lay(f"6{suits[0]}", AN)
    seated.lay(f"9{suits[1]}", BINH)
    seated.stir()
    seated.heaps = {(1530, 700): f"9{suits[1]}"}
    seated.look(BINH)
    seated.lay("5s", BINH)
    assert (seated.plays[4:], seated.asked) == (["0 6", "1 9", "1 5"], [])


def test_the_face_up_card_and_the_den_are_no_plays(felt):
    felt.undo()
    felt.lay("7h", BINH)
    felt.tap("0 bid 40")
    felt.lay("3s 9s Ks", AN)
    assert (felt.plays, felt.asked) == ([], [])
    felt.take_back(AN)
    felt.lay("5c 5d", AN)
    assert (felt.plays, felt.asked) == (["0 5 5"], [])


def test_a_play_outside_the_area_is_spoken_of_and_the_area_can_be_widened(seated):
    seated.stir()
    seated.look(AN, outside=("6c 6d", (20, 400)))
    assert seated.asked == ["6 6 was laid outside the play area, and is not counted. Widen the area?"]
    seated.answer("Yes")
    assert seated.station.vision.orders.area == (0, *DEFAULT_AREA[1:])
    seated.put("6c 6d", (20, 400))
    seated.look(first=True)
    assert (seated.plays[4:], seated.asked) == (["0 6 6~"], [])


def test_the_lie_of_the_cards_says_who_played_when_the_arm_is_missed(felt):
    places = {AN: (900, 150), BINH: (1350, 700), CHI: (400, 700)}
    felt.angles = {place: arm + 170 for arm, place in places.items()}
    for trick in (("Ac", "3c", "4c"), ("Ad", "3d", "4d"), ("Ah", "3h", "4h")):
        for card, arm in zip(trick, (AN, BINH, CHI), strict=True):
            felt.lay(card, arm, place=places[arm])
        felt.lay("K" + card[1], AN, place=(700, 150))
        felt.sweep(AN)
    felt.lay("6c", AN, place=places[AN])
    felt.lay("9c", place=places[CHI])
    assert felt.plays[-1].startswith("2 9")


def test_a_sweep_says_whose_play_it_was(seated):
    seated.lay("6c", AN)
    seated.lay("9c")
    assert (seated.plays[-1], seated.asked) == ("1 9~", [])
    seated.sweep(CHI)
    seated.lay("5c", CHI)
    assert seated.plays[4:] == ["0 6", "2 9", "2 5"]


def test_nudged_cards_are_no_new_play(felt):
    felt.lay("5c 5d")
    felt.lay("9c 9d")
    felt.stir()
    felt.heaps = {(x + 150, y): cards for (x, y), cards in felt.heaps.items()}
    felt.look()
    assert (felt.unmarked, felt.asked) == (["0 5 5", "1 9 9"], [])


def test_an_unread_card_is_filled_in_by_the_rules(seated):
    seated.lay("3d 4d ? 6d 7d", AN)
    assert (seated.plays[4:], seated.asked) == (["0 3 4 5 6 7~"], [])


def test_a_table_that_presses_no_bids_is_followed_and_asked(felt):
    felt.undo()
    for hand, questions in ((1, ["An", "30"]), (2, ["20"])):
        felt.lay("7s", CHI, pause=20)
        felt.take_back(CHI)
        felt.tricks(OPENING, *MIDDLE, "0 Qc Qd")
        felt.wait(10)
        assert len(felt.table.game.view["sheet"]) == hand
        felt.answer(*questions)
    assert (felt.scores, felt.asked) == ((100, 0, 0), [])


def test_the_face_up_cards_of_two_deals_begin_no_hand(felt):
    felt.undo()
    felt.tricks("0 6c")
    felt.lay("9d", AN, pause=20)
    assert (felt.plays, felt.table.game.status.phase) == ([], "bidding")


def test_who_went_out_is_asked_when_the_cards_are_gathered_and_the_counts_are_far_off(seated):
    seated.tricks("0 5c, 1 6c")
    seated.wait(30)
    assert seated.asked == ["Hand 1: who went out?"]
    seated.answer("Bình", "Yes")
    assert (seated.scores, seated.asked) == ((-40, 20, 20), [])


def test_a_break_in_mid_hand_loses_nothing(seated):
    seated.wait(60)
    seated.lay("6c", AN)
    assert (seated.plays[4:], seated.asked) == (["0 6"], [])


def test_the_camera_counts_the_cards_that_are_laid_out(doubted):
    doubted.lay("2c 2d", AN, place=(900, 150))
    assert (doubted.scores, doubted.asked) == ((100, 0, 0), [])


def test_a_won_pile_that_the_camera_comes_to_read_is_no_count(doubted):
    asked = doubted.asked
    doubted.stir()
    doubted.look(BINH, tips=[(900, 400)], outside=("Jc", (1700, 800)))
    assert doubted.asked == asked
    doubted.stir()
    doubted.look(AN, tips=[(900, 10)], outside=("2c 2d", (900, 10)))
    assert (doubted.scores, doubted.asked) == ((100, 0, 0), [])


# A folder of photos


@pytest.mark.parametrize(
    ("photos", "plays", "turn"),
    [
        (["3c", "5c", "9c"], ["0 3", "1 5", "2 9"], 0),
        (["3c", "3c|5c", "3c|5c|9c"], ["0 3", "1 5", "2 9"], 0),
        (["3c", "3c|5c", "3c", "3c|9c"], ["0 3", "1 9"], 2),
        (["3c", "3c|5c", "", "4c"], ["0 3", "1 5", "1 4"], 2),
        (["3c", "", "4c"], ["0 3", "0 4"], 1),
        (["5c 5d", "7c", "8c 8d"], ["0 5 5", "1 7 7", "2 8 8"], 0),
    ],
)
def test_photos_show_the_whole_trick_or_only_its_last_play(felt, photos, plays, turn):
    for name, photo in enumerate(photos):
        felt.heaps = {}
        for cards in filter(None, photo.split("|")):
            felt.put(cards)
        felt.look(photo=str(name))
        felt.wait(30)
    assert (felt.unmarked, felt.table.game.status.turn, felt.asked) == (plays, turn, [])


# Breaches of the rules


@pytest.mark.parametrize(
    ("lead", "reply", "cause"),
    [
        ("9c 9d", "5c 5d", "A pair of 5s doesn't beat a pair of 9s"),
        ("9c", "5c", "A single 5 doesn't beat a single 9"),
        ("5c 5d 5h", "9c 9d", "A pair of 9s doesn't beat a triple of 5s: wrong kind or size"),
    ],
)
def test_an_illegal_play_is_named_at_once_and_leaves_no_trace_if_taken_back(seated, lead, reply, cause):
    seated.lay(lead, AN)
    seq = seated.table.now.seq
    seated.lay(reply, BINH)
    assert (seated.asked, seated.table.now.seq) == ([f"Bình: {cause}"], seq)
    seated.take_back(BINH)
    assert (seated.asked, seated.table.now.seq) == ([], seq)


def test_an_illegal_play_stands_marked_if_the_table_plays_on(seated):
    seated.lay("9c 9d", AN)
    seated.lay("5c 5d", BINH)
    seated.lay("Qc Qd", CHI)
    assert (seated.plays[4:], seated.asked) == (["0 9 9", "1 5 5!", "2 12 12"], [])


def test_an_illegal_play_can_be_allowed_ignored_or_entered_as_it_really_is(felt):
    felt.lay("3c 4d")
    felt.answer("Allow")
    assert "An: stand play 3 4" in felt.table.game.record()
    felt.lay("5c 8d")
    felt.answer("Drop")
    felt.lay("6c 9d")
    felt.tap("1 play 6 6")
    assert (felt.plays, felt.asked) == (["0 3 4!", "1 6 6"], [])


# Keys and corrections


@pytest.mark.parametrize("reading", [0, 4.5, 12])
def test_a_pass_pressed_while_the_cards_are_being_read_comes_after_them(felt, reading):
    felt.stir()
    felt.put("5c")
    sighting = felt.sighting()
    felt.watch.press(felt.clock.now + 0.2)
    felt.clock.now += reading
    felt.watch.tick()
    felt.watch.hear(sighting)
    assert (felt.plays, felt.table.game.status.turn) == (["0 5"], 2)


def test_a_pass_pressed_as_the_next_player_reaches_comes_before_their_cards(felt):
    felt.lay("5c")
    felt.stir()
    felt.put("8c")
    felt.watch.press(felt.clock.now + 0.1)
    felt.look()
    assert felt.plays == ["0 5", "2 8"]


def test_a_press_does_not_wait_for_ever(felt):
    felt.lay("5c")
    felt.stir()
    felt.watch.press(felt.clock.now)
    felt.wait(10)
    assert felt.table.game.status.turn == 2


def test_an_undone_pass_stays_undone(seated):
    seated.lay("6c", AN)
    seated.tap("1 pass")
    seated.undo()
    seated.lay("9c", BINH)
    assert seated.plays[4:] == ["0 6", "1 9"]


def test_an_undone_reading_is_not_entered_again_while_it_lies_there(felt):
    felt.lay("5c 5d")
    felt.undo()
    felt.stir()
    felt.heaps = {(900, 400): "5c 5d"}
    felt.look()
    assert felt.plays == []
    felt.take_back()
    felt.lay("5c 5d")
    assert felt.plays == ["0 5 5"]


def test_undo_after_a_revision_takes_back_the_last_play_alone(seated):
    seated.lay("7c", AN)
    seated.lay("8c 8d", CHI)
    seated.undo()
    assert (len(seated.plays), seated.table.game.status.turn) == (5, 1)


@pytest.mark.parametrize(
    ("correction", "plays"),
    [
        ("0 give 6 @2", ["0 6", "2 9", "0 12"]),
        ("0 edit 6 10", ["0 6", "1 10", "0 12"]),
        ("0 strike 6", ["0 6", "0 12"]),
        ("0 insert 7 @2 10", ["0 6", "1 9", "2 10", "0 12"]),
    ],
)
def test_a_correction_binds_whatever_the_camera_saw(seated, correction, plays):
    seated.lay("6c", AN)
    seated.lay("9c", BINH)
    seated.tap(correction)
    seated.lay("Qc", AN)
    assert seated.unmarked[4:] == plays


def test_a_revision_keeps_the_moves_that_are_no_plays(seated):
    seated.lay("7c", AN)
    seated.tap("0 set name @1 Bo", "0 set target 800")
    seated.lay("8c 8d", BINH)
    game = seated.table.game
    assert (seated.plays[4], game.lineup.names[1], game.view["target"]) == ("0 7 7~", "Bo", 800)


def test_a_play_tapped_in_before_it_is_laid_counts_once(felt):
    felt.tap("0 play 5 5")
    felt.lay("5c 5d")
    assert (felt.plays, felt.asked) == (["0 5 5"], [])


def test_a_camera_that_returns_does_not_enter_the_trick_again(felt):
    felt.tap("0 play 5 5", "1 play 9 9")
    felt.put("5c 5d")
    felt.put("9c 9d")
    felt.look(first=True)
    assert (felt.plays, felt.asked) == (["0 5 5", "1 9 9"], [])


def test_out_ends_the_hand_and_undo_takes_it_up_again(seated):
    seated.tricks(*MIDDLE)
    seated.lay("Qc", AN)
    seated.tap("0 out")
    assert seated.scores == (80, 0, 0)
    seated.undo()
    seated.lay("Kd", BINH)
    assert (seated.scores, seated.plays[-1]) == ((0, 0, 0), "1 H")


@pytest.mark.parametrize("number", [5, 6])
def test_a_play_that_is_inserted_after_out_was_pressed_stays(seated, number):
    seated.lay("Qc", AN)
    seated.tap("0 out")
    seated.tap(f"0 insert {number} @0 2 2")
    assert (seated.unmarked[number - 1], seated.scores[0] >= 100) == ("0 2 2", True)


def test_a_hand_that_the_table_scores_itself_is_not_asked_about(doubted):
    doubted.tap("0 rescore 1 10 0 0")
    doubted.lay("7s", CHI)
    assert (doubted.scores, doubted.asked) == ((10, 0, 0), [])


@pytest.mark.parametrize("last", ["0 play 2 ?", "0 out"])
def test_a_score_that_rests_on_unknown_cards_is_asked_about_with_no_camera(felt, last):
    for cards in ("1 3 4 4 4 4", "5 6 7 8 9 10", "7 7 8 8 9 9"):
        felt.tap(f"0 play {cards}", "1 pass", "2 pass")
    make(felt.table, last)
    scores = felt.scores
    felt.wait(1)
    assert (felt.scores, felt.asked[0].startswith(LAY_OUT)) == (scores, True)
    felt.answer("No", "1", "0", "0", "0", "0", "0")
    assert felt.scores == (140, 0, 0)


def test_a_table_that_drops_to_score_only_is_asked_nothing_more(seated):
    seated.tap("0 amend 1 out @0 twos 1 0 0 elevens 0 0 1")
    seated.wait(30)
    assert (seated.scores, seated.asked) == ((90, 0, 5), [])


def test_a_black_joker_is_the_pi_xiu_until_the_table_says_otherwise(felt):
    felt.lay("jokerb")
    assert (felt.plays, felt.asked) == (["0 P~"], [])


def test_an_unusual_joker_is_corrected_once_and_then_known_by_its_look(felt):
    felt.lay("5c 5d 5h ?J")
    felt.tap("0 edit 1 5 5 5 C")
    felt.tap("0 misdeal", "0 bid 40")
    felt.sweep()
    felt.lay("?J")
    assert (felt.plays, felt.asked) == (["0 C"], [])


@pytest.mark.parametrize(("choice", "deck"), [("OK", "poker"), ("Use 1–12", "numbered")])
def test_cards_of_another_deck_are_spoken_of_once(felt, choice, deck):
    felt.lay("?! ?! ?!")
    felt.lay("?! ?!")
    assert felt.asked == ["These cards are not of the chosen deck. Choose or teach theirs under Menu, Camera"]
    felt.answer(choice)
    assert felt.station.preferences.deck == deck
    felt.station.preferences.change(deck="poker")
    felt.lay("?! ?!")
    assert (felt.plays, felt.asked) == ([], [])


def test_the_corner_that_a_numbered_deck_cannot_read_is_asked_about_once(felt):
    felt.station.preferences.change(deck="numbered")
    felt.lay("?!")
    assert felt.asked == ["Which card has the corner that could not be read?"]
    felt.answer("C")
    assert (felt.plays, felt.asked) == (["0 C"], [])
    assert felt.watch.watcher.assignment().remembered == (("C", (0.0, 1.0)),)


# Questions that wait


def test_a_question_is_answered_after_the_next_lead_and_a_restart(doubted):
    doubted.tap("1 bid 40")
    doubted.lay("5c", BINH)
    restart(doubted)
    doubted.look(first=True)
    doubted.answer("No", "1", "0", "0", "0", "0", "0")
    doubted.lay("9c", AN)
    assert (doubted.scores, doubted.plays, doubted.asked) == ((90, 0, 0), ["1 5", "0 9"], [])


def test_a_question_follows_players_who_change_seats(doubted):
    doubted.tap("0 swap @0 @2")
    assert doubted.asked == [lay_out("Chi: –", "Bình: –", "An: 2 2")]
    doubted.answer("No", "1", "0", "0", "0", "0", "0")
    assert doubted.scores == (0, 0, 90)


def test_a_question_whose_tape_is_gone_is_still_answered(doubted, monkeypatch):
    restart(doubted)
    monkeypatch.setattr(doubted.table.journal, "tape", lambda game_id: [])
    doubted.answer("No", "1", "0", "0", "0", "0", "0")
    assert (doubted.scores, doubted.asked) == ((90, 0, 0), [])


def test_an_answer_counts_once(doubted):
    (question,) = doubted.table.game.doubts.questions
    doubted.watch.answer(question.id, 0)
    with pytest.raises(Refusal, match="stale"):
        doubted.watch.answer(question.id, 1)


# The table's lock


def test_the_watcher_thinks_without_the_lock_and_starts_again_if_the_table_moved(seated, monkeypatch):
    seated.lay("6c", AN)
    think, moved = WatchedGame.saw, []

    def think_while_someone_passes(*arguments, **flags):
        if not moved:
            moved.append(threading.Thread(target=make, args=(seated.table, "0 set target 800"), daemon=True))
            moved[0].start()
            moved[0].join(30)
        return think(*arguments, **flags)

    monkeypatch.setattr(WatchedGame, "saw", think_while_someone_passes)
    seated.lay("9c", BINH)
    assert (seated.plays[4:], seated.table.game.view["target"]) == (["0 6", "1 9"], 800)


# Tapes


def test_no_tape_is_kept_without_a_camera(felt):
    felt.tap("0 play 5", "1 pass")
    assert felt.table.journal.taped_games() == []


def test_the_owner_downloads_a_tape_and_replay_scores_it(doubted, owner, guest, tmp_path):
    doubted.tap("1 bid 40", "1 play 5", "0 score 1 2 3", "0 set name @1 Bo")
    (listed,) = owner.get("/page/tapes").json["tapes"]
    assert guest.get(f"/page/tapes/{listed['id']}").status_code in (401, 403)
    path = tmp_path / "evening.tape"
    path.write_bytes(owner.get(f"/page/tapes/{listed['id']}").data)
    result = json.loads(CliRunner().invoke(replay, [str(path), "--json"]).stdout)
    assert result["scores"] == {"An": 101, "Bo": 2, "Chi": 3}
    assert result["questions"] == doubted.asked != []


@pytest.mark.parametrize("seed", [0, 4, 10])
def test_any_mix_of_cards_keys_and_restarts_leaves_a_game_that_its_tape_gives_again(felt, seed):
    luck = random.Random(seed)
    for _step in range(30):
        seat, number, card = luck.randrange(3), luck.randint(1, 3), luck.choice("2 3 5 7 9 10".split())
        hand, turn = len(felt.table.game.view["sheet"]) or 1, felt.table.game.status.turn or 0
        moves = [f"{turn} pass", f"{turn} stand play {card}", f"{seat} out", f"{seat} bid 40", "0 misdeal"]
        moves += [f"0 give {number} @{seat}", f"0 strike {number}", f"0 stand insert {number} @{seat} {card}"]
        moves += [f"0 stand edit {number} {card} ?", f"0 set bid @{seat} 30", f"0 amend {hand} twos 1 0 0"]
        with suppress(Refusal):
            match luck.choice(["lay"] * 5 + ["tap"] * 4 + ["sweep", "undo", "answer", "answer", "restart"]):
                case "lay" if len(felt.heaps) < 6:
                    felt.lay(f"{card}? " * luck.choice((1, 1, 2)), *[ARMS[seat]] * luck.choice((0, 1, 1)))
                case "tap":
                    felt.tap(luck.choice(moves))
                case "undo":
                    felt.undo()
                case "answer" if felt.asked:
                    question = luck.choice(felt.table.game.doubts.questions)
                    felt.watch.answer(question.id, luck.randrange(len(question.choices)))
                case "restart":
                    before = felt.plays, felt.scores, felt.asked
                    restart(felt)
                    felt.wait(1)
                    assert (felt.plays, felt.scores, felt.asked) == before
                case _:
                    felt.sweep(ARMS[seat])
    game = felt.table.game
    text = tape.write_tape(game.lineup, felt.table.journal.tape(game.id))
    result = tape.replay(text, felt.table.shelves)[0].as_json()
    assert (result["error"], tuple(result["scores"].values())) == (None, felt.scores)


_JSON = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-3, 5)
    | st.floats()
    | st.sampled_from(["", "2", "P", "out", "twos 0"]),
    lambda inner: st.lists(inner, max_size=3),
    max_leaves=4,
)


def test_a_damaged_tape_is_refused_at_a_line_or_scored(felt):
    felt.lay("5c ?5", AN)
    felt.tap(
        "1 pass", "2 play 9 9", "0 give 1 @0", "0 edit 1 6 6", "2 out", "0 amend 1 twos 1 0 0", "0 bid 20"
    )
    stored = felt.table.journal.tape(felt.table.game.id)
    assert [tape.to_json(tape.from_json(value, KINDS)) for value in stored] == stored
    whole = tape.write_tape(felt.table.game.lineup, stored)
    assert tape.replay(whole, felt.table.shelves)[0].as_json()["scores"] == dict(
        zip(NAMES, felt.scores, strict=True)
    )

    @settings(max_examples=60)
    @given(st.data())
    def check(data):
        lines = [json.loads(line) for line in whole.splitlines()]
        part = data.draw(st.sampled_from([*lines, *(one for line in lines for one in line.get("laid", ()))]))
        part[data.draw(st.sampled_from(sorted(part)))] = data.draw(_JSON)
        text = "\n".join(map(json.dumps, lines))
        result = tape.replay(text[: len(text) - data.draw(st.integers(0, 1))], felt.table.shelves)[
            0
        ].as_json()
        assert result["ok"] or (1 <= result["error"]["line"] <= len(lines) and result["error"]["message"])

    check()
