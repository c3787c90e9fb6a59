import pytest

from companion.games.comet_race.rules import RULES
from tests.games.comet_race.harness import Race


def rich():
    return Race().set("shop glue 0; crates @1 2; crates @0 1")


def test_answers_to_answers_resolve_last_first():
    race = rich().do("0 use snatch @1")
    for seat, crates in ((1, [1, 2, 0]), (0, [2, 1, 0]), (2, [1, 2, 0])):
        assert race.do(f"{seat} use whatever").each("crates") == crates
    assert race.refuses("0 use whatever") == "all_copies_played"


def test_only_the_difference_is_announced():
    race = rich().do("0 use snatch @1; 1 use whatever")
    assert race.codes == ["used", "undone", "cancelled"]
    assert race.events[1].facts == {"event": "stole_crate", "facts": {"seat": 0, "other": 1}}


def test_a_move_that_is_no_answer_closes_the_chain():
    assert rich().do("0 use snatch @1; 0 roll 1").refuses("1 use whatever") == "nothing_to_answer"
    assert Race().land("53").do("0 done").refuses("2 use abracadabra_3") == "nothing_to_answer"


def test_last_card_can_defend_itself():
    race = Race().set("cards @1 1").do("0 use master_thief @1; 1 use whatever")
    assert race.each("cards") == [3, 0, 3]


def test_card_just_drawn_cannot_answer_its_own_draw():
    assert Race().set("cards @0 0").land("28").refuses("0 use optimist_tea") == "empty_hand"


def test_die_changes_build_on_each_other():
    race = Race().do("0 roll 1; 1 use abracadabra_3; 2 use contrarian")
    assert race.view["die"] == 4
    assert race.do("0 use whatever").view["die"] == 6


def test_changed_die_can_pass_or_fail_school():
    race = Race().set("position @0 school").do("0 roll 6; 1 use abracadabra_1")
    assert race.waiting == ("school_roll", 0)
    assert race.do("0 use abracadabra_5").each("cell")[0] == "34"


def test_comets_taken_back_fall_next():
    race = Race(2, draws=("wood", "fish", "ore")).land("15").do("0 roll 3; 1 use abracadabra_1")
    assert (race.view["ruins"], race.view["coming"]) == (["wood"], ["fish", "ore"])
    race.do("0 use optimist_tea")
    assert (race.view["ruins"], race.view["coming"]) == ([], ["wood", "fish", "ore"])
    race.do("0 done").pass_turn()
    assert race.view["ruins"] == ["wood"] and len(race.chance.kinds) == 3


def test_larger_die_adds_comets_to_those_shown():
    race = Race(draws=("wood", "fish")).land("15").do("0 roll 1; 1 use abracadabra_2")
    assert race.view["ruins"] == ["wood", "fish"] and race.codes.count("comet") == 1


def test_halt_takes_back_a_move_and_can_be_cancelled():
    race = Race().land("53").do("1 use halt @0")
    assert (race.each("cell")[0], race.each("crates")[0], race.waiting) == ("42", 0, ("done", 0))
    assert race.do("0 use whatever").each("crates")[0] == 1


def test_both_suffer_tit_for_tat():
    assert rich().do("0 use snatch @1; 1 use tit_for_tat").each("crates") == [1, 2, 0]
    assert Race().do("0 use halt @1; 1 use tit_for_tat").each("conditions") == [["stopped"], ["stopped"], []]
    race = Race().set("position @1 50").do("0 use libra_perfume @1 34; 1 use tit_for_tat")
    assert race.each("cell") == ["50", "34", "start"]
    assert race.refuses("1 use tit_for_tat") == "nothing_to_answer"


def test_immunity_to_one_side_of_a_swap_stops_it():
    race = Race().set("position @1 50").do("0 use class_monitor @0 @1; 1 use positive_energy")
    assert race.each("cell") == ["start", "50", "start"]


def test_shares_and_commands_stack():
    race = Race().land("53").do("1 use hitchhike; 2 use command @1")
    assert race.each("crates") == [1, 0, 1]
    assert race.do("0 use blackout @2").each("crates") == [1, 1, 0]


def test_latest_steering_wins():
    race = Race().do("0 roll 2; 1 use road_closed 48; 2 use hard_mode 33")
    assert race.each("cell")[0] == "33" and race.each("conditions")[0] == []


def test_last_crate_can_be_answered():
    race = Race().leave_only("fish").land("5")
    assert race.status.winners == (0,)
    assert race.refuses("1 use snatch @0") == "game_over"
    assert race.do("1 use command").status.winners == (1,)
    assert not race.do("2 use blackout @0").status.over


def test_answer_can_call_off_a_final_race_and_its_shop_is_kept():
    race = Race(draws=("glue",)).leave_only("fish").set("crates @1 1").land("5")
    assert race.status.phase == "final"
    assert race.do("2 use halt @0").status.phase == "race"
    assert race.do("0 use whatever").view["prize"] == "glue"
    assert race.chance.kinds == ["prize"]


def next_words(race, seat, words):
    return RULES.offers(race.state, seat, tuple(words.split())).next


def test_after_graduating_a_card_can_set_the_coming_roll_or_the_last():
    def graduated():
        return Race().set("position @0 school").do("0 roll 5")

    assert next_words(graduated(), 0, "use abracadabra_3") == ("next", "last")
    race = graduated().do("0 use abracadabra_3 next")
    assert (race.each("cell")[0], race.view["waiting"]["steps"]) == ("34", 3)
    assert graduated().do("0 use perfect_die 3 last").each("cell")[0] == "school"
    assert next_words(Race().do("0 roll 5"), 0, "use abracadabra_3") == ()


@pytest.mark.parametrize("words", ["use abracadabra_3 next", "use abracadabra_3"])
def test_the_next_player_sets_their_own_roll_before_done(words):
    race = Race().land("53")
    assert next_words(race, 1, "use abracadabra_3") == ("next", "last")
    race.do(f"1 {words}")
    assert (race.each("crates")[0], race.waiting, race.view["waiting"]["steps"]) == (1, ("go", 1), 3)


def test_the_starter_sets_their_own_roll_before_the_rounds_last_done():
    race = Race(2).pass_turn().land("50").do("0 use abracadabra_3 next")
    assert (len(race.view["ruins"]), race.waiting, race.view["waiting"]["steps"]) == (1, ("go", 0), 3)


@pytest.mark.parametrize(
    ("card", "steps"), [("2 use abracadabra_3", 3), ("1 use abracadabra_3 last", 3), ("1 use contrarian", 6)]
)
def test_a_die_changed_just_after_the_move_takes_the_move_back(card, steps):
    race = Race().land("53").do(card)
    assert (race.each("cell")[0], race.each("crates")[0], race.view["shops"]["wood"]) == ("42", 0, 3)
    assert (race.waiting, race.view["waiting"]["steps"]) == (("go", 0), steps)


def test_the_cards_that_answered_a_move_come_back_with_it():
    race = Race().land("53").do("1 use hitchhike; 2 use contrarian")
    assert (race.each("crates"), race.each("cards")) == ([0, 0, 0], [4, 3, 3])
    assert (
        race.do(f"0 go {race.view['waiting']['reach'][0]}; 1 use abracadabra_2 last").view["waiting"]["steps"]
        == 2
    )
