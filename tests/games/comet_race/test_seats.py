"""Players come and go, and the table ends a game when it likes."""

from tests.games.comet_race.harness import Race
from tests.support import NAMES, make


def test_finish_ends_a_race_on_the_crates_held():
    race = Race().land("53").do("1 roll 3").make("2 finish")
    assert (race.status.winners, race.status.scores) == ((0,), (1, 0, 0))
    assert race.set("shop wood 1").status.over and race.refuses("0 finish") == "game_over"


def test_finish_on_a_tie_offers_the_final_race_and_then_shares_the_win():
    race = Race().land("53").set("turn @1").land("5").make("0 finish")
    assert (race.status.phase, race.each("racing")) == ("final", [True, True, False])
    assert race.make("2 finish").status.winners == (0, 1)


def test_someone_who_goes_home_has_no_more_turns_and_cannot_win():
    race = Race().land("53").do("1 roll 2").make("0 leave").do("1 go 21")
    assert race.do("2 roll 2; 2 go 33; 2 done").waiting == ("roll", 1)
    assert len(race.view["ruins"]) == 1 and race.refuses("0 use class_time") == "has_left"
    assert 0 not in race.set("shop glue 0; crates @0 3; crates @1 1").make("1 finish").status.winners


def test_leaving_on_your_turn_passes_it_on_and_the_comet_falls_when_it_is_due():
    race = Race(4).do("0 roll 2").make("0 leave")
    assert (race.waiting, race.view["ruins"]) == (("roll", 1), [])
    race.pass_turn().pass_turn().make("3 leave")
    assert (race.waiting, len(race.view["ruins"])) == (("roll", 1), 1)


def test_the_last_side_left_wins():
    assert Race(2).land("53").make("0 leave").status.winners == (1,)
    assert Race(4, team_size=2).land("53").make("0 leave").make("1 finish").status.winners == (2,)


def test_a_newcomer_starts_on_start_with_three_cards_and_has_a_turn(table):
    table.start("comet-race", NAMES[:2], {})
    make(table, "0 first @0", "0 roll 2", "0 go 33", "1 join Chi", "1 roll 2", "1 go 21", "2 roll 1")
    assert table.game.lineup.names == NAMES
    assert (table.game.view["players"][2]["cards"], table.game.view["ruins"]) == (4, [])


def test_nobody_joins_a_full_table_a_game_of_teams_or_a_final_race():
    assert Race(6).refuses("0 join") == "table_full"
    assert Race(4, team_size=2).refuses("0 join") == "teams_fixed"
    assert Race().make("0 finish").refuses("0 join") == "not_in_final"


def test_crates_token_and_turn_follow_a_player_to_another_seat():
    race = Race().land("53").do("1 roll 2").make("0 swap @1 @0")
    assert (race.status.scores, race.each("cell"), race.waiting) == (
        (0, 1, 0),
        ["start", "53", "start"],
        ("go", 0),
    )
