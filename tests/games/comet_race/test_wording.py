import re
from functools import partial
from pathlib import Path

import pytest

from companion import i18n
from companion.errors import Refusal
from companion.games import comet_race
from companion.games.comet_race.rules import RULES
from companion.games.comet_race.rules.board import KINDS
from companion.games.comet_race.rules.cards import CARDS
from companion.games.comet_race.rules.corrections import CORRECTIONS
from companion.games.comet_race.rules.referee import VERBS
from companion.games.comet_race.wording import WORDING
from companion.games.comet_race.wording.cards import catalogue
from companion.games.comet_race.wording.sentences import waiting
from companion.games.comet_race.wording.steps import next_step
from companion.table.news import news
from companion.wording import Voice, explain, narrate
from tests.games.comet_race.harness import Race
from tests.support import NAMES, make

VOICE = Voice(("An", "Bình", "Chi"))
PACKAGE = Path(comet_race.__file__).parent


def said(race):
    return narrate(RULES.id, race.events, VOICE)


def test_every_refusal_in_the_source_has_a_sentence():
    sources = [*(PACKAGE / "rules").glob("*.py"), *(PACKAGE / "boards").glob("*.py")]
    text = "".join(path.read_text(encoding="utf-8") for path in sources)
    codes = set(re.findall(r'(?:Refusal\(|Malformed\(|unless\(|code = )"(\w+)"', text))
    numbers = dict.fromkeys(("seat", "most", "count", "number", "line", "players", "size"), 1)
    names = (
        "word",
        "name",
        "known",
        "cell",
        "cells",
        "other",
        "cause",
        "map",
        "picture",
        "format",
        "allowed",
        "value",
    )
    facts = {"card": "halt", "kind": "start", "shops": ["fish"], "awaited": "go", "example": "x"}
    facts |= numbers | dict.fromkeys(names, "x")
    assert len(codes) > 40
    assert [code for code in codes if explain(Refusal(code, **facts), RULES.id, VOICE) == code] == []


@pytest.mark.parametrize("language", i18n.LANGUAGES)
def test_every_word_and_option_has_a_label(language):
    with i18n.speaking(language):
        assert [
            word for word in (*VERBS, *CARDS, *KINDS, *CORRECTIONS) if WORDING.word(word, VOICE) == word
        ] == []
        assert len({card.name for card in catalogue()}) == len(CARDS)
        for option in RULES.options:
            assert WORDING.option(option) != option.name
            assert all(WORDING.choice(option, value) != value for value in option.choices)


def test_physical_steps_are_spelled_out():
    race = Race(2, draws=("wood",)).pass_turn().land("53")
    assert said(race) == ["Bình goes to Wood (53)", "Bình takes a crate from Wood"]
    assert said(race.do("1 done")) == [
        "A comet destroys Wood. Take its 2 crates off the board",
        "Bình puts a crate back in the box",
        "An is on turn",
        "An draws a card",
    ]


def test_answer_says_what_to_take_back():
    assert said(Race().land("5").do("2 use command")) == [
        "Chi uses Command",
        "An puts a crate back on Fish",
        "Chi takes a crate from Fish",
    ]


def test_vietnamese_uses_the_names_in_the_box():
    with i18n.speaking("vi"):
        assert said(Race().do("0 use online_shopping fish")) == [
            "An dùng Mua Hàng Online",
            "An lấy một thùng hàng ở Cá",
        ]


def test_refusal_says_where_the_token_may_go():
    refusal = Race().do("0 roll 2").refusal("0 go 35")
    assert explain(refusal, RULES.id, VOICE) == "The token cannot go to 35. It can go to: 21, 33, 36, 48"


def step(race, seat, words):
    return next_step(partial(RULES.offers, race.state, seat), tuple(words.split()), race.view, VOICE)


def labels(race, seat, words):
    return [choice.label for choice in step(race, seat, words).choices]


def test_a_step_tells_a_cell_from_a_roll():
    assert labels(Race(), 0, "roll") == labels(Race(), 0, "use perfect_die") == list("123456")
    assert labels(Race().set("position @0 4").do("0 roll 1"), 0, "go")[:2] == ["Vegetables (3)", "Fish (5)"]
    assert labels(Race(), 0, "use halt") == ["An", "Bình", "Chi"]


def test_a_step_fills_in_the_only_player_but_never_the_last_word():
    kick = step(Race().set("position @1 5").land("5"), 0, "kick")
    assert (kick.words, kick.said, kick.kind) == (("kick", "@1"), ["Kick", "Bình"], "cell")
    assert labels(Race().set("shop fish 0; crates @1 1"), 0, "use snatch") == ["Bình"]


@pytest.mark.parametrize("board", ["comet-town", "no-map"])
def test_every_correction_can_be_built_and_is_well_formed(board):
    for first in step(Race(board=board), 0, "set").choices:
        race, words = Race(board=board), f"set {first.word}"
        while choices := step(race, 0, words).choices:
            words += " " + choices[0].word
        assert step(race, 0, words).complete
        assert race.do(f"0 {words}").codes[0] == "corrected"


@pytest.mark.parametrize(
    "words", ["set x", "set crates @9", "set crates @0 1 1", "use x", "go 1 2", "stand stand"]
)
def test_words_that_do_not_fit_have_no_next_step(words):
    assert step(Race(), 0, words).choices == [] and not step(Race(), 0, words).complete


def test_waiting():
    assert waiting(Race().view, VOICE) == "An to roll"
    assert waiting(Race().do("1 use let_me_help @0; 1 roll 2").view, VOICE) == "Bình moves An"
    assert waiting(Race().leave_only("fish").land("5").view, VOICE) == ""


def test_undoing_says_what_to_put_back(table):
    table.start("comet-race", NAMES[:2], {"comets": "box"})
    make(table, "0 first @1", "0 set turn @0", "0 set position @0 42", "0 roll 1", "0 go 53", "0 done")
    assert news(table.now) == ["Round 1 is over"]
    make(table, "0 comet wood")
    assert news(table.undo()) == [
        "Undone. An gets a crate back from the box",
        "Wood stands again. Put its 2 crates back",
    ]
    assert news(table.undo()) == ["Undone: Round 1 is over"]
    assert news(table.undo()) == ["Undone. An puts a crate back on Wood", "Put An back on Lose a crate (42)"]


def test_a_comet_that_an_answer_takes_back_is_put_back():
    race = Race(draws=("wood",)).land("15").do("0 roll 1; 0 use optimist_tea")
    assert "Wood stands again. Put its 3 crates back" in said(race)


def test_the_first_edition_calls_the_boardgames_shop_24h():
    voice, race = Voice(VOICE.names, {"first_edition": True}), Race().land("33")
    assert narrate(RULES.id, race.events, voice) == ["An goes to 24h (33)", "An takes a crate from 24h"]
    assert WORDING.word("boardgames", voice) == "24h"


def test_cards_have_their_printed_names_and_skills_their_signs():
    cards = {card.id: card for card in catalogue()}
    assert (cards["plane_ticket"].printed, cards["plane_ticket"].sign) == ("Vé Máy Bay", "")
    signs = [cards[skill].sign for skill in ("headbutt", "diplomacy", "super_a_plus", "tea_time")]
    assert signs == ["Aries", "Libra", "Capricorn", "Aquarius"]
    with i18n.speaking("vi"):
        assert all((card.name, card.sign) == (card.printed, card.printed_sign) for card in catalogue())


def test_which_roll_is_meant_has_to_be_answered():
    asked = step(Race().land("53"), 1, "use abracadabra_3")
    assert ([choice.label for choice in asked.choices], asked.complete) == (
        ["The coming roll", "The roll just made"],
        False,
    )


def test_a_turn_given_to_someone_earlier_asks_whether_the_round_has_ended():
    assert step(Race().pass_turn(), 0, "set turn @0").question == "Has the round ended?"
    assert step(Race().pass_turn(), 0, "set turn @2").complete
