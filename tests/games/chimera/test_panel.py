import random

import pytest

from companion.games.chimera.rules.cards import card_words
from companion.games.chimera.rules.combinations import readings
from companion.panel import font
from companion.panel.drawing import KEY_ROOM
from tests.games.chimera.test_combinations import near_play
from tests.support import choose, make, shown


def labels(panel):
    return [key and key.label for key in panel.screen().keys]


def menu(panel):
    panel.press(3, hold=True)


def test_a_whole_game_on_the_panel_alone(panel, table):
    table.start("chimera", ("An", "B", "C"), {"target": 300})
    while not table.game.status.over:
        assert "Face-up card" in shown(panel)
        choose(panel, "An")
        assert labels(panel) == ["Pass", "20", "30", "40"]
        assert choose(panel, "30", "Pass", "Pass") == 3
        assert "Hunters swap 1 card" in shown(panel)
        assert "An takes the den" in shown(panel)
        choose(panel, "Play", *"1 2 3 4 5 6 7 8 9 10 11 12".split())
        choose(panel, "Pass", "Pass", "Play", *"2 2 2 3 3 3 4 5".split())
        if "OK" in labels(panel):
            choose(panel, "OK")
    assert table.game.status.scores == (310, 0, 0)
    assert "An won" in shown(panel)


def test_the_trick_screen_says_whose_turn_what_to_beat_and_cards_left(panel, chimera):
    make(chimera, "0 bid 40", "0 play 9 9")
    assert shown(panel) == "▶ Bình to beat An: 9 9"
    assert panel.screen().cells == [("An", "★18"), ("Bình", "17"), ("Chi", "17")]


def test_holding_the_first_key_undoes_and_says_what(panel, chimera):
    make(chimera, "0 bid 40", "0 play 9 9", "1 pass")
    panel.press(0, hold=True)
    assert "Undone: Bình passes" in shown(panel)


def test_a_leader_who_passes_is_told_why_not(panel, chimera):
    make(chimera, "0 bid 40")
    choose(panel, "Pass")
    assert shown(panel) == "✗ An leads, and a leader cannot pass"


def test_changing_one_card_takes_four_presses_or_five_in_the_longest_plays(panel, chimera):
    chance, tried = random.Random(4), 0
    make(chimera, "0 bid 40")
    while tried < 40:
        cards = near_play(chance)
        old, new = chance.choice(cards), chance.randint(1, 15)
        changed = sorted([*cards[: cards.index(old)], new, *cards[cards.index(old) + 1 :]])
        if len(cards) == 20 or old == new or changed.count(new) > (4 if new < 14 else 1):
            continue
        if readings(cards) and readings(tuple(changed)):
            make(chimera, f"0 play {' '.join(card_words(cards))}")
            label = "›".join(card_words([old, new][len(cards) == 1 :]))
            assert choose(panel, "Card", label) <= (4 if len(cards) < 12 else 5)
            assert chimera.game.view["plays"][0]["cards"] == card_words(changed)
            chimera.undo()
            chimera.undo()
            tried += 1


def test_a_play_is_given_to_another_player_in_two_presses(panel, chimera):
    make(chimera, "0 bid 40", "0 play 3", "1 play 9")
    assert choose(panel, "Who", "Chi") == 2
    assert chimera.game.view["left"] == [19, 17, 16]


def test_refused_cards_can_be_allowed(panel, chimera):
    make(chimera, "0 bid 40")
    menu(panel)
    choose(panel, "Enter any cards", "3", "4", "OK")
    assert "3 4 is not a combination" in shown(panel)
    choose(panel, "Allow")
    assert chimera.game.view["left"][0] == 18


def test_the_menus_corrections(panel, chimera):
    make(chimera, "0 bid 40", "0 play 3", "1 play 9")
    menu(panel)
    choose(panel, "Correct a play", "An: 3", "Change a card", "4")
    menu(panel)
    choose(panel, "Misdeal", "Yes")
    menu(panel)
    choose(panel, "Score this hand by hand", "+25", "OK", "-5", "OK", "OK")
    menu(panel)
    choose(panel, "Score sheet", "1: +25  -5  +0", "+5", "OK", "OK", "OK")
    assert chimera.game.record().splitlines()[-4:] == [
        "An: edit 1 4",
        "An: misdeal",
        "An: score 25 -5 0",
        "An: rescore 1 30 -5 0",
    ]


@pytest.mark.parametrize("language", ["en", "vi", "zh_Hant"])
def test_any_presses_leave_a_screen_whose_keys_fit(panel, station, language):
    station.preferences.change(language=language)
    station.table.start("chimera", ("Nguyễn Thị Minh Khai", "年獸大王年獸", "Nguyễn Văn An"), {})
    chance = random.Random(6)
    for _ in range(1200):
        panel.press(chance.randrange(4), hold=chance.random() < 0.04)
        station.teacher.cancel()
        if station.preferences.language != language:
            station.preferences.change(language=language)
        assert panel.picture()[0].size == (128, 64)
        assert all(font.width(label) <= KEY_ROOM for label in labels(panel) if label), labels(panel)
