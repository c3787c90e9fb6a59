"""Tokens and the die, given readings instead of frames. The simulator's tests cover the whole path."""

import subprocess
import sys

import numpy as np
import pytest

from tests.games.comet_race.watch.race_top import RaceTop
from tests.support import choose, shown
from vision.process.messages import CameraFault, Health


@pytest.fixture
def top(station, clock):
    return RaceTop(station, clock)


@pytest.fixture
def race(top):
    return top.race()


@pytest.fixture
def last_turn(race):
    """Chi has rolled 3, and a comet falls after this turn."""
    race.turn(0, 2, "21")
    race.turn(1, 2, "33")
    race.roll(3)
    return race


def test_without_a_camera_nobody_is_asked_for_a_token(top):
    top.table.start("comet-race", ("An", "Chi"), {})
    top.tap("0 roll 3", "1 roll 1", "0 roll 5", "0 go 13")
    assert top.asked is None


def test_each_player_shows_a_token_and_then_all_roll_to_start(top):
    top.start()
    assert top.asked.startswith("An: put your token")
    top.throw(6)  # out of the box
    top.move(0, "start")
    assert top.asked.startswith("An has the red token · Bình: put")
    top.move(0, "5", takes=False)
    assert "Bình: put" in top.asked
    top.move(1, "start")
    top.move(2, "start")
    top.look(first=True)
    assert top.asked == "An is on Fish (5), not START · Set the game to the table?"
    top.move(0, "start")
    for pips in (3, 4, 5):
        top.roll(pips)
    assert (top.entered, top.asked) == (["0 roll 3", "1 roll 4", "2 roll 5"], None)


def test_tokens_that_stand_there_already_are_shown_by_moving_them(top):
    top.cells = dict.fromkeys(range(3), "start")
    top.start()
    top.look()
    assert top.asked.startswith("An: put")
    top.move(2, "35")
    assert top.asked.startswith("An has the green token")
    top.answer("Back")
    assert top.asked.startswith("An: put")


def test_a_token_like_another_is_not_accepted(top):
    top.start().twins = {1: 0}
    top.move(0, "start")
    top.move(1, "35")
    assert top.asked.startswith("That token is too like An's · Bình: put")


def test_no_colour_is_learnt_while_a_second_stranger_may_stand_there(top):
    top.start().unsure = {1}
    top.cells[1] = "start"
    top.move(0, "start")
    assert top.asked.startswith("An: put")


def test_skipping_the_tokens_leaves_the_die_to_the_camera(top):
    top.start().answer("Skip")
    top.tap("0 first @0")
    top.turn(0, 2, "21")
    assert (top.entered, top.asked) == (["0 roll 2"], None)


def test_the_tokens_survive_a_restart_and_a_move_made_meanwhile_is_confirmed(race, tmp_path):
    race.roll(2)
    race.restart(tmp_path / "data")
    race.cells[0] = "21"
    race.look(first=True)
    assert race.asked.startswith("An is on Meat (21), not START")
    race.answer("Set")
    assert race.entered == ["0 roll 2", "0 go 21"]
    race.station.close()


def test_the_tokens_can_be_shown_again_from_the_panel_and_the_phone(race, panel, guest):
    choose(panel, "Menu", "More in this race", "Show the tokens again")
    assert "An: put your token" in shown(panel)
    choose(panel, "Skip")
    assert guest.post("/page/camera/choice", json={"choice": 0}).status_code == 200
    assert guest.table["questions"][0]["text"].startswith("An: put")
    assert guest.post("/page/camera/choice", json={"choice": 1}).status_code == 409


@pytest.mark.parametrize("kept", [7, [["red", [1]]], [["mauve", [1, 2, 3]]], [5]])
def test_damaged_looks_are_asked_for_again(race, kept):
    preferences, game = race.station.preferences, race.table.game.id
    preferences.change(tokens=dict.fromkeys(preferences.values["tokens"], kept))
    race.table.start("chimera", ("A", "B", "C"), {})
    race.table.resume(game)
    race.look(first=True)
    assert race.asked.startswith("An: put")


def test_a_round_takes_one_press(panel, last_turn):
    assert "Chi rolls 3" in shown(panel)
    last_turn.move(2, "20")
    assert choose(panel, "Done") == 1
    last_turn.roll(1)
    assert last_turn.verbs == ["roll", "go"] * 3 + ["done", "roll"]
    assert len(last_turn.table.game.view["ruins"]) == 1


def test_a_die_that_lay_still_is_no_roll_and_the_same_number_again_is(race):
    race.turn(0, 2, "21")
    race.look()
    lying, race.dice = race.dice, []
    race.look()
    race.dice = lying
    race.look()
    assert len(race.entered) == 2
    race.turn(1, 2, "33")
    assert race.entered[2:] == ["1 roll 2", "1 go 33"]


def test_a_reading_that_changes_where_the_picture_has_not_is_no_move(race):
    race.small = np.random.default_rng(1).integers(0, 256, (360, 640, 3), np.uint8)
    race.look()
    race.roll(4)
    assert (race.entered, race.asked) == ([], None)
    race.tap("0 roll 2")
    race.move(0, "21")
    assert (race.entered, race.asked[:18]) == ([], "An is on Meat (21)")


def test_a_roll_and_its_move_may_come_at_once_and_so_may_a_move_and_the_next_roll(race):
    race.throw(2)
    race.move(0, "21")
    race.roll(3)
    race.throw(1)
    race.move(1, "32", then=2)
    assert race.entered == ["0 roll 2", "0 go 21", "1 roll 3", "1 go 32", "2 roll 1"]


def test_a_roll_entered_by_hand_is_not_entered_again(top):
    top.start().answer("Skip")
    top.tap("0 roll 4")
    top.roll(4)
    assert (top.entered, top.asked) == ([], "Did Bình roll this?")


def test_a_miscount_is_called_out_until_it_is_put_right(race):
    race.roll(2)
    race.move(0, "20", takes=False)
    assert race.asked.startswith("An cannot reach Fish (20) with 2. The token may go to: 21, 33, 36, 48")
    asked = race.questions
    race.look()
    assert race.questions == asked
    race.move(0, "21")
    assert (race.entered[-1], race.asked) == ("0 go 21", None)


def test_a_move_without_a_roll_counts_once_the_roll_is_entered(race):
    race.move(0, "21")
    assert race.asked.startswith("An is on Meat (21)")
    race.tap("0 roll 2")
    assert race.entered == ["0 go 21"]


def test_a_hidden_token_is_unknown_and_an_unsure_one_is_asked_about(race):
    race.hidden, race.covered = {0, 1}, {"meat"}
    race.turn(0, 2, "21")
    assert (race.entered, race.asked) == (["0 roll 2"], None)
    race.hidden, race.unsure = set(), {0}
    race.look()
    race.answer("No")
    race.look()
    assert (race.entered, race.asked) == (["0 roll 2"], None)
    race.move(0, "33")
    race.answer("Set")
    assert race.entered[-1] == "0 go 33"


def test_a_kick_is_read_from_the_kicked_token(race):
    race.turn(0, 2, "21")
    race.turn(1, 2, "21")
    race.move(0, "19", takes=False)
    assert "(19), not Meat (21)" in race.asked
    race.move(0, "22")
    assert (race.entered[-1], race.asked) == ("1 kick @0 22", None)


def test_the_next_roll_says_that_nobody_was_kicked_if_the_tokens_can_be_seen(race):
    race.turn(0, 2, "21")
    race.turn(1, 2, "21")
    race.turn(2, 1, "28")
    assert race.entered[-3:] == ["1 spare", "2 roll 1", "2 go 28"]
    race.done()
    race.turn(0, 1, "28")
    race.hidden = {2}
    race.roll(4)
    assert race.asked == "Did An kick anyone?"
    race.answer("No")
    assert race.entered[-2:] == ["0 spare", "1 roll 4"]


def test_a_bus_ride_is_read_and_one_made_in_a_single_move_is_asked_about(race):
    race.turn(0, 6, "8")
    race.move(0, "1")
    assert race.entered[-1] == "0 ride 1"
    race.turn(1, 6, "11")
    race.answer("Set")
    assert race.entered[-2:] == ["1 go 8", "1 ride 11"]


def test_a_token_may_go_straight_into_school_and_walk_straight_out(top):
    race = top.race(("An", "Chi"))
    race.turn(0, 5, "school")
    race.turn(1, 1, "28")
    race.done()
    race.roll(6)
    race.turn(0, 1, "33")
    assert race.entered == ["0 roll 5", "0 go 13", "1 roll 1", "1 go 28", "0 roll 6", "0 roll 1", "0 go 33"]


def test_a_camera_that_has_died_asks_for_nothing(race):
    race.watch.hear(Health(CameraFault("unplugged")))
    race.tap("0 roll 5", "0 go 13")
    assert race.asked is None


def test_the_last_turn_of_a_round_needs_done_and_the_roll_is_kept(last_turn):
    last_turn.move(2, "20")
    last_turn.roll(4)
    assert last_turn.asked == "The comet falls before anyone rolls. Press Done"
    last_turn.answer("Done")
    assert last_turn.verbs[-2:] == ["done", "roll"]


def test_done_pressed_before_the_table_is_still_counts_between_the_move_and_the_next_roll(panel, last_turn):
    last_turn.stir()
    choose(panel, "Done")
    last_turn.throw(4)
    last_turn.move(2, "20", then=0)
    assert last_turn.verbs[-3:] == ["go", "done", "roll"]


def test_done_pressed_after_a_hasty_last_turn_ends_that_turn_and_not_the_one_before(race):
    race.turn(0, 2, "21")
    race.turn(1, 2, "33")
    race.stir()
    race.watch.press(race.clock.now + 1)
    race.throw(3)
    race.move(2, "20")
    assert race.verbs[-4:] == ["go", "roll", "go", "done"]


def test_what_happened_while_the_camera_was_away_is_confirmed(race):
    race.throw(2)
    race.cells[0] = "21"
    race.look(first=True)
    assert race.entered == []
    race.answer("Set")
    assert race.entered == ["0 roll 2", "0 go 21"]


def test_done_on_a_screen_that_is_out_of_date_ends_the_turn_that_was_just_played(panel, race):
    race.tap("0 set stopped @1 1")
    race.turn(0, 2, "21")
    race.stir()
    race.clock.now += 1
    choose(panel, "Done")  # offered for Bình, who cannot move, but Chi has played already
    race.clock.now -= 1
    race.throw(3)
    race.move(2, "20")
    assert race.verbs[-3:] == ["roll", "go", "done"]


def test_an_early_done_does_not_outlive_a_miscount(panel, last_turn):
    last_turn.stir()
    choose(panel, "Done")
    last_turn.move(2, "19")
    last_turn.move(2, "20")
    assert last_turn.verbs[-1] == "go"


def test_an_undone_reading_is_not_entered_again_while_things_lie_as_they_are(race):
    race.turn(0, 2, "21")
    race.undo()
    race.look()
    assert (race.entered, race.asked) == (["0 roll 2"], None)
    race.undo()
    race.look()
    assert (race.entered, race.asked) == ([], None)
    race.shops["meat"] = 1
    race.turn(0, 3, "22")
    assert race.entered == ["0 roll 3", "0 go 22"]


def test_a_bumped_board_is_no_move(race):
    race.roll(2)
    race.slide, race.cells[0], race.cells[1] = 40, "21", "35"
    race.roll(2)
    assert race.entered == ["0 roll 2"]
    assert race.asked.startswith("An is on Meat (21), not START · Bình is on Supermarket (35), not START")
    race.cells |= {0: "start", 1: "start"}
    race.look()
    assert (race.entered, race.asked) == (["0 roll 2"], None)


def test_a_board_out_of_sight_is_reported_until_it_is_back(race):
    race.found = False
    race.look()
    race.look()
    assert race.asked == "The camera does not see the board"
    race.roll(3)
    race.found = True
    race.look()
    assert (race.entered, race.asked) == (["0 roll 3"], None)


def test_movement_counts_over_the_whole_board_and_the_card_spot(race):
    assert race.station.vision.orders.area == (0, 0, 0.98, 0.88)


def test_with_the_virtual_die_only_tokens_are_read(top):
    race = top.race(die="virtual")
    assert not race.station.vision.orders.assignment.dice
    race.tap("0 roll")
    cell = race.table.game.view["waiting"]["reach"][0]
    race.move(0, cell)
    assert race.entered == [f"0 go {cell}"]


def test_without_a_map_the_die_counts_only_when_a_number_is_awaited(top):
    top.start(("An", "Chi"), board="no-map")
    for pips in (5, 2, 4):
        top.roll(pips)
    top.tap("0 go shop_blast")
    top.roll(1)
    assert (top.entered, top.asked) == (["0 roll 5", "1 roll 2"], "What did An roll for the shop blast?")


def test_the_tables_process_does_not_load_opencv():
    script = "import sys, companion.games.comet_race.watch, vision.process.assignments; sys.exit('cv2' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0
