"""Cards on the card spot, given readings instead of frames."""

from dataclasses import replace

import pytest

from tests.games.comet_race.watch.race_top import BEARINGS, SPOT, RaceTop
from tests.support import choose, shown
from vision.taught import Deck


@pytest.fixture
def top(station, clock):
    return RaceTop(station, clock)


@pytest.fixture
def race(top):
    return top.race()


def learnt(top):
    top.watch.tick()
    top.watch.watcher.learner.wait()
    decks = top.station.decks
    return Deck.from_bytes(decks.read("comet-race")).labels if decks.stored() else ()


def test_an_own_turn_card_with_no_target_takes_no_press(race):
    race.lay("Birthday Gift")
    race.look()
    assert (race.entered, race.asked) == (["0 use birthday_gift"], None)


def test_an_any_time_card_asks_who_played_it_and_then_for_its_target(race, panel):
    race.lay("halt", by=2)
    assert "Halt · Who played it?" in shown(panel)
    assert race.keys[0] == "Chi"
    choose(panel, "Chi", "Bình")
    assert race.entered == ["2 use halt @1"]


def test_a_skill_whose_owner_is_known_asks_nobody(top):
    top.start().answer("Skip")
    top.tap("2 skill fair_play", "0 first @0")
    top.lay("fair_play")
    assert top.entered == ["2 use fair_play"]


def test_between_two_turns_the_arm_tells_whose_own_turn_card_it_is(race):
    race.turn(0, 2, "21")
    race.lay("birthday_gift", by=0)
    race.lay("childrens_day")
    assert race.keys[:2] == ["An", "Bình"]
    race.answer("None")
    race.lay("expose", by=1)
    assert race.entered[2:] == ["0 use birthday_gift", "1 use expose"]


def test_a_cell_is_chosen_by_moving_the_token_there(race):
    race.lay("bus_ticket")
    assert "Bus (11)" in race.keys
    race.move(0, "11")
    assert (race.entered, race.asked) == (["0 use bus_ticket 11"], None)


def test_a_shop_is_picked_on_the_panel(race, panel):
    race.lay("online_shopping")
    choose(panel, "Reply", "Fish")
    race.look()
    assert (race.verbs, race.asked) == (["use"], None)


def test_a_card_that_changes_the_die_comes_between_the_roll_and_the_move(race):
    race.throw(2)
    race.put_card("abracadabra_3")
    race.move(0, "20")
    race.answer("Chi")
    assert race.entered == ["0 roll 2", "2 use abracadabra_3", "0 go 20"]


@pytest.mark.parametrize(("arm", "entered"), [(1, ["1 roll 2"]), (0, [])])
def test_a_card_bears_out_a_repeated_number_only_if_the_roller_put_the_die_down(race, arm, entered):
    race.turn(0, 2, "21")
    race.roll(2, by=arm)
    race.lay("birthday_gift", by=1)
    assert race.entered[2:] == [*entered, "1 use birthday_gift"]


def test_turning_the_die_to_the_cards_number_is_no_roll(race):
    race.roll(2)
    race.lay("abracadabra_3")
    race.answer("An")
    race.roll(3)
    assert (len(race.entered), race.asked) == (2, None)


def test_an_answer_laid_with_the_move_comes_after_it(race):
    race.roll(2)
    race.put_card("optimist_tea")
    race.move(0, "48")
    race.answer("An")
    assert race.entered[1:] == ["0 go 48", "0 use optimist_tea"]


@pytest.mark.parametrize(("pressed", "order"), [(0.1, ["done", "use"]), (0.9, ["use", "done"])])
def test_done_and_a_card_count_in_the_order_in_which_they_happened(top, pressed, order):
    race = top.race(("An", "Chi"))
    race.turn(0, 2, "21")
    race.turn(1, 2, "33")
    race.stir()
    race.watch.press(race.clock.now + pressed)
    race.put_card("birthday_gift")
    race.look((BEARINGS[order.index("done")], SPOT))
    assert race.verbs[-2:] == order


def test_a_refused_card_can_be_taken_back_or_allowed(race):
    race.lay("whatever")
    race.answer("Chi")
    assert "nothing fits" in race.asked
    race.clear_spot()
    assert race.asked is None
    race.lay("birthday_gift", by=2)
    race.answer("Chi")
    assert "only be used on your own turn" in race.asked
    race.answer("Allow")
    assert race.entered == ["2 stand use birthday_gift"]


def test_a_second_copy_is_a_play_but_a_nudge_or_an_uncovered_card_is_not(race):
    race.lay("birthday_gift")
    lower = race.cards[0]
    race.lay("birthday_gift", at=20)
    race.answer("No")
    race.lay("expose", at=60)
    race.cards = [replace(lower, picture=b"", print=None), *race.cards]
    race.look()
    race.cards = [lower]
    race.look()
    assert race.verbs == ["use"] * 2
    race.clear_spot()
    race.lay("birthday_gift", at=-40)
    assert (race.verbs, race.asked) == (["use"] * 3, None)


def test_a_card_that_lies_there_when_the_camera_starts_is_no_play(race):
    race.put_card("birthday_gift")
    race.look(first=True)
    race.look()
    assert (race.entered, race.asked) == ([], None)


def test_a_card_entered_by_hand_and_then_laid_is_not_played_twice(race):
    race.tap("0 use birthday_gift")
    race.lay("birthday_gift")
    assert (race.entered, race.asked) == ([], "Birthday Gift · Was it played just now?")


def test_a_new_card_is_learnt_from_the_move_that_names_it_once_that_has_stood(race):
    race.lay("birthday_gift", known=False)
    race.answer("An")
    race.answer("Children's Day")
    race.undo()
    race.tap("0 use birthday_gift")
    assert (learnt(race), race.asked) == ((), None)
    race.roll(2)
    assert learnt(race) == ("birthday_gift",)


def test_a_guess_is_only_entered_once_it_is_confirmed(race):
    race.lay("expose", known=False, guesses=("expose",))
    assert race.entered == []
    race.answer("Yes")
    race.roll(2)
    assert (race.entered[0], learnt(race)) == ("0 use expose", ("expose",))


def test_a_misread_card_is_undone_and_learnt(race):
    race.lay("birthday_gift")
    race.undo()
    race.look()
    assert (race.entered, race.asked) == ([], None)
    race.tap("0 use expose", "0 roll 2")
    assert learnt(race) == ("expose",)


def test_a_deck_that_cannot_be_added_to_is_reported_and_left_alone(race):
    race.station.decks.save("comet-race", b"not a deck")
    race.lay("expose", known=False)
    race.tap("0 use expose", "0 roll 2")
    race.watch.watcher.learner.wait()
    assert race.table.now.problems["deck"]().startswith("A new card was not learnt")
    assert race.station.decks.read("comet-race") == b"not a deck"


def test_the_boxs_comet_card_ends_the_round_and_a_new_one_is_learnt(top):
    race = top.race(("An", "Chi"), comets="box")
    race.turn(0, 2, "21")
    race.turn(1, 2, "33")
    race.lay("comet_fish")
    assert race.entered[-2:] == ["1 done", "1 comet fish"]
    race.turn(0, 1, "22")
    race.turn(1, 1, "32")
    race.watch.press(0)
    race.lay("comet_wood", known=False)
    race.answer("Wood")
    race.tap("0 roll 1")
    assert learnt(race) == ("comet_wood",)


def test_cards_are_read_without_a_map(top):
    top.start(board="no-map").tap("0 first @0")
    top.lay("birthday_gift")
    assert top.entered == ["0 use birthday_gift"]


def test_an_answer_that_came_too_late_counts_once_the_move_after_is_undone(race):
    race.turn(0, 2, "48")
    race.roll(3)
    race.lay("optimist_tea")
    race.answer("An")
    assert "nothing fits" in race.asked
    race.undo()
    assert race.entered[1:] == ["0 go 48", "0 use optimist_tea"]


def test_a_pile_that_changes_with_no_clear_top_is_asked_about(race):
    race.lay("birthday_gift")
    race.cards = [replace(race.cards[0], picture=b"", print=None)]
    race.look()
    assert race.asked == "A card that is new to the camera · Who played it?"


def test_a_card_first_seen_under_another_is_not_played_unasked(race):
    race.put_card("birthday_gift")
    lower = replace(race.cards[0], picture=b"", print=None)
    race.put_card("expose", at=50)
    race.cards.insert(0, lower)
    race.look()
    assert race.entered == ["0 use expose"]
    race.answer("Yes")
    assert race.entered == ["0 use expose", "0 use birthday_gift"]


def test_a_card_is_asked_about_after_a_restart_and_holds_nothing_up(race, tmp_path):
    race.lay("halt")
    race.turn(0, 2, "21")
    race.answer("Chi")
    race.restart(tmp_path / "data")
    race.answer("Bình")
    assert (race.entered, race.asked) == (["0 roll 2", "0 go 21", "2 use halt @1"], None)
    race.station.close()
