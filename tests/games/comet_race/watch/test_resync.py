"""The check of tokens and crates against the game, and what is not a roll."""

import random
from contextlib import suppress
from dataclasses import replace

import pytest

from companion.errors import Refusal
from companion.games.comet_race.rules.cards import CARDS
from companion.games.comet_race.rules.shops import SHOPS
from tests.games.comet_race.watch.race_top import BEARINGS, RaceTop
from tests.support import choose, shown


@pytest.fixture
def race(station, clock):
    return RaceTop(station, clock).race()


def world(race):
    return race.table.game.state.world


def agrees(race):
    cells = {seat: world(race).cell(seat) for seat in race.cells}
    return (cells, world(race).shops, race.asked) == (race.cells, race.shops, None)


def test_a_die_that_is_handed_on_is_no_roll(race):
    race.turn(0, 2, "21")
    race.roll(5, by=0)
    assert (race.entered[2:], race.asked) == ([], None)
    race.roll(3, by=1)
    assert race.entered[2:] == ["1 roll 3"]


@pytest.mark.parametrize("hasty", [False, True])
def test_a_die_handed_on_by_an_unseen_arm_gives_way_to_the_roll(race, hasty):
    race.turn(0, 2, "21")
    race.roll(5)
    (race.throw if hasty else race.roll)(3)
    race.move(1, "20")
    assert (race.entered[2:], race.scores, race.asked) == (["1 roll 3", "1 go 20"], (1, 1, 0), None)


def test_a_die_that_is_carried_pushed_or_put_down_is_no_roll(race):
    race.turn(0, 2, "21")
    race.roll(2, by=1)
    race.throw(4)
    x, y, *_size = race.dice[0].box
    race.look((BEARINGS[1], (x / 1920, y / 1080)))
    assert (race.entered[2:], race.asked) == ([], None)


def test_a_die_that_is_held_still_in_a_palm_is_no_roll(race):
    race.throw(3)
    race.look((BEARINGS[0], (0.4, 0.5)), obscured=True)
    x, y, *size = race.dice[0].box
    race.dice = [replace(race.dice[0], box=(x + 20, y, *size))]
    race.look()
    assert (race.entered, race.asked) == ([], None)
    race.turn(0, 2, "21")
    assert race.entered == ["0 roll 2", "0 go 21"]


def test_an_unread_die_is_borne_out_by_the_walk_only_with_its_likeliest_number(race):
    race.roll(0, guesses=("3", "2"))
    race.move(0, "21")
    assert (race.entered, bool(race.asked)) == ([], True)
    race.shops["meat"] = 1
    race.move(0, "20")
    assert (race.entered, race.asked) == (["0 roll 3", "0 go 20"], None)


def test_a_whole_round_between_two_rests_is_followed(race):
    race.cells |= {0: "21", 1: "20"}
    race.shops |= {"meat": 0, "fish": 0}
    race.throw(1)
    race.move(2, "28")
    assert agrees(race) and race.scores[:2] == (1, 1)


def test_a_question_that_is_ignored_grows_and_one_step_sets_the_game(race, panel):
    race.turn(0, 2, "20")
    race.turn(1, 2, "21")
    assert race.scores == (0, 0, 0)
    assert "Fish has 0, not 1" in race.asked and "Crates: An +1, Bình +1" in race.asked
    assert race.table.game.doubts.about_score and "An cannot reach" in shown(panel)
    assert choose(panel, "Set") == 1
    assert agrees(race) and race.scores == (1, 1, 0)
    race.undo()
    assert (race.entered, race.scores) == (["0 roll 2"], (0, 0, 0))


def test_play_goes_on_while_a_token_is_out_of_place(race):
    race.move(2, "20")
    race.turn(0, 2, "21")
    assert race.entered == ["0 roll 2", "0 go 21"]
    race.answer("Set")
    assert agrees(race) and race.scores == (1, 0, 1)
    race.turn(1, 1, "28")
    assert race.entered[-1] == "1 go 28"


def test_a_change_of_mind_moves_the_crate_too(race):
    race.turn(0, 2, "21")
    race.shops["meat"] = 1
    race.move(0, "20")
    race.answer("Set")
    assert agrees(race) and race.scores == (1, 0, 0)


def test_the_proposed_taker_can_be_changed(race):
    race.move(2, "20")
    race.answer("Who?")
    assert race.asked == "Who took a crate from Fish?"
    race.answer("Bình")
    assert agrees(race) and race.scores == (0, 1, 0)


def test_crates_that_went_with_no_token_near_are_never_taken_for_a_comet(race):
    race.shops["wood"] = 0
    race.look()
    race.answer("Set", "An", "Nobody", "An")
    assert agrees(race) and (race.scores, world(race).ruins) == ((2, 0, 0), ())


def test_a_crate_that_is_left_on_its_shop_is_named_after_the_next_move(race):
    race.roll(2)
    race.move(0, "21", takes=False)
    race.roll(1)
    assert race.asked is None
    race.move(1, "28")
    assert race.asked == "Meat has 1, not 0 · Crates: An -1 · Set the game to the table?"
    race.shops["meat"] = 0
    race.look()
    assert race.asked is None


def test_a_token_that_is_not_put_in_school_is_named_after_the_next_move(race):
    race.turn(0, 5, "13")
    assert race.asked is None
    race.turn(1, 2, "21")
    assert race.entered[-1] == "1 go 21" and race.asked.startswith("An is on To School (13), not School")


def test_a_ruin_never_gets_its_crates_back(race):
    race.tap("0 set ruin wood yes")
    race.turn(0, 2, "21")
    assert (race.asked, race.keys) == ("Take the crates off the ruins: Wood", ["OK"])
    race.answer("OK")
    assert (world(race).ruins, race.asked) == (("wood",), None)


def test_a_comet_does_not_bury_the_question_about_a_missing_crate(race):
    race.shops["wood"] = 2
    race.look()
    race.tap("0 set ruin wood yes")
    race.answer("Chi")
    assert race.scores == (0, 0, 1)


@pytest.mark.parametrize(("label", "comets"), [("Set", 0), ("Set, and a comet falls", 1)])
def test_a_round_that_passed_meanwhile_has_a_comet_only_if_the_table_says_so(race, label, comets):
    for seat, pips, cell in ((0, 2, "20"), (1, 2, "21"), (2, 1, "28"), (0, 1, "19")):
        race.turn(seat, pips, cell)
    assert "Bình rolls next · A round has ended with no comet" in race.asked
    assert world(race).ruins == ()
    race.answer(label)
    assert (len(world(race).ruins), world(race).turn.seat) == (comets, 1)


def test_a_roll_for_a_shop_blast_waits_for_the_table(race):
    race.tap("0 roll 1", f"0 stand go {world(race).board.cells_of('shop_blast')[0]}")
    race.roll(2)
    assert (world(race).ruins, race.keys) == ((), ["2", "No"])
    race.answer("2")
    race.roll(3, by=0)
    assert len(world(race).ruins) == 2


@pytest.mark.parametrize("doubt", ["heaped", "covered"])
def test_hidden_or_heaped_crates_are_a_doubt_that_is_said_after_a_round(race, doubt):
    getattr(race, doubt).add("wood")
    race.shops["wood"] = 1
    race.turn(0, 2, "21")
    race.turn(1, 3, "20")
    assert race.asked is None
    race.turn(2, 1, "28")
    assert (race.asked, world(race).shops["wood"]) == ("The camera cannot count the crates of Wood", 3)


def test_a_wrong_reading_can_be_denied_until_it_changes(race):
    race.shops["wood"] = 2
    race.look()
    race.answer("No")
    race.turn(0, 2, "21")
    assert race.asked is None
    race.shops["wood"] = 1
    race.look()
    assert race.asked.startswith("Wood has 1, not 3")


def test_a_no_that_was_meant_for_one_misreading_does_not_silence_the_rest(race):
    race.shops |= {"wood": 2, "glue": 2}
    race.look()
    race.answer("No")
    race.shops["wood"] = 3
    race.look()
    assert race.asked.startswith("Glue has 2, not 3")


def test_the_crate_that_is_taken_at_the_supermarket_names_the_shop(race):
    race.turn(0, 1, "35")
    race.shops["wood"] -= 1
    race.roll(4)
    assert race.entered[-2:] == ["0 take wood", "1 roll 4"]


def test_questions_and_the_places_of_the_crates_outlive_a_restart(race, tmp_path):
    race.move(2, "20")
    race.shops["wood"] = 2
    race.look()
    race.restart(tmp_path / "data")
    race.answer("Set")
    race.restart(tmp_path / "data")
    race.answer("An")
    assert agrees(race) and race.scores == (1, 0, 1)
    race.shops["glue"] = 2
    race.look(first=True)
    assert race.asked.startswith("Glue has 2, not 3")
    race.station.close()


def test_a_table_without_crates_is_not_asked_about_them(station, clock):
    top = RaceTop(station, clock)
    top.shops = dict.fromkeys(SHOPS, 0)
    top.race().turn(0, 2, "21")
    top.turn(1, 3, "20")
    assert (top.scores, top.asked) == ((1, 1, 0), None)


def test_tokens_go_with_players_who_change_seats(race):
    red = dict(race.station.vision.orders.assignment.tokens)["0"]
    race.tap("0 swap @0 @2")
    assert dict(race.station.vision.orders.assignment.tokens)["2"] == red


def test_a_full_disk_is_reported_and_what_was_seen_meanwhile_is_not_lost(race, monkeypatch):
    def refuse(*_arguments):
        raise Refusal("storage_failed", cause="No space left")

    with monkeypatch.context() as patch:
        patch.setattr(race.table.journal, "revise", refuse)
        race.turn(0, 2, "21")
    assert "No space left" in race.table.now.problems["watcher"]()
    race.turn(1, 3, "20")
    race.watch.tick()
    assert agrees(race) and (race.scores, race.table.now.problems) == ((1, 1, 0), {})


def test_a_win_after_unseen_play_is_provisional_until_the_crates_are_counted(race, tmp_path):
    race.move(2, "20")
    race.answer("Set")
    race.tap("0 finish")
    assert race.table.game.status.over and race.table.game.doubts.about_score
    race.restart(tmp_path / "data")
    race.answer("Done")
    race.restart(tmp_path / "data")
    race.look(first=True)
    assert race.asked is None
    race.station.close()


def test_the_roll_that_graduates_is_not_also_the_roll_for_the_walk(race):
    race.tap("0 set position @0 school")
    race.move(0, "school")
    race.throw(5)
    race.move(0, "34")
    assert (race.entered, race.asked) == (["0 roll 5"], None)


@pytest.mark.parametrize("seed", range(3))
def test_whatever_happens_the_camera_neither_drops_a_comet_nor_takes_one_back(race, seed, tmp_path, caplog):
    luck, cells = random.Random(seed), list(world(race).board.cells)
    by_hand = ["0 swap @0 @1", "0 join Dũng", "2 leave", "0 set erased 19", "0 set turn @1 no", "0 finish"]

    def walk():
        awaited = race.table.game.view["waiting"] or {}
        seat = awaited.get("token", luck.randrange(len(world(race).players)))
        race.move(seat, luck.choice(awaited.get("reach", cells)))

    def take():
        race.shops[luck.choice(list(SHOPS))] = luck.randrange(2)
        race.look(obscured=luck.random() < 0.3)

    def answer():
        if questions := [asked.question for asked in race.questions if asked.labels]:
            asked = luck.choice(questions)
            race.watch.answer(asked.id, luck.randrange(len(asked.choices)))

    def restart():
        race.restart(tmp_path / "data")
        race.look(first=True)

    seen = [walk, walk, take, lambda: race.lay(luck.choice(list(CARDS)), at=luck.randrange(90))]
    seen += [lambda: race.roll(luck.randint(1, 6), by=luck.choice((None, 0, 1, 2)))] * 3
    said = [answer, answer, answer, race.done, race.undo, restart, lambda: race.tap(luck.choice(by_hand))]
    for _step in range(60):
        race.cells = {seat: cell for seat, cell in race.cells.items() if cell in world(race).board.cells}
        cells, ruins, act = list(world(race).board.cells), world(race).ruins, luck.choice(seen * 2 + said)
        made = len(race.table.game.moves)
        with suppress(Refusal):
            act()
        played_a_card = any("use" in entry.move.words for entry in race.table.game.moves[made:])
        assert act in said or played_a_card or world(race).ruins == ruins
        assert all(asked.text and all(asked.labels) for asked in race.questions)
    race.station.close()
    assert not caplog.records


@pytest.mark.parametrize("taken", [True, False])
def test_a_race_goes_on_if_its_last_crate_is_still_there_and_is_left_in_peace_if_not(race, taken):
    race.shops = dict.fromkeys(SHOPS, 0) | {"meat": 1}
    race.tap("0 set table " + " ".join(f"shop {shop} {count}" for shop, count in race.shops.items()))
    race.roll(2)
    race.move(0, "21", takes=taken)
    race.turn(1, 1, "28")
    assert race.table.game.status.over and bool(race.asked) != taken
    if not taken:
        race.answer("Set")
        assert agrees(race) and not race.table.game.status.over


def test_in_keeper_mode_the_camera_does_nothing(race):
    race.move(2, "20")
    race.tap("0 set mode keeper")
    race.turn(0, 2, "21")
    race.lay("birthday_gift")
    assert (race.entered, race.asked, race.station.vision.orders.assignment) == ([], None, None)
