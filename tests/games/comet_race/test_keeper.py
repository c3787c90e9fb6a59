import pytest

from companion.games.comet_race.rules.shops import SHOPS
from companion.table.records import replay
from tests.games.comet_race.harness import Race
from tests.support import make


def keeper(players=4, **options):
    return Race(players, begin=False, mode="keeper", **options)


def counted(*counts, **options):
    race = keeper(len(counts), **options)
    return race.set(";".join(f"crates @{seat} {count}" for seat, count in enumerate(counts))).do("1 finish")


def test_any_seat_ends_a_round_and_a_comet_falls():
    race = keeper(draws=("wood", "fish")).do("2 round")
    assert race.codes == ["comet", "clear_ruins"]
    assert (race.do("0 round").view["ruins"], race.view["round"]) == (["wood", "fish"], 3)
    assert race.offers(3) == {"round", "blast", "finish"}


def test_a_blast_draws_that_many_and_stays_in_the_round():
    race = keeper().do("1 blast 3")
    assert (len(race.view["ruins"]), race.view["round"], race.codes.count("clear_ruins")) == (3, 1, 1)
    assert race.refuses("0 blast 7") == "unknown_number"


def test_when_no_shop_stands_the_count_is_awaited():
    race = keeper().do("0 blast 6; 0 blast 6; 0 blast 6; 0 blast 6")
    assert sorted(race.view["ruins"]) == sorted(SHOPS)
    assert (race.status.over, race.offers(0), race.refuses("0 round")) == (False, {"finish"}, "not_now")
    assert race.set("ruin wood no").do("0 round").view["ruins"][-1] == "wood"


def test_no_count_is_refused_for_the_shops_stock_and_a_comet_takes_none():
    race = keeper().set("crates @0 32; crates @1 9").do("0 blast 6")
    assert race.status.scores == (32, 9, 0, 0) and not race.status.over


def test_finish_names_the_winner_and_a_recount_another():
    race = counted(3, 7, 5, 0)
    assert race.status.winners == (1,)
    assert race.set("crates @2 8").status.winners == (2,)


def test_teams_are_summed():
    assert counted(5, 4, 1, 3, team_size=2).status.winners == (1, 3)


def test_a_tie_draws_the_final_races_shop_and_won_ends_it():
    race = counted(6, 6, 5, draws=("glue",))
    assert (race.status.phase, race.view["prize"], race.chance.kinds) == ("final", "glue", ["prize"])
    assert race.refuses("0 round") == "not_now" and race.refuses("0 won @2") == "wrong_player"
    assert (race.do("2 won @1").status.winners, race.status.totals) == ((1,), (6, 6, 5))


def test_either_member_wins_the_final_race_for_a_team():
    assert counted(3, 2, 1, 2, team_size=2).do("0 won @3").status.winners == (1, 3)


def test_a_final_race_that_is_given_up_is_shared():
    assert counted(6, 6, 5).do("0 finish").status.winners == (0, 1)


def test_the_boxs_comet_cards_can_be_entered():
    race = keeper(comets="box").do("0 round; 3 comet wood; 1 blast 2; 0 comet fish; 0 comet ore")
    assert (race.view["ruins"], race.view["round"], race.chance.kinds) == (["wood", "fish", "ore"], 2, [])


@pytest.mark.parametrize(
    "move", ["roll 1", "done", "use halt @1", "set shop wood 1", "set turn @1", "set transfer wood @1"]
)
def test_the_referees_words_are_refused_with_the_cause(move):
    assert keeper().refuses(f"0 {move}") == "keeper_mode"


def test_the_keepers_words_are_refused_in_a_refereed_game():
    assert Race().refuses("0 round") == "referee_mode"


@pytest.mark.parametrize("moves", ["0 roll 2", "0 roll 1; 0 go 35", "0 roll 2; 0 go 33; 1 roll 1"])
def test_a_refereed_game_drops_to_keeper_mode_at_any_time(moves):
    race = Race().set("ruin fish yes; crates @2 1").do(moves)
    scores = race.status.scores
    race.set("mode keeper").do("1 round")
    assert (race.status.scores, race.view["round"], race.view["ruins"][0]) == (scores, 2, "fish")
    assert race.refuses("0 set mode referee") == "no_way_back"


def test_a_final_race_drops_to_keeper_mode_too():
    race = Race().leave_only("fish").set("crates @1 1").land("5").set("mode keeper")
    assert (race.do("2 won @0").status.winners, race.status.scores) == ((0,), (1, 1, 0))


def test_its_record_replays_even_with_a_player_called_mode(table):
    table.start("comet-race", ("Mode", "Bình"), {"mode": "keeper"})
    make(table, "0 round", "1 blast 2", "0 set crates @0 4", "0 set crates @1 4", "0 finish", "0 won @1")
    assert replay(table.game.record(), table.shelves).status == table.game.status
