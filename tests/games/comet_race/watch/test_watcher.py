"""Tokens and the die, given readings instead of frames. The simulator's tests cover the whole path."""

import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest

from companion.settings import Settings
from companion.station import open_station
from tests.games.comet_race.watch.race_top import RaceTop
from tests.support import StillCamera, choose, shown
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
    top.move(0, "5")
    assert "Bình: put" in top.asked
    top.move(1, "start")
    top.move(2, "start")
    top.look(first=True)
    assert top.asked == "Put An's token on START"
    top.move(0, "start")
    for pips in (3, 3, 5):
        top.roll(pips)
    assert top.entered == ["0 roll 3", "1 roll 3", "2 roll 5"]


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


def test_skipping_the_tokens_leaves_the_die_to_the_camera(top):
    top.start().answer("Skip")
    top.tap("0 first @0")
    top.turn(0, 2, "21")
    assert (top.entered, top.asked) == (["0 roll 2"], None)


def test_the_tokens_survive_a_restart_and_a_move_made_meanwhile_is_confirmed(race, tmp_path, clock):
    race.roll(2)
    race.station.close()
    race.attach(open_station(tmp_path / "data", Settings(camera="none"), StillCamera, clock))
    race.cells[0] = "21"
    race.look(first=True)
    assert race.asked == "Was An's token moved to Meat (21)?"
    race.answer("Yes")
    assert race.entered == ["0 roll 2", "0 go 21"]
    race.station.close()


def test_the_tokens_can_be_shown_again_from_the_panel_and_the_phone(race, panel, guest):
    choose(panel, "Menu", "More in this race", "Show the tokens again")
    assert "An: put your token" in shown(panel)
    choose(panel, "Skip")
    assert guest.post("/page/camera/choice", json={"choice": 0}).status_code == 200
    assert guest.table["view"]["table"]["prompt"]["text"].startswith("An: put")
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
    race.roll(2)
    assert race.entered[-1] == "1 roll 2"


def test_a_nudged_die_is_asked_about(race):
    race.turn(0, 2, "21")
    x, y, *size = race.dice[0].box
    race.dice = [replace(race.dice[0], box=(x + 20, y, *size))]
    race.look()
    assert race.asked == "Is that 2 a new roll?"
    race.answer("No")
    race.look()
    assert (len(race.entered), race.asked) == (2, None)


def test_a_die_pushed_aside_during_the_move_is_not_taken_for_the_next_roll(race):
    race.roll(2)
    race.throw(2)
    race.move(0, "21")
    assert (len(race.entered), race.asked) == (2, "Is that 2 a new roll?")


def test_a_reading_that_changes_where_the_picture_has_not_is_no_move(race):
    race.small = np.random.default_rng(1).integers(0, 256, (360, 640, 3), np.uint8)
    race.look()
    race.roll(4)
    assert (race.entered, race.asked) == ([], None)
    race.tap("0 roll 2")
    race.move(0, "21")
    assert (race.entered, race.asked) == ([], "Was An's token moved to Meat (21)?")


def test_a_roll_and_its_move_may_come_at_once_and_so_may_a_move_and_the_next_roll(race):
    race.throw(2)
    race.move(0, "21")
    race.roll(3)
    race.throw(1)
    race.move(1, "32")
    assert race.entered == ["0 roll 2", "0 go 21", "1 roll 3", "1 go 32", "2 roll 1"]


def test_an_unsure_die_asks_although_only_one_guess_fits_the_move(race):
    race.throw(0, guesses=("3", "2"))
    race.move(0, "21")
    assert (race.entered, race.keys) == ([], ["3", "2", "None"])
    race.answer("2")
    assert race.entered == ["0 roll 2", "0 go 21"]


def test_a_second_roll_replaces_the_first_only_if_the_table_says_so(race):
    race.roll(2)
    race.roll(5)
    race.answer("No")
    race.roll(3)
    race.answer("Yes")
    assert (race.entered, race.asked) == (["0 roll 3"], None)


def test_a_roll_entered_by_hand_is_not_entered_again(top):
    top.start().answer("Skip")
    top.tap("0 roll 4")
    top.roll(4)
    assert (top.entered, top.asked) == ([], "Is that 4 a new roll?")


def test_a_miscount_is_called_out_until_it_is_put_right(race):
    race.turn(0, 2, "20")
    assert race.asked == "An cannot reach Fish (20) with 2. The token may go to: 21, 33, 36, 48"
    prompt = race.table.now.prompt
    race.look()
    assert race.table.now.prompt is prompt
    race.move(0, "21")
    assert (race.entered[-1], race.asked) == ("0 go 21", None)


def test_the_table_can_let_a_miscount_stand(race):
    race.turn(0, 2, "20")
    race.answer("Allow")
    assert (race.entered[-1], race.table.game.status.scores[0]) == ("0 stand go 20", 1)


def test_a_move_out_of_turn_is_called_out_and_holds_up_the_next_roll(race):
    race.move(2, "21")
    assert race.asked == "Chi's token may not move now. It belongs on START"
    race.roll(3)
    assert race.entered == []
    race.answer("Allow")
    assert race.entered == ["2 set position @2 21", "0 roll 3"]


def test_a_move_without_a_roll_counts_once_the_roll_is_entered(race):
    race.move(0, "21")
    assert "no roll was seen" in race.asked
    race.tap("0 roll 2")
    assert race.entered == ["0 go 21"]


def test_a_player_may_think_again_before_the_next_roll(race):
    race.turn(0, 2, "21")
    race.move(0, "33")
    race.answer("Yes")
    assert race.entered == ["0 roll 2", "0 go 33"]


def test_a_hidden_token_is_unknown_and_an_unsure_one_is_asked_about(race):
    race.hidden = {0, 1}
    race.turn(0, 2, "21")
    assert (race.entered, race.asked) == (["0 roll 2"], None)
    race.hidden, race.unsure = set(), {0}
    race.look()
    race.answer("No")
    race.look()
    assert (race.entered, race.asked) == (["0 roll 2"], None)
    race.move(0, "33")
    race.answer("Yes")
    assert race.entered[-1] == "0 go 33"


def test_a_kick_is_read_from_the_kicked_token(race):
    race.turn(0, 2, "21")
    race.turn(1, 2, "21")
    race.move(0, "19")
    assert race.asked == "An can be kicked only to: 20, 22, 28"
    race.move(0, "22")
    assert (race.entered[-1], race.asked) == ("1 kick @0 22", None)


def test_the_next_roll_says_that_nobody_was_kicked_if_the_tokens_can_be_seen(race):
    race.turn(0, 2, "21")
    race.turn(1, 2, "21")
    race.turn(2, 1, "28")
    assert race.entered[-3:] == ["1 spare", "2 roll 1", "2 go 28"]
    race.watch.press(0)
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
    race.answer("By bus")
    assert race.entered[-2:] == ["1 go 8", "1 ride 11"]


def test_a_token_sent_to_school_is_waited_for(race):
    race.turn(0, 5, "13")
    assert race.asked == "Put An's token on School"
    race.roll(2)
    assert race.entered[-1] == "0 go 13"
    race.move(0, "school")
    assert (race.entered[-1], race.asked) == ("1 roll 2", None)


def test_a_token_may_go_straight_into_school_and_walk_straight_out(top):
    race = top.race(("An", "Chi"))
    race.turn(0, 5, "school")
    race.turn(1, 1, "28")
    race.watch.press(0)
    race.roll(6)
    race.turn(0, 1, "33")
    assert race.entered == ["0 roll 5", "0 go 13", "1 roll 1", "1 go 28", "0 roll 6", "0 roll 1", "0 go 33"]


def test_after_a_swap_there_is_a_way_on_if_the_board_never_agrees(race):
    race.turn(0, 2, "21")
    race.tap("0 stand use class_monitor @0 @2")
    assert race.asked == "Put An's token on START · Put Chi's token on Meat (21)"
    race.move(2, "21")
    race.tap("0 spare")
    race.roll(3)
    assert race.asked == "Put An's token on START"
    race.answer("Go on")
    assert (race.entered[-1], race.asked) == ("1 roll 3", None)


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


def test_a_roll_waits_for_the_shop_chosen_at_the_supermarket(race):
    race.turn(0, 1, "35")
    race.roll(4)
    assert race.table.now.prompt.draft == (0, ("take",))
    race.tap("0 take wood")
    assert race.entered[-1] == "1 roll 4"


def test_done_pressed_before_the_table_is_still_counts_between_the_move_and_the_next_roll(panel, last_turn):
    last_turn.stir()
    choose(panel, "Done")
    last_turn.throw(4)
    last_turn.move(2, "20")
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
    race.answer("Yes", "Yes")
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
    race.roll(3)
    assert race.asked == "Put An's token on START"
    race.move(0, "22")
    assert race.entered == ["0 roll 3", "0 go 22"]


def test_after_an_undone_kick_the_token_is_to_be_put_back(race):
    race.turn(0, 2, "21")
    race.turn(1, 2, "21")
    race.move(0, "22")
    race.undo()
    race.look()
    assert (race.entered[-1], race.asked) == ("1 go 21", "Put An's token on Meat (21)")


def test_a_bumped_board_is_no_move(race):
    race.roll(2)
    race.slide, race.cells[0], race.cells[1] = 40, "21", "35"
    race.roll(2)
    assert (race.entered, race.asked) == (["0 roll 2"], "Was An's token moved to Meat (21)?")
    race.answer("No")
    assert race.asked == "Put An's token on START · Put Bình's token on START"


def test_a_board_out_of_sight_is_reported_once(race):
    race.found = False
    race.look()
    race.look()
    assert race.asked == "The camera does not see the board"
    race.answer("OK")
    race.roll(3)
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
    assert (top.entered, top.asked) == (["0 roll 5", "1 roll 2", "0 roll 1"], None)


def test_the_tables_process_does_not_load_opencv():
    script = "import sys, companion.games.comet_race.watch, vision.process.assignments; sys.exit('cv2' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0
