import pytest

from tests.games.comet_race.harness import Race


def test_corrections_are_never_offered():
    assert not {"set", "stand"} & Race().offers(0) and not Race().offers(0, "set")


def test_position_fires_nothing():
    race = Race().set("position @1 53")
    assert (race.each("cell")[1], race.each("crates")[1]) == ("53", 0)


def test_crates_stay_accounted_for():
    race = Race()
    assert race.refuses("0 set crates @1 1") == "too_many_crates"
    assert race.set("shop wood 1; crates @1 1").view["crates_lost"] == 1


def test_ruin_can_be_made_and_unmade():
    race = Race().set("ruin wood yes")
    assert (race.view["ruins"], race.view["crates_lost"]) == (["wood"], 3)
    assert race.set("shop wood 3").view["ruins"] == []


def test_map_is_fixed_in_mid_game():
    race = Race().do("0 roll 1").set("link start 50 yes; link start 28 no; cell 50 wood")
    assert race.offers(0, "go") == {"34", "35", "41", "50"}
    assert race.do("0 go 50").view["shops"]["wood"] == 2
    assert Race().state.world.board.kind("50") == "plain"


def test_landmark_moves_but_cannot_vanish():
    assert Race().set("cell 50 graduation").state.world.board.kind("34") == "plain"
    assert Race().refuses("0 set cell school plain") == "board_landmark"


def test_cell_with_no_links_keeps_its_token():
    race = Race().set("position @0 50; link 50 49 no; link 50 51 no").do("0 roll 3; 0 go 50")
    assert race.waiting == ("done", 0)


@pytest.mark.parametrize("cell", ["35", "15", "start"])
def test_setting_the_turn_leaves_any_question(cell):
    assert Race().land(cell).set("turn @2").waiting == ("roll", 2)


def test_correction_after_the_end_changes_the_winner_or_goes_on():
    race = Race().leave_only("fish").land("5")
    assert race.set("crates @1 2").status.winners == (1,)
    assert race.set("shop wood 1").waiting == ("done", 0)


@pytest.mark.parametrize(
    ("correction", "code"),
    [
        ("position @0 99", "unknown_cell"),
        ("crates @0 -1", "count_range"),
        ("cards @0 many", "bad_number"),
        ("shop shoes 1", "unknown_shop"),
        ("ruin fish maybe", "yes_or_no"),
        ("skill @0 snatch", "unknown_card"),
        ("cell 5 swamp", "board_kind"),
        ("link 5 5 yes", "board_self_link"),
        ("turn", "bad_form"),
        ("weather fine", "unknown_correction"),
    ],
)
def test_bad_corrections(correction, code):
    assert Race().refuses(f"0 set {correction}") == code


def test_a_cell_is_added_moved_and_erased():
    race = Race().set("spot 99 40 40; link 99 start yes; cell 99 wood; spot 99 50 60").do("0 roll 1; 0 go 99")
    assert race.view["board"]["cells"][-1] == {
        "id": "99",
        "kind": "wood",
        "x": 50,
        "y": 60,
        "links": ["start"],
    }
    assert race.each("crates")[0] == 1
    assert race.refuses("0 set erased 99") == "cell_occupied"
    assert race.set("position @0 1; erased 99").view["board"] == Race().view["board"]


def test_a_map_cannot_be_broken():
    assert Race().refuses("0 set spot 99 9000 1") == "board_position"
    assert Race().refuses("0 set spot <b> 1 1") == "unknown_cell"
    assert Race().refuses("0 set erased school") == "board_landmark"
    assert Race(board="no-map").refuses("0 set spot 99 1 1") == "no_map"


def test_after_stand_the_offers_include_cards_that_would_be_refused():
    race = Race().set("cards @1 0")
    assert "halt" not in race.offers(1, "use") and "stand" not in race.offers(1)
    assert race.offers(1, "stand use halt") == {"@0", "@1", "@2"}


def test_a_shop_that_was_not_destroyed_after_all_gets_its_crates_back():
    race = Race().land("53").set("ruin wood yes; ruin wood no")
    assert (race.view["shops"]["wood"], race.view["crates_lost"], race.codes[-1]) == (2, 0, "restocked")


def test_the_turn_set_at_a_rounds_end_lets_the_comet_fall_unless_told_not_to():
    def at_the_end(**options):
        return Race(2, **options).pass_turn().land("50")

    race = at_the_end().set("turn @0")
    assert (len(race.view["ruins"]), race.view["round"], race.waiting) == (1, 2, ("roll", 0))
    assert at_the_end().set("turn @0 no").view["ruins"] == []
    assert at_the_end(comets="box").do("1 done").set("turn @1").do("0 comet wood").waiting == ("roll", 1)
    assert len(Race().pass_turn().set("turn @0 yes").view["ruins"]) == 1


def test_one_step_sets_tokens_and_crates_to_what_the_table_shows():
    race = Race().set("table crates @1 2 position @1 53 shop wood 1 position @2 15")
    assert (race.each("cell"), race.status.scores, race.waiting) == (
        ["start", "53", "15"],
        (0, 2, 0),
        ("roll", 0),
    )
    assert race.refuses("0 set table crates @0 1 shop wood 1") == "too_many_crates"
    assert race.refuses("0 set table crates @0 1 turn @1") == "bad_form"


def test_no_crate_is_moved_from_where_there_is_none():
    assert Race().refuses("0 set transfer @0 wood") == "no_crate_there"
    assert Race().refuses("0 set transfer box wood") == "too_many_crates"
