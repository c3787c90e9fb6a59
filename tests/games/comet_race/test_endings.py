import csv

import pytest

from companion.table.history import finished_games_csv
from tests.games.comet_race.harness import Race
from tests.support import NAMES, make


def tied(**options):
    """Seats 0 and 1 tie as seat 0 takes the last crate."""
    return Race(draws=("wood",), **options).leave_only("fish").set("ruin wood yes; crates @1 1").land("5")


def test_last_crate_ends_the_game():
    race = Race().leave_only("fish").set("crates @2 2").land("5")
    assert (race.status.phase, race.status.winners, race.status.scores) == ("over", (2,), (1, 0, 2))
    assert race.refuses("1 roll 1") == "game_over"


def test_twenty_comets_end_the_game():
    race = Race(2).land("5").set("position @0 start").do("0 done")
    while not race.status.over:
        race.pass_turn()
    assert (len(race.view["ruins"]), race.view["crates_lost"], race.status.winners) == (20, 31, (0,))


def test_tie_starts_the_final_race():
    race = tied()
    assert (race.status.phase, race.status.scores, race.view["tally"]) == ("final", (0, 0, 0), [1, 1, 0])
    assert {shop for shop, crates in race.view["shops"].items() if crates} == {"wood"}
    assert (race.view["ruins"], race.each("cell")[0], race.waiting) == ([], "5", ("roll", 1))
    assert race.do("1 roll 1").offers(2) == set()


def test_final_race_has_no_comets():
    race = tied().land("15")
    assert race.waiting == ("done", 1)
    race.do("0 roll 1; 0 go 6; 1 roll 1")
    assert race.view["ruins"] == []


def test_final_crate_wins_at_once():
    race = tied().do("1 use online_shopping wood")
    assert (race.status.phase, race.status.winners) == ("final_over", (1,))
    assert race.refuses("0 use whatever") == "nothing_to_answer"


def test_box_comet_places_the_final_crate():
    race = tied(comets="box")
    assert race.waiting[0] == "prize"
    assert race.do("2 comet glue").view["shops"]["glue"] == 1


def test_team_crates_are_summed():
    race = Race(4, team_size=2).leave_only("fish").set("crates @0 2; crates @1 2; crates @3 2").land("5")
    assert race.status.winners == (1, 3)


def test_tied_teams_name_racers():
    race = Race(4, team_size=2, draws=("wood",)).leave_only("fish").set("crates @3 1").land("5")
    assert race.refuses("1 racer @1") == "not_now" and race.refuses("0 racer @1") == "wrong_player"
    race.do("0 racer @2; 1 racer @3")
    assert race.each("racing") == [False, False, True, True]
    assert race.land("53").status.winners == (0, 2)


def ending(*counts, **options):
    """Seat 0 takes the last crate, and the race ends with these counts."""
    held = [counts[0] - 1, *counts[1:]]
    race = Race(len(counts), **options).leave_only("fish")
    return race.set(";".join(f"crates @{seat} {count}" for seat, count in enumerate(held))).land("5")


def test_a_recount_that_breaks_the_tie_calls_the_final_race_off():
    race = ending(6, 6, 5).do("1 roll 1").set("crates @0 5")
    assert (race.status.phase, race.status.winners, race.status.scores) == ("over", (1,), (5, 6, 5))


def test_a_recount_that_leaves_the_tie_leaves_the_final_race():
    race = ending(6, 6, 5).do("1 roll 1").set("crates @2 4")
    assert (race.waiting, race.status.totals) == (("go", 1), (6, 6, 4))


def test_a_recount_that_makes_a_tie_waits_to_be_told_and_draws_the_same_shop():
    race = ending(6, 6, 5, draws=("glue",)).set("crates @2 6")
    assert (race.waiting[0], race.status.scores) == ("finish", (6, 6, 6))
    assert (race.do("0 finish").each("racing"), race.view["prize"]) == ([True] * 3, "glue")


@pytest.mark.parametrize(
    "correction", ["transfer @0 @1", "crates @0 6; crates @1 7", "table crates @1 7 crates @0 6"]
)
def test_a_crate_moves_between_players_after_the_end(correction):
    race = ending(7, 6, 3).set(correction)
    assert (race.status.winners, race.status.scores, race.chance.kinds) == ((1,), (6, 7, 3), [])


@pytest.mark.parametrize("correction", ["transfer wood glue", "shop wood 0; shop glue 1"])
def test_the_last_crate_moves_between_shops(correction):
    race = Race().leave_only("wood").set("shop wood 1").do("0 roll 2").set(correction)
    assert (race.waiting, race.view["shops"]["glue"], race.chance.kinds) == (("go", 0), 1, [])


@pytest.mark.parametrize(
    "correction", ["shop fish 0", "ruin fish yes", "transfer fish @1", "table shop fish 0"]
)
def test_a_correction_that_empties_the_board_asks_before_the_game_ends(correction):
    race = Race().leave_only("fish").set("crates @1 2").set(correction)
    assert (race.status.over, race.offers(2), race.refuses("0 roll 1")) == (False, {"finish"}, "not_now")
    assert race.do("2 finish").status.winners == (1,)


def test_the_last_crate_can_be_put_somewhere_else_or_back():
    race = tied().do("1 use online_shopping wood").set("prize glue")
    assert (race.status.phase, race.view["shops"]["glue"], race.status.totals) == ("final", 1, (1, 1, 0))


def test_history_shows_the_crates_collected_before_a_final_race(table):
    table.start("comet-race", NAMES, {"board": "no-map"})
    make(
        table,
        "0 first @0",
        "0 take wood",
        "0 take wood",
        "1 take glue",
        "1 take glue",
        "2 take ore",
        "0 finish",
    )
    make(table, f"1 take {table.game.view['prize']}")
    rows = csv.DictReader(finished_games_csv(table.journal).decode("utf-8-sig").splitlines())
    assert [(row["score"], row["won"]) for row in rows] == [("2", "0"), ("3", "1"), ("1", "0")]
