import pytest

from companion.errors import Malformed, Refusal
from companion.games.comet_race.rules import RULES
from tests.games.comet_race.harness import Race


def test_highest_roll_starts_and_ties_roll_again():
    race = Race(begin=False).do("2 roll 5; 0 roll 2")
    assert race.refuses("2 roll 6") == "not_now"
    assert race.do("1 roll 5").offers(0) == {"first", "skill"}
    race.do("1 roll 1; 2 roll 3")
    assert (race.status.phase, race.status.turn, race.each("cards")) == ("race", 2, [3, 3, 4])


def test_skill_can_be_named_in_set_up_by_one_player():
    race = Race(begin=False).do("0 skill flash")
    assert race.each("skill")[0] == "flash" and race.refuses("1 skill flash") == "wrong_card"


def test_roll_is_walked_exactly():
    race = Race().do("0 roll 2")
    assert race.offers(0, "go") == set(race.view["waiting"]["reach"]) == {"21", "33", "36", "48"}
    assert race.refusal("0 go 35").can_stand
    assert race.do("0 stand go 53").each("crates")[0] == 1


def test_next_players_roll_or_own_turn_card_ends_the_turn():
    assert Race().do("0 roll 1").refuses("1 roll 2") == "not_now"
    assert Race().land("50").do("1 roll 2").codes == ["turn", "drew", "rolled"]
    assert Race().land("50").do("1 use birthday_gift").waiting == ("roll", 1)
    assert Race().land("50").do("1 use diplomacy @0").waiting == ("done", 0)
    assert Race().land("50").refuses("2 roll 2") == "not_now"


def test_turn_of_a_stopped_player_ends_by_itself_too():
    assert Race().set("stopped @1 1").land("50").do("2 roll 2").each("cards") == [4, 4, 4]


def test_round_ends_with_done_and_a_comet_before_the_draw():
    race = Race(2, draws=("wood",)).pass_turn().land("53")
    assert race.view["ends_round"] and race.refuses("0 roll 1") == "not_now"
    assert race.do("1 done").codes == ["comet", "lost_crate", "turn", "drew"]
    assert (race.view["round"], race.view["crates_lost"]) == (2, 3)


def test_lost_turn_is_skipped_with_no_draw():
    race = Race().do("0 use toilet_calls @1").pass_turn()
    assert race.codes == ["turn_skipped", "turn", "drew"]
    assert (race.each("cards"), race.each("conditions")[1]) == ([3, 3, 4], [])


def test_skipping_the_last_player_still_ends_the_round():
    race = Race(2).do("0 use toilet_calls @1").land("50")
    assert race.view["ends_round"]
    assert race.do("0 done").codes == ["turn_skipped", "comet", "turn", "drew"]


def test_condition_lasts_until_the_end_of_the_targets_turn():
    race = Race().do("0 use silence @1").pass_turn()
    assert race.refuses("1 use birthday_gift") == "silenced"
    assert race.pass_turn().each("conditions")[1] == []


def test_draw_and_hand_limit_options():
    race = Race(draw=2, hand_limit=4)
    assert race.each("cards")[0] == 5
    assert race.pass_turn().each("cards") == [4, 5, 3]


def test_virtual_die_is_drawn_once():
    race = Race(die="virtual", draws=("4",))
    assert race.refuses("0 roll 6") == "word_too_many"
    assert race.do("0 roll; 1 use contrarian").view["die"] == 3
    assert race.chance.kinds == ["die"]


def test_comets_of_the_box_are_entered():
    race = Race(2, comets="box").set("ruin fish yes").pass_turn().pass_turn()
    assert race.refuses("0 roll 1") == race.refuses("1 use class_time") == "not_now"
    assert race.refuses("1 comet fish") == "wrong_shop"
    assert race.do("1 comet wood").waiting == ("roll", 0)
    assert race.view["ruins"] == ["fish", "wood"] and not race.chance.kinds


@pytest.mark.parametrize(("players", "size"), [(2, 2), (3, 2), (3, 3), (4, 3), (5, 2)])
def test_teams_must_be_equal_and_two_or_more(players, size):
    with pytest.raises(Refusal, match="uneven_teams"):
        Race(players, team_size=size)


@pytest.mark.parametrize(
    "move",
    ["fly", "use", "use magic", "roll", "roll 7", "roll 1 2", "use halt", "use halt @7", "set", "set crates"],
)
def test_nonsense_is_malformed(move):
    assert isinstance(Race().refusal(f"0 {move}"), Malformed)


def test_any_letter_case():
    race = Race()
    assert RULES.apply(race.state, 0, ("USE", "Plane_Ticket", "5"), race.chance).words == (
        "use",
        "plane_ticket",
        "5",
    )


def test_without_a_map_a_turn_is_where_the_token_stopped():
    race = Race(board="no-map").do("0 go wood; 1 go supermarket; 1 take glue; 2 done")
    assert race.each("crates") == [1, 1, 0] and len(race.view["ruins"]) == 1
    assert race.each("cards") == [None] * 3


def test_without_a_map_kicks_and_undeclared_cards_are_told():
    race = Race(board="no-map").do("0 go wood; 2 take fish; 0 steal @2; 2 moved glue; 0 lose")
    assert (race.each("crates"), race.view["crates_lost"]) == ([1, 0, 1], 1)
    assert race.do("1 use snatch @0").each("crates") == [0, 1, 1]


def test_without_a_map_an_untold_move_leaves_the_shop():
    race = Race(2, board="no-map", draws=("fish", "wood")).do("0 go wood; 1 done; 0 done; 1 done")
    assert race.view["ruins"] == ["fish", "wood"] and race.each("crates") == [1, 0]


def test_with_a_map_nothing_is_told():
    assert Race().land("53").refuses("1 steal @0") == "not_now"


@pytest.mark.parametrize("kick", ["steal @1", "kick @1"])
@pytest.mark.parametrize("stop", ["0 go wood", "0 go supermarket; 0 take wood"])
@pytest.mark.parametrize(("held", "scores"), [(7, (7, 6, 0)), (6, (7, 5, 0))])
def test_without_a_map_a_kick_counts_before_the_last_crate(stop, kick, held, scores):
    race = Race(board="no-map").leave_only("wood").set(f"shop wood 1; crates @0 5; crates @1 {held}")
    race.do(f"{stop}; 0 {kick}")
    assert (race.status.phase, race.status.winners, race.status.scores) == ("over", (0,), scores)


@pytest.mark.parametrize("kick", ["steal @1", "kick @1"])
def test_without_a_map_the_crate_from_a_kick_is_lost_on_lose_a_crate(kick):
    assert Race(board="no-map").do(f"1 take wood; 0 go lose_crate; 0 {kick}").each("crates") == [0, 0, 0]


def test_without_a_map_a_kick_is_one_step_with_where_the_token_landed():
    race = Race(board="no-map").do("1 take wood; 1 moved fish; 0 go fish; 0 kick @1 glue")
    assert (race.each("crates"), race.each("cell")) == ([1, 2, 0], ["fish", "glue", "start"])
    assert race.refuses("2 kick @0") == "not_now"


def test_without_a_map_two_event_cells_of_one_kind_both_fire_but_a_shop_gives_once():
    race = Race(board="no-map").do("0 take glue; 0 take glue; 0 go lose_crate; 0 moved lose_crate")
    assert race.each("crates")[0] == 0
    assert race.do("0 moved wood; 0 moved wood").each("crates")[0] == 1


def test_without_a_map_the_virtual_die_is_awaited():
    race = Race(board="no-map", die="virtual")
    assert race.waiting == ("roll", 0) and race.do("0 roll").waiting == ("go", 0)
