import random
import statistics
from dataclasses import replace

import pytest

from benchmarks.score_only import keys_for
from companion.games.chimera.rules.cards import card_words
from companion.games.chimera.rules.combinations import readings
from companion.panel import font
from companion.panel.drawing import KEY_ROOM
from companion.table.questions import Doubts, Question
from companion.table.table import Revision
from tests.games.chimera.playing import dealt_plays, played, with_plays
from tests.games.chimera.test_combinations import near_play
from tests.panel.conftest import Finger
from tests.support import NAMES, choose, make, shown


def labels(panel):
    return [key.label if key and key.enabled else None for key in panel.screen().keys]


def from_menu(panel, *path):
    panel.press(3, hold=True)
    return choose(panel, *path)


def doubt(table, **doubts):
    table.revise(Revision(replace(table.game, doubts=Doubts(**doubts))), table.now.seq)


def test_with_no_camera_a_hand_is_scored_from_a_few_answers(panel, chimera):
    assert panel.screen().title == "Who is the Chimera?"
    choose(panel, "Bình", "30")
    assert shown(panel) == "Play on. Who went out?  Chimera: Bình, at 30 Hunters swap 1 card"
    choose(panel, "Bình", "1", "0", "3", "3+", "4", "Trap", "Idle", "Idle", "Idle", "OK")
    assert chimera.game.status.scores == (10, 60 + 25 + 25 + 30 + 20, 0)
    assert panel.screen().lines == [
        "Bình won the hand",
        "Points: +10 / +160 / +0",
        "Bình: 240 short of 400",
        "An +10 for 2s",
        "Bình +60 bid won",
        "Bình +25 traps",
        "Bình +25 idle hunters",
        "Bình +30 for 2s",
        "Bình +20 for 11s",
    ]


def test_a_hand_takes_ten_presses_at_the_median_and_scores_as_its_plays_do(panel, table):
    chance, presses = random.Random(3), []
    table.start("chimera", NAMES, {"target": 10_000})
    for number in range(21):
        true = with_plays(played(f"{number % 3} bid 40"), dealt_plays(chance, number % 3)).state.sheets[0]
        keys = list(keys_for(true.tally))
        for key in keys:
            panel.press(key)
        presses.append(len(keys))
        assert [row.points for row in table.game.state.sheets][number:] == [true.points]
    assert statistics.median(presses) <= 10


def test_pressed_bids_are_not_asked_again(panel, chimera):
    make(chimera, "0 bid 20", "1 bid 40")
    assert choose(panel, "Chi", "0", "0", "0", "0", "2", "1") == 7
    assert chimera.game.status.scores == (20, -40, 45)


def test_contradictions_cannot_be_pressed(panel, chimera):
    choose(panel, "An", "20", "An", "3+", "3", "0")
    assert labels(panel) == ["0", "1", None, None]
    choose(panel, "1", "0", "1")
    assert labels(panel) == ["Trap", "P C", None, "None"]


def test_dropping_to_score_only_keeps_the_trap_and_the_2s(panel, chimera):
    make(chimera, "0 bid 40", "0 play 3", "1 play 5", "2 pass", "0 play 2 2 2 2")
    choose(panel, "Out", "An")
    assert "2s won: An 4" in shown(panel)
    choose(panel, "OK", "1", "0", "0", "OK")
    assert chimera.game.status.scores == (80 + 25 + 40 + 5, 0, 0)


def test_every_play_can_be_entered_with_the_cards_in_any_order(panel, table):
    table.start("chimera", NAMES, {"target": 100})
    from_menu(panel, "○ Enter every play")
    choose(panel, "An")
    assert labels(panel) == ["Pass", "20", "30", "40"]
    choose(panel, "30", "Pass", "Pass")
    assert "Hunters swap 1 card" in shown(panel)
    choose(panel, "Play", *"12 1 2 3 4 5 6 7 8 9 10 11".split(), "OK")
    choose(panel, "Pass", "Pass", "Play", *"5 2 2 2 3 3 3 4".split(), "OK")
    assert (panel.screen().title, table.game.status.scores) == ("★ An won", (155, 0, 0))
    assert "An +50 idle hunters" in panel.screen().lines
    choose(panel, "OK")
    assert "Again" in labels(panel)


def test_a_low_card_is_refused_and_never_grows_into_a_trap(panel, chimera):
    make(chimera, "0 bid 40", "0 play 9")
    choose(panel, "Play")
    columns = panel.screen().columns
    choose(panel, "5")
    assert panel.screen().columns[:3] == columns[:3]
    choose(panel, "OK")
    assert shown(panel) == "✗ A single 5 doesn't beat a single 9"
    assert len(chimera.game.view["plays"]) == 1
    choose(panel, "Allow")
    assert panel.screen().lines == ["✗ Bình: 5", "Against the rules"]


@pytest.mark.parametrize("watched", [False, True])
def test_pass_pressed_twice_in_a_tenth_of_a_second_passes_one_player(panel, station, chimera, clock, watched):
    make(chimera, "0 bid 40", "0 play 9")
    station.watch.working = watched
    finger = Finger(panel, clock)
    finger.press("Pass")
    finger.press("Pass", 0.1)
    assert chimera.game.status.turn == 2


def test_the_trick_screen_says_who_is_awaited_for_what_and_the_totals(panel, chimera):
    make(chimera, "0 score 5 10 15", "0 bid 40", "0 play 9 9")
    assert shown(panel) == "▶ Bình beat/pass An: 9 9 Cards left: 18 / 17 / 17"
    assert panel.screen().cells == [("An", "5"), ("Bình", "10"), ("Chi", "15")]
    make(chimera, "1 pass", "2 pass")
    assert labels(panel) == [None, "Fix", "Out", "Play"]
    panel.press(0, hold=True)
    assert "Undone: Chi passes" in shown(panel)


@pytest.mark.parametrize(
    ("options", "cards", "label"),
    [
        ({}, "1 11 11 11", "Count 2s and 11s"),
        ({"poker_faces": True}, "A J J J", "Count 2s and Js"),
        ({"poker_order": "dou_dizhu"}, "3 K K K", "Count 4s and Ks"),
    ],
)
def test_cards_have_the_faces_of_those_on_the_table(panel, table, options, cards, label):
    table.start("chimera", NAMES, options)
    make(table, "0 bid 40", "0 play 1 11 11 11")
    assert panel.screen().lines[0] == f"An: {cards}"
    assert label in [key.label for key in panel.game_pages.menu()]


def test_provisional_plays_and_wins_are_marked(panel, table):
    table.start("chimera", NAMES, {"target": 40})
    make(table, "0 bid 40", "0 play 7 ?")
    doubt(table, provisional=(1,))
    assert panel.screen().lines == ["~ An: 7 ?", "Provisional play"]
    make(table, "0 out")
    doubt(table, questions=(Question("any"),))
    screen = panel.game_pages.ending()
    assert (screen.title, screen.lines[0]) == ("Provisional: An", "~ An won the hand")


def test_the_2s_and_11s_of_the_last_hand_are_counted_with_the_keys(panel, chimera):
    make(chimera, "0 bid 40", "0 play 7 ?", "1 out")
    assert "Provisional" in shown(panel)
    make(chimera, "2 bid 40", "2 play 3")
    from_menu(panel, "Count 2s and 11s", "1", "0", "2", "0", "0", "3+", "3")
    assert (chimera.game.status.scores, chimera.game.status.turn) == ((-30, 40, 35), 0)


def test_the_table_chooses_whether_the_game_ended_earlier(panel, table):
    table.start("chimera", NAMES, {"target": 100})
    make(table, "0 tally @0 40 @0", "0 tally @0 40 @1")
    from_menu(panel, "Score sheet", "1: +80  +0  +0", "Fix", "Bonuses", "P C", "OK")
    assert "An would have won after hand 1" in shown(panel)
    choose(panel, "Yes")
    assert table.game.status.winners == (0,)


def test_a_forced_bid_is_raised(panel, chimera):
    from_menu(panel, "○ Enter every play")
    choose(panel, "An", "Pass", "Pass", "Pass", "Bình", "Pass", "Pass", "Pass", "Raise")
    assert labels(panel) == ["An", None, "Chi", "Back"]
    choose(panel, "An", "40")
    assert (chimera.game.view["chimera"], chimera.game.view["bid"]) == (0, 40)


def test_changing_one_card_takes_five_presses_or_six_in_the_longest_plays(panel, chimera):
    chance, tried = random.Random(4), 0
    make(chimera, "0 bid 40")
    while tried < 12:
        cards = near_play(chance)
        old, new = chance.choice(cards), chance.randint(1, 15)
        changed = sorted([*cards[: cards.index(old)], new, *cards[cards.index(old) + 1 :]])
        if len(cards) == 20 or old == new or changed.count(new) > (4 if new < 14 else 1):
            continue
        if readings(cards) and readings(tuple(changed)):
            make(chimera, f"0 play {' '.join(card_words(cards))}")
            label = "›".join(card_words([old, new][len(cards) == 1 :]))
            assert choose(panel, "Fix", "Card", label) <= (5 if len(cards) < 12 else 6)
            assert chimera.game.view["plays"][0]["cards"] == card_words(changed)
            chimera.undo()
            chimera.undo()
            tried += 1


def test_the_corrections(panel, chimera):
    make(chimera, "0 bid 40", "0 play 3", "1 play 9")
    choose(panel, "Fix", "Who", "Chi")
    from_menu(panel, "Put something right", "Add a missed play", "Chi: 9", "Bình", "5", "OK")
    from_menu(panel, "Put something right", "Correct a play", "An: 3", "Card", "?")
    choose(panel, "Fix", "Other", "Strike it out")
    from_menu(panel, "Put something right", "Chimera and bid", "An", "30")
    from_menu(panel, "Put something right", "Misdeal", "Yes")
    from_menu(panel, "Put something right", "Type the points", "+25", "OK", "-5", "OK", "OK")
    from_menu(panel, "Score sheet", "1: +25  -5  +0", "Fix", "Type the points", "+5", "OK", "OK", "OK")
    assert [line.split(": ")[1] for line in chimera.game.record().splitlines()[-8:]] == [
        "give 2 @2",
        "insert 2 @1 5",
        "edit 1 ?",
        "strike 3",
        "set bid @0 30",
        "misdeal",
        "score 25 -5 0",
        "rescore 1 30 -5 0",
    ]
    from_menu(panel, "Score sheet", "1: +30  -5  +0", "Fix", "Score it again", "Chi", "20", "An", *"000000")
    assert chimera.game.status.scores == (20, 20, -20)


def test_the_menu_keeps_its_items_and_lists_the_combinations(panel, chimera):
    before = [key.label for key in panel.game_pages.menu()]
    make(chimera, "0 tally @0 20 @0", "0 bid 40", "0 play 9 9")
    assert [key.label for key in panel.game_pages.menu()] == before
    from_menu(panel, "Combinations", "▼")
    assert panel.screen().lines == ["2. Pair", "Beats it: 10 10", "Two alike"]


@pytest.mark.parametrize("language", ["en", "vi", "zh_Hant"])
def test_any_presses_leave_a_screen_whose_keys_fit(panel, station, language):
    station.preferences.change(language=language)
    station.table.start(
        "chimera", ("Nguyễn Thị Minh Khai", "年獸大王年獸", "Nguyễn Văn An"), {"target": 9999}
    )
    chance = random.Random(6)
    for step in range(900):
        if step % 12 == 0 and panel.game_pages:
            panel.close_all()
            if (item := chance.choice(panel.game_pages.menu())).enabled and chance.random() < 0.5:
                item.act()
        own_keys = [n for n, key in enumerate(panel.screen().keys) if key and key.act != panel.open_menu]
        panel.press(chance.choice(own_keys))
        assert panel.picture()[0].size == (128, 64)
        assert all(font.width(label) <= KEY_ROOM for label in labels(panel) if label), labels(panel)
