"""The shared screens: first start, the menu, players, and a café's evening."""

import random

import pytest

from companion.games.comet_race.rules.board import OUR_BOARD
from companion.games.suggestions import seat_colours
from companion.i18n import LANGUAGES
from companion.panel import font, widgets
from companion.panel.drawing import KEY_ROOM
from companion.panel.screen import Key
from tests.support import NAMES, PIN, choose, make, shown


def menu(panel, *labels):
    panel.press(3, hold=True)
    choose(panel, *labels)


def test_the_first_start_asks_for_the_language_once_and_in_each_script(panel, station):
    assert all(name in shown(panel) for name in LANGUAGES.values())
    choose(panel, "中文")
    assert station.preferences.language == "zh_Hant" and "English" not in shown(panel)


def test_from_a_new_folder_to_a_scored_hand_in_vietnamese_takes_18_presses_at_most(panel, table):
    presses = choose(panel, "Việt", "Mới", "Niên Thú", "Bài trong hộp", "Chơi")
    assert (presses, table.game.lineup.names) == (5, ("Trái", "Giữa", "Phải"))
    chimera, bid, went_out, twos_and_elevens = ["Giữa"], ["30"], ["Giữa"], ["1", "2", "2", "1", "1", "1"]
    presses += choose(panel, *chimera, *bid, *went_out, *twos_and_elevens)
    panel.press(3)  # no traps, flight or idle hunter
    assert presses + 1 <= 18
    assert table.game.status.scores == (20, 60 + 25, 15)


def test_a_preset_sets_its_switches_and_the_others_are_behind_more(panel, table):
    choose(panel, "EN", "New", "Chimera", "Poker cards, A low", "Rules", "○ Z-Man rules")
    assert panel.screen().lines == ["○ The box's rules", "● Z-Man rules", "Play to: 400", "More options"]
    choose(panel, "Play to: 400", "300", "Back", "Who", "A–Z", "A", "N", "OK", "Right", "Left", "Start")
    options = table.game.lineup.options
    assert (options["rebid"], options["wild_runs_only"], options["target"]) == (True, True, 300)
    assert table.game.lineup.names == ("An", "Right", "Left")


def test_racers_are_their_tokens_colours(panel, table):
    choose(panel, "EN", "New", "Comet Race", "Comet Town (our own)", "Green", "Red", "Pink", "OK", "Start")
    assert table.game.lineup.names == ("Green", "Red", "Pink")
    make(table, "0 set name @1 Đỏ", "0 join An")
    assert seat_colours(table.game.lineup) == [2, 0, 4, 1]


def test_a_new_game_remembers_the_target_and_asks_before_it_pauses_another(panel, chimera):
    make(chimera, "0 set target 800")
    running = chimera.game.id
    menu(panel, "Start or end a game", "New game", "Chimera", "The box's cards", "Start", "No")
    assert chimera.game.id == running
    choose(panel, "Start", "Yes")
    assert chimera.game.id != running
    assert (chimera.game.lineup.names, chimera.game.view["target"]) == (NAMES, 800)


def test_a_new_game_offers_the_board_just_mapped_and_else_the_last_one(panel, table):
    def first_board():
        menu(panel, "Start or end a game", "New game", "Comet Race")
        return panel.screen().lines[0]

    shelf = table.shelves["board"]
    shelf.save("Attic", shelf.load(OUR_BOARD))
    choose(panel, "EN", "New", "Comet Race", "Comet Town (our own)", "Green", "Red", "OK", "Start")
    assert first_board() == "Comet Town (our own)"
    shelf.save("Our box", shelf.load(OUR_BOARD))
    assert first_board() == "Our box"


def test_a_menu_item_keeps_its_place_whether_or_not_it_can_be_used(panel, chimera):
    def items():
        menu(panel)
        return panel.screen().lines

    opening = items()
    assert opening.index("Undo") in panel.screen().unavailable
    for move in ("0 bid 40", "0 play 3", "0 score 10 0 0", "0 score 400 0 0"):
        make(chimera, move)
        assert items() == opening


def test_the_menu_shows_the_totals_and_says_what_it_would_undo(panel, chimera, asker):
    make(chimera, "0 score 10 30 20", "0 bid 20")
    menu(panel, "Scores")
    assert panel.screen().lines == ["30 Bình", "20 Chi", "10 An"]
    menu(panel, "Undo")
    asker.revise("1 pass")
    choose(panel, "Yes")
    assert (shown(panel), len(chimera.game.moves)) == ("Undo this? Bình passes", 3)
    choose(panel, "Yes")
    assert len(chimera.game.moves) == 2


def test_holding_is_hinted_at_until_someone_has_done_it(bidding, panel, clock):
    def is_hinted():
        plain = panel.picture()[0].tobytes()
        clock.now += 8
        return panel.picture()[0].tobytes() != plain

    make(bidding, "0 bid 20")
    assert is_hinted()
    menu(panel, "Back")
    assert not is_hinted()


def test_players_are_replaced_and_reseated_and_a_won_game_goes_on(panel, chimera):
    make(chimera, "0 score 400 20 30")
    menu(panel, "Change players", "Play to: 400", "800")
    menu(panel, "Change players", "Swap seats", "An", "Chi")
    menu(panel, "Change players", "Rename or replace", "Bình", "Mid")
    game = chimera.game
    assert (game.lineup.names, game.status.scores, game.status.over) == (
        ("Chi", "Mid", "An"),
        (30, 20, 400),
        False,
    )


def test_a_racer_joins_and_one_who_left_cannot_win(panel, table):
    table.start("comet-race", NAMES, {})
    make(table, "0 first @0", "0 set shop glue 0", "0 set crates @0 2", "0 set crates @1 1")
    menu(panel, "Change players", "Someone joins", "Red")
    menu(panel, "Change players", "Someone leaves", "An", "Yes")
    menu(panel, "Start or end a game", "Finish now", "Yes")
    assert (table.game.lineup.names[-1], table.game.status.winners) == ("Red", (1,))


def test_a_paused_game_shows_its_date_and_score_but_not_to_the_next_guests(panel, chimera, station):
    make(chimera, "0 score 10 20 30")
    paused = chimera.game
    chimera.start("comet-race", NAMES, {})
    menu(panel, "Start or end a game", "Resume a game")
    assert paused.header.started[:4] in shown(panel) and f"Chi{font.THIN_SPACE}30" in shown(panel)
    choose(panel, "OK", "Yes")
    assert chimera.game.id == paused.id

    station.address = lambda: "192.168.1.20:8080"
    station.preferences.change(language="en")
    menu(panel, "Settings", "New guests", "Yes", *PIN, "OK")
    assert panel.screen().qr == station.join_url and chimera.now.game is None
    menu(panel, "Start or end a game", "Resume a game")
    assert shown(panel) == "No game is paused"
    menu(panel, "Start or end a game", "New game", "Chimera", "The box's cards", "Who")
    assert "An" not in [key.label for key in panel.screen().keys] + [
        n for c in panel.screen().columns for n in c
    ]


def test_a_party_makes_its_own_choices_with_no_pin(panel, chimera, station):
    menu(panel, "Settings", "Camera: on", "Sound: on", "EN / Việt / 中文", "Việt")
    assert (station.party.camera_on, station.party.sound_on, station.preferences.language) == (
        False,
        False,
        "vi",
    )


@pytest.mark.parametrize("language", LANGUAGES)
def test_any_presses_through_the_shared_screens_leave_keys_that_fit(panel, station, language):
    chance = random.Random(language)
    station.table.start("chimera", ("Nguyễn Thị Minh Khai", "年獸大王年獸", "🐱"), {})
    for _visit in range(30):
        station.preferences.change(language=language)
        panel.open_menu()
        for key in [1] * chance.randint(3, 7) + [3] + chance.choices(range(4), (1, 1, 2, 3), k=8):
            panel.press(key)
            if panel.worker:
                panel.worker.join()
            labels = [key.label for key in panel.screen().keys if key]
            assert all(font.width(label) <= KEY_ROOM for label in labels), labels
        assert panel.picture()[0].size == (128, 64)


def test_a_menus_count_gives_way_to_a_long_title(panel):
    items = [Key("One", panel.back), Key("Two", panel.back)]
    for title, corner in (("Deck", "1/2"), ("Just before which play?", "")):
        widgets.menu(panel, title, lambda: items)
        assert panel.screen().corner == corner
