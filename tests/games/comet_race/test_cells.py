import pytest

from tests.games.comet_race.harness import Race

# kind: (a cell of it, the player's fact that it changes, the new value)
EVENTS = {
    "to_school": ("13", "cell", "school"),
    "lose_crate": ("23", "crates", 1),
    "gain_equipment": ("4", "cards", 5),
    "lose_equipment": ("12", "cards", 3),
    "restore_skill": ("19", "skill_used", False),
    "stop": ("14", "conditions", ["stopped"]),
    "bus": ("8", "may_ride", True),
}


def prepared():
    return Race().set("shop glue 0; crates @0 2; skill_used @0 yes")


@pytest.mark.parametrize("kind", EVENTS)
def test_event_fires_unless_tea_answers_it(kind):
    cell, key, value = EVENTS[kind]
    race = prepared()
    assert race.state.world.board.kind(cell) == kind
    before = race.each(key)[0]
    assert race.land(cell).each(key)[0] == value != before
    assert race.do("1 use tea_time @0").each(key)[0] == (cell if key == "cell" else before)


@pytest.mark.parametrize("cell", ["13", "23", "4", "12", "19", "14", "8", "15", "35", "5"])
def test_passing_over_a_cell_does_nothing(cell):
    race = prepared()
    behind, ahead, *_ = race.state.world.board.neighbours(cell)
    race.set(f"position @0 {behind}; cell {ahead} plain").do(f"0 roll 2; 0 go {ahead}")
    assert race.codes == ["moved"] and race.waiting == ("done", 0)


@pytest.mark.parametrize(
    "move", ["0 ride 1", "0 take fish", "0 kick @1 35", "0 spare", "0 comet fish", "0 roll 2"]
)
def test_cells_moves_are_refused_elsewhere(move):
    assert Race().land("50").refuses(move) == "not_now"


def test_nobody_goes_below_zero():
    assert Race().land("23").each("crates")[0] == 0
    assert Race().set("cards @0 0").land("12").each("cards")[0] == 0


def test_shop_gives_one_crate_while_it_has_any():
    race = Race().land("53")
    assert (race.each("crates")[0], race.view["shops"]["wood"]) == (1, 2)
    assert Race().set("shop wood 0").land("53").each("crates")[0] == 0


def test_cell_fires_once_per_token_and_turn():
    race = Race().land("53").do("0 use plane_ticket 53")
    assert race.each("crates")[0] == 1


def test_supermarket_takes_from_any_stocked_shop():
    race = Race().set("shop fish 0").land("35")
    assert race.refuses("0 take fish") == "wrong_shop"
    assert race.refuses("0 done") == "not_now"
    assert race.do("0 take glue").view["shops"]["glue"] == 2


def test_blackout_bars_shops_and_the_supermarket():
    for cell in ("53", "35"):
        race = Race().do("1 use blackout @0").land(cell)
        assert race.each("crates")[0] == 0 and race.waiting == ("done", 0)


def test_blast_drops_as_many_comets_as_the_roll():
    race = Race(draws=("wood", "fish")).set("shop glue 0; crates @1 2; position @1 20").land("15")
    assert race.waiting == ("blast", 0)
    race.do("0 roll 2")
    assert (race.view["ruins"], race.each("crates")[1], race.view["crates_lost"]) == (["wood", "fish"], 1, 6)


def test_bus_ride_is_optional_and_single():
    race = Race().land("8")
    assert race.offers(0, "ride") == {"1", "11", "52"} and "done" in race.offers(0)
    assert "ride" not in race.do("0 ride 52").offers(0)
    assert "ride" not in Race().land("8").do("0 done").offers(0)


def test_stop_lasts_through_the_next_turn():
    race = Race(2).land("14").do("0 done").pass_turn()
    assert race.waiting == ("done", 0) and race.refuses("0 roll 3") == "not_now"
    assert race.do("0 done").each("conditions")[0] == []


def test_school_gives_two_tries():
    race = Race().set("position @0 school").do("0 roll 4")
    assert race.waiting == ("school_roll", 0)
    assert race.do("0 roll 1").waiting == ("done", 0)
    race = Race().set("position @0 school").do("0 roll 4; 0 roll 5; 0 roll 1; 0 go 33")
    assert race.each("crates")[0] == 1


def test_nobody_is_kicked_in_school():
    assert Race().set("position @1 school").land("13").waiting == ("done", 0)


def test_kick_comes_before_the_crate():
    race = Race().set("shop glue 0; crates @1 2; position @1 2").land("2")
    assert race.waiting == ("kick", 0) and race.offers(0, "kick @1") == {"1", "3"}
    race.do("0 kick @1 3")
    assert (race.each("cell")[:2], race.each("crates")[:2]) == (["2", "3"], [2, 2])
    assert [event.facts["shop"] for event in race.events if event.code == "took_crate"] == [
        "vegetables",
        "spices",
    ]


def test_kick_can_be_declined():
    assert Race().set("position @1 2").land("2").do("0 spare").each("crates") == [1, 0, 0]


def test_stopped_token_loses_the_crate_but_stays():
    race = Race().set("shop glue 0; crates @1 1; position @1 50; stopped @1 1").land("50").do("0 kick @1 50")
    assert (race.each("cell")[1], race.each("crates")) == ("50", [1, 0, 0])


def test_kicked_token_decides_for_itself_but_kicks_nobody():
    race = Race().set("position @1 36; position @2 35").land("36").do("0 kick @1 35")
    assert race.waiting == ("take", 1)
    assert race.do("1 take wood").each("crates") == [1, 1, 0]
