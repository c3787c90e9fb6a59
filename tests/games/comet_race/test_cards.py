"""Each card and skill: what it does, and that it is refused at the wrong time."""

import pytest

from companion.games.comet_race.rules.cards import CARDS, DECK_SIZE, EQUIPMENT, SKILLS
from tests.games.comet_race.harness import Race

START = "start"
RICH = "0 set shop glue 0; 0 set crates @1 2; 0 set crates @0 1"
AT_WOOD = "0 set position @0 52; 0 roll 1; 0 go 53"
AT_STOP = "0 roll 2; 0 go 48"
SCHOOLED = "0 set position @0 school"

# card: (what leads up to it, who plays it, its targets, what is true afterwards)
EFFECTS = {
    "optimist_tea": (AT_STOP, 0, "", {"conditions": [[], [], []], "cell": ["48", START, START]}),
    "whatever": (f"{RICH}; 0 use snatch @1", 2, "", {"crates": [1, 2, 0], "cards": [3, 3, 2]}),
    "tit_for_tat": ("0 use tripwire @1", 1, "", {"cards": [2, 1, 3]}),
    "bus_ticket": ("", 0, "52", {"cell": ["52", START, START], "may_ride": [True, False, False]}),
    "expose": ("", 0, "snatch", {"exposed": "snatch"}),
    "tripwire": ("", 0, "@2", {"cards": [3, 3, 2], "discards": 2}),
    "master_thief": ("", 0, "@2", {"cards": [4, 3, 2], "discards": 1}),
    "class_monitor": (
        "0 set position @1 53",
        0,
        "@1 @2",
        {"cell": [START, START, "53"], "crates": [0, 0, 1]},
    ),
    "tag_along": ("0 set position @1 52", 0, "53", {"cell": ["53", "52", START], "crates": [1, 0, 0]}),
    "toilet_calls": ("", 0, "@1", {"conditions": [[], ["skipping"], []]}),
    "libra_perfume": ("", 0, "@1 41", {"cell": [START, "41", START], "cards": [3, 2, 3]}),
    "road_closed": ("0 roll 2", 1, "48", {"cell": ["48", START, START], "conditions": [["stopped"], [], []]}),
    "hitchhike": (AT_WOOD, 2, "", {"crates": [1, 0, 1]}),
    "class_time": ("", 1, "", {"in_school": [True, True, True]}),
    "study_buddy": ("0 set position @1 school", 1, "@2", {"in_school": [False, True, True]}),
    "halt": ("0 roll 3", 1, "@0", {"conditions": [["stopped"], [], []], "awaited": "done"}),
    "blackout": (AT_WOOD, 1, "@0", {"crates": [0, 0, 0], "conditions": [["blacked_out"], [], []]}),
    "snatch": (RICH, 2, "@1", {"crates": [1, 1, 1]}),
    **{f"abracadabra_{n}": (f"0 roll {7 - n}", 1, "", {"die": n, "steps": n}) for n in range(1, 7)},
    "birthday_gift": ("", 0, "", {"cards": [4, 3, 3], "pile": 37}),
    "childrens_day": ("", 0, "", {"cards": [4, 4, 4]}),
    "a_plus_test": (
        f"{SCHOOLED}; 0 roll 1; 0 roll 1",
        0,
        "@0",
        {"cell": ["34", START, START], "awaited": "roll"},
    ),
    "plane_ticket": ("", 0, "5", {"cell": ["5", START, START], "crates": [1, 0, 0], "awaited": "roll"}),
    "online_shopping": ("", 0, "wood", {"cell": [START] * 3, "crates": [1, 0, 0]}),
    "perfect_die": ("0 roll 1", 0, "5", {"steps": 5}),
    "roller_skates": ("0 roll 6", 0, "", {"steps": 8}),
    "headbutt": ("", 0, "@1 33", {"cell": [START, "33", START], "cards": [4, 2, 3], "crates": [0, 1, 0]}),
    "eager": ("", 1, "@2 8", {"cell": [START, START, "8"]}),
    "waste_not": ("0 use tripwire @2", 1, "", {"cards": [3, 5, 2], "discards": 0}),
    "give_and_take": ("", 0, "@1", {"cards": [5, 2, 3]}),
    "let_me_help": ("0 roll 6", 1, "@0", {"awaited": "roll", "awaited_seat": 1}),
    "copycat": ("0 use tripwire @2", 1, "", {"cards": [3, 4, 2], "discards": 1}),
    "food_forever": ("", 0, "rice", {"crates": [1, 0, 0]}),
    "perfect_roll": ("", 0, "4", {"steps": 4}),
    "positive_energy": ("0 use class_time", 1, "", {"in_school": [True, False, True]}),
    "command": (AT_WOOD, 1, "", {"crates": [0, 1, 0]}),
    "silence": ("", 0, "@1", {"conditions": [[], ["silenced"], []]}),
    "forget_it": ("0 use food_forever rice", 1, "@0", {"crates": [0] * 3, "skill_used": [True, True, False]}),
    "charming_perfume": ("0 set position @1 school", 1, "@2 school", {"in_school": [False, True, True]}),
    "diplomacy": ("", 1, "@0", {"cards": [3, 4, 3]}),
    "charity": (RICH, 0, "@1", {"crates": [1, 1, 0], "crates_lost": 1}),
    "fair_play": ("", 1, "", {"cards": [3, 3, 2]}),
    "flash": (AT_WOOD, 0, "", {"awaited": "roll"}),
    "old_habits": ("", 0, "45", {"cell": ["45", START, START], "crates": [1, 0, 0]}),
    "super_a_plus": (SCHOOLED, 0, "@0 11", {"cell": ["11", START, START], "awaited": "done"}),
    "hard_mode": (AT_WOOD, 1, "51", {"cell": ["51", START, START], "crates": [1, 0, 0]}),
    "tea_time": (AT_STOP, 2, "@0", {"conditions": [[], [], []]}),
    "contrarian": ("0 roll 2", 1, "", {"steps": 5}),
    "lullaby": ("", 2, "@0", {"conditions": [["stopped"], [], []], "awaited": "done"}),
    "reflected_glory": (AT_WOOD, 1, "", {"crates": [1, 2, 0]}),
}
ONLY_ANSWERS = [
    card for card in CARDS if CARDS[card].ways[0].answers and card not in ("halt", "blackout", "forget_it")
]
OWN_TURN = """bus_ticket expose tripwire master_thief class_monitor tag_along toilet_calls libra_perfume
    birthday_gift childrens_day a_plus_test plane_ticket online_shopping perfect_die roller_skates headbutt
    give_and_take food_forever perfect_roll silence charity flash old_habits super_a_plus""".split()


def fact(race, key):
    view = race.view
    if key in view["players"][0]:
        return race.each(key)
    waiting = view["waiting"]
    return (view | waiting | {"awaited": waiting["for"], "awaited_seat": waiting["seat"]})[key]


def test_the_box_has_these_cards():
    assert (len(EQUIPMENT), DECK_SIZE, len(SKILLS)) == (31, 48, 24)
    assert len({card.rstrip("_123456") for card in EQUIPMENT}) == 26
    assert set(EFFECTS) == set(CARDS)
    assert {card for card in CARDS if CARDS[card].own_turn} == set(OWN_TURN)


@pytest.mark.parametrize("card", EFFECTS)
def test_effect(card):
    lead_up, seat, targets, expected = EFFECTS[card]
    race = Race().do(lead_up) if lead_up else Race()
    race.do(f"{seat} use {card} {targets}")
    assert {key: fact(race, key) for key in expected} == expected
    assert race.each("skill_used")[seat] == (card in SKILLS)


@pytest.mark.parametrize("card", EFFECTS)
def test_no_card_is_used_during_set_up(card):
    _, seat, targets, _ = EFFECTS[card]
    race = Race(begin=False).do("0 roll 3")
    assert race.refuses(f"{seat} use {card} {targets}") in ("not_now", "nothing_to_answer")


@pytest.mark.parametrize("card", OWN_TURN)
def test_own_turn_card_is_refused_on_another_turn(card):
    lead_up, seat, targets, _ = EFFECTS[card]
    race = (Race().do(lead_up) if lead_up else Race()).set("turn @2").do("2 roll 1")
    refusal = race.refusal(f"{seat} use {card} {targets}")
    assert (refusal.code, refusal.can_stand) == ("own_turn_only", True)


@pytest.mark.parametrize("card", ONLY_ANSWERS)
def test_answer_is_refused_once_another_move_is_made(card):
    lead_up, seat, targets, _ = EFFECTS[card]
    race = Race().do(lead_up or "0 roll 1")
    race.set("turn @2")
    assert race.refuses(f"{seat} use {card} {targets}") == "nothing_to_answer"


@pytest.mark.parametrize("card", EFFECTS)
def test_card_needs_a_hand_and_skill_needs_to_be_face_up(card):
    lead_up, seat, targets, _ = EFFECTS[card]
    race = Race().set(f"skill_used @{seat} yes" if card in SKILLS else f"silenced @{seat} 1")
    if lead_up:
        race.do(lead_up)
    assert race.refuses(f"{seat} use {card} {targets}") == ("skill_used" if card in SKILLS else "silenced")


@pytest.mark.parametrize(
    ("lead_up", "move", "code"),
    [
        ("0 set cards @1 0", "1 use class_time", "empty_hand"),
        ("0 set cards @1 0", "0 use tripwire @1", "wrong_player"),
        ("0 set cards @0 0", "0 use give_and_take @1", "empty_hand"),
        ("0 roll 1", "1 use snatch @0", "no_target"),
        ("0 roll 1", "1 use waste_not", "no_target"),
        ("0 roll 1", "1 use study_buddy @0", "not_in_school"),
        ("0 roll 1", "0 use contrarian", "nothing_to_answer"),
        ("0 roll 1", "0 use road_closed 35", "nothing_to_answer"),
        ("0 roll 1", "1 use road_closed 33", "wrong_cell"),
        ("0 roll 1", "0 use food_forever boardgames", "wrong_shop"),
        ("0 roll 1", "0 use food_forever wood", "wrong_shop"),
        ("0 roll 1", "0 use a_plus_test @1", "no_target"),
        ("0 roll 2; 0 go 33", "1 use hitchhike", "nothing_to_answer"),
        ("0 use tripwire @1", "2 use tit_for_tat", "nothing_to_answer"),
        ("0 use tripwire @1", "0 use whatever", "nothing_to_answer"),
        ("0 use headbutt @1 33", "1 use whatever", "nothing_to_answer"),
        (AT_STOP, "1 use optimist_tea", "nothing_to_answer"),
        (AT_STOP, "0 use plane_ticket 5", "cannot_move"),
        ("0 set shop fish 0", "0 use old_habits 5", "wrong_cell"),
        ("0 set blacked_out @0 1", "0 use online_shopping fish", "blacked_out"),
        ("0 set skill @0 flash", "0 use silence @1", "not_your_skill"),
        ("0 set skill @1 flash", "0 use flash", "not_your_skill"),
        ("0 use class_time", "1 use class_time", "all_copies_played"),
    ],
)
def test_refusals(lead_up, move, code):
    assert Race().do(lead_up).refuses(move) == code


def test_table_can_let_a_card_stand():
    race = Race().do("0 set cards @1 0; 1 stand use class_time")
    assert race.each("in_school") == [True] * 3 and race.each("cards")[1] == 0


def test_spent_card_can_come_back():
    assert Race().do("0 use class_time; 1 use copycat; 1 use class_time").each("cards") == [3, 3, 3]
    race = Race().do("0 use class_time; 1 use waste_not; 1 use class_time")
    assert race.refuses("1 use class_time") == "all_copies_played"


def test_reshuffle_brings_every_card_back():
    race = Race().do("0 use class_time").set("cards @1 42; cards @1 3")
    assert race.view["pile"] == 0
    assert "reshuffled" in race.pass_turn().codes
    assert "class_time" in race.offers(1, "use")


def test_exposed_card_goes_to_whoever_draws_next():
    race = Race().do("0 use expose snatch").pass_turn()
    assert "drew_exposed" in race.codes and race.view["exposed"] is None


def test_skates_before_the_roll_and_after_the_move():
    assert Race().do("0 use roller_skates; 0 roll 1").view["waiting"]["steps"] == 3
    assert Race().land("53").do("0 use roller_skates").view["waiting"]["steps"] == 2


def test_helper_chooses_the_way_and_the_roll_is_spent():
    race = Race().do("0 roll 6; 1 use let_me_help @0; 1 roll 2; 1 go 33")
    assert race.each("cell")[0] == "33" and race.waiting == ("done", 0)


def test_forget_it_turns_down_an_unused_skill():
    assert Race().do("1 use forget_it @0").refuses("0 use flash") == "skill_used"


def test_first_edition_frees_two_pupils():
    move = "0 use super_a_plus @1 1 @2 8"
    assert Race(first_edition=True).do(f"0 use class_time; {move}").each("cell") == ["school", "1", "8"]
    assert Race().do("0 use class_time").refuses(move) == "no_target"


def test_only_the_option_lets_other_equipment_leave_school():
    assert Race().do(SCHOOLED).refuses("0 use bus_ticket 1") == "cannot_move"
    race = Race(school_exit="equipment").do(SCHOOLED)
    assert race.refuses("0 use old_habits 5") == "cannot_move"
    assert race.do("0 use bus_ticket 1").each("cell")[0] == "1"


def test_a_plane_ticket_goes_to_a_ruin_too():
    assert Race().set("ruin fish yes").do("0 use plane_ticket 5").each("cell")[0] == "5"


def test_class_monitor_is_not_for_school_or_after_moving_unless_the_table_insists():
    assert Race().set("position @0 school").refuses("0 use class_monitor @1 @2") == "not_from_school"
    race = Race().land("50")
    assert race.refusal("0 use class_monitor @0 @1").can_stand
    assert race.do("0 stand use class_monitor @0 @1").each("cell")[:2] == ["start", "50"]
    assert Race().land("50").do("1 use class_monitor @0 @1").each("cell")[:2] == ["start", "50"]
