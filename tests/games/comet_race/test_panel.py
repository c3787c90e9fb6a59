import random
import re
from types import SimpleNamespace

import pytest

from companion.games.comet_race.panel import comet_animation
from companion.games.comet_race.rules.board import KINDS
from companion.games.comet_race.rules.shops import SHOPS
from companion.games.comet_race.wording.cards import card_help, catalogue
from companion.games.comet_race.wording.places import place_name, short_place_name
from companion.games.setup import setup_for
from companion.i18n import LANGUAGES, _, speaking
from companion.panel import font
from companion.panel.drawing import KEY_ROOM
from companion.wording import Voice
from tests.support import NAMES, choose, make, shown

MENU = 3


@pytest.fixture
def race(table, panel):
    def start(*moves, names=NAMES, **options):
        table.start("comet-race", names, options)
        make(table, "0 first @0", *moves)
        return table

    return start


def keys(panel):
    return [key.label if key else None for key in panel.screen().keys]


def tap(panel, *labels):
    """Works the keys until each label in turn is chosen: on a key, in a row, or under an arrow.

    Returns how many presses that took.
    """
    presses = [_reach(panel, label) for label in labels]
    assert all(presses), f"{labels[presses.index(0)]!r} is not on {panel.screen()}"
    return sum(presses)


def _reach(panel, label):
    screen = panel.screen()
    if screen.selected is not None:
        return choose(panel, label)
    rows = [n for n, line in enumerate(screen.lines) if label in (line, line[2:])]
    if label in keys(panel) or rows:
        panel.press(keys(panel).index(label) if label in keys(panel) else rows[0])
        return 1
    for key in [n for n, sign in enumerate(keys(panel)) if sign == "▲"]:
        panel.press(key)
        if presses := _reach(panel, label):
            return 1 + presses
        panel.back()
    return 0


def card_paths(panel):
    """The keys that lead from the list of cards to each card's page, by that page's title."""
    found = {}

    def explore(pressed):
        if keys(panel)[0] != "1":
            found[panel.screen().title] = pressed
            return
        for key, label in enumerate(keys(panel)):
            if label and label.isdigit():
                panel.press(key)
                explore([*pressed, key])
                panel.back()

    explore([])
    return found


def open_card(panel, name):
    presses = tap(panel, "Menu", "Cards and skills")
    path = card_paths(panel)[name]
    for key in path:
        panel.press(key)
    return presses + len(path)


def enter_count(panel, count):
    """Presses the range that holds the count, until it is on a key by itself."""
    for presses in range(1, 9):
        for key, label in enumerate(keys(panel)):
            low, _dash, high = label.replace("+", "–32").partition("–")
            if int(low) <= count <= int(high or low):
                panel.press(key)
                if not high:
                    return presses
                break
    raise AssertionError(panel.screen())


def paths(panel, depth):
    """Every move that up to `depth` presses make from here, with its fewest presses. The menu is left out."""
    table, found = panel.station.table, {}

    def explore(pressed):
        start = len(table.game.moves)
        for key in pressed:
            panel.press(key)
        made = [entry.move.words for entry in table.game.moves[start:]]
        labels = keys(panel)
        panel.close_all()
        if made:
            found.setdefault(made[0], len(pressed))
            table.undo()
        elif len(pressed) < depth:
            for key, label in enumerate(labels):
                if label not in (None, "Menu", "Back"):
                    explore([*pressed, key])

    explore([])
    return found


def last_move(table):
    move = table.game.moves[-1].move
    return move.seat, " ".join(move.words)


@pytest.mark.parametrize(
    ("names", "options"),
    [
        (NAMES, {}),
        (NAMES[:2], {"board": "no-map"}),
        ((*NAMES, "Dũng", "Em"), {"mode": "keeper", "comets": "box"}),
        ((*NAMES, "年獸"), {"team_size": 2, "comets": "box", "die": "virtual"}),
    ],
)
def test_a_whole_game_on_the_home_keys(table, panel, names, options, monkeypatch):
    monkeypatch.setattr("companion.table.table.secrets", SimpleNamespace(token_bytes=bytes))
    table.start("comet-race", names, options)
    luck = random.Random(1)
    for _press in range(3000):
        if table.game.status.over:
            break
        live = [n for n, key in enumerate(panel.screen().keys) if key and key.enabled and key.label != "Menu"]
        panel.press(luck.choice(live))
        assert "✗" not in shown(panel)
        panel.picture()
    if keys(panel)[3] == "OK":
        panel.press(3)
    assert names[table.game.status.winners[0]] in panel.screen().title


def test_the_first_screen_asks_who_starts(table, panel):
    table.start("comet-race", NAMES, {})
    assert shown(panel) == "Who starts?  Tokens on START. Each takes a skill and 3 cards"
    tap(panel, "Bình")
    assert shown(panel) == "Bình: draw 1, roll  Round 1 Press the number rolled"


@pytest.mark.parametrize(
    "counts", [(3, 7, 5, 0), (14, 12, 4, 2), (0, 1, 17, 5), (16, 15, 0, 1), (6, 6, 5, 2)]
)
def test_keeper_mode_takes_one_press_a_round_and_at_most_twelve_at_the_end(table, panel, counts):
    table.start("comet-race", (*NAMES, "Dũng"), {"mode": "keeper"})
    for number in range(1, 11):
        assert (panel.screen().title, len(table.game.view["ruins"])) == (f"Round {number}", number - 1)
        panel.press(0)
    presses = tap(panel, "End") + sum(enter_count(panel, count) for count in counts)
    if not table.game.status.over:
        assert "One crate, on" in shown(panel)
        presses += tap(panel, "An")
    assert (table.game.status.scores, table.game.status.winners) == (counts, (counts.index(max(counts)),))
    assert presses <= 12


def test_a_blast_names_its_shops_until_the_next_comet_and_the_rest_can_be_seen(table, panel):
    table.start("comet-race", NAMES, {"mode": "keeper", "comets": "box"})
    tap(panel, "Blast", "2", "Works", "Wood", "Farm", "Fish")
    make(table, "1 set crates @1 1")
    assert (panel.screen().corner, panel.screen().lines[0]) == ("18 shops", "Destroyed: Fish")
    tap(panel, "Menu", "Shops")
    assert "Standing: Spices, Vegetables, Meat" in shown(panel)


def test_a_refereed_game_drops_to_keeper_mode_from_the_menu(race, panel):
    race("0 roll 2")
    tap(panel, "Menu", "More in this race", "Switch to keeper mode", "Yes")
    assert keys(panel) == ["Comet", "Blast", "End", "Menu"]


def test_the_boxs_own_board_is_first_answered_with_keeper_mode_until_it_is_mapped(station):
    shelf = station.table.shelves["board"]
    assert setup_for("comet-race").openings(station)[0].options == {"board": "no-map", "mode": "keeper"}
    shelf.save("Ours", shelf.load("comet-town"))
    assert setup_for("comet-race").openings(station)[0].options == {"board": "Ours", "mode": "referee"}


@pytest.mark.parametrize("cell", ["start", "21", "19", "1"])
def test_any_roll_and_its_walk_take_four_presses_at_most(race, panel, cell):
    table = race(f"0 set position @0 {cell}")
    rolls = paths(panel, 2)
    assert sorted(rolls) == [("roll", face) for face in "123456"]
    for words, presses in rolls.items():
        make(table, f"0 {' '.join(words)}")
        walks = paths(panel, 4 - presses)
        assert {cell for _go, cell in walks} == set(table.game.view["waiting"]["reach"])
        table.undo()


def test_the_next_roll_ends_a_turn_and_only_a_round_takes_done(race, panel):
    race(names=NAMES[:2])
    tap(panel, "1–4", "2", "33")
    assert shown(panel) == "Bình: draw 1, roll  Crate: Boardgames → An"
    tap(panel, "5", "39")
    assert "Then a comet falls" in shown(panel)
    tap(panel, "Done")
    assert "A comet destroys" in shown(panel)


def test_without_a_map_any_stop_takes_three_presses(race, panel):
    race(board="no-map")
    assert {words[1] for words in paths(panel, 3)} == set(KINDS) - {"school"}


def test_without_a_map_the_virtual_die_has_its_key(race, panel):
    race(board="no-map", die="virtual")
    tap(panel, "Roll")
    assert "An rolls" in shown(panel) and keys(panel)[0] == "Farm"


def test_without_a_map_a_kick_takes_five_presses(race, panel):
    table = race("2 take fish", "0 go glue", board="no-map")
    assert tap(panel, "Menu", "Kick", "Chi", "Skip") == 5
    assert table.game.status.scores == (2, 0, 0)


def test_kick_supermarket_and_bus(race, panel):
    table = race("0 set position @1 35", "0 set shop ore 1", "0 set crates @1 1", "0 roll 1", "0 go 35")
    assert tap(panel, "36") == 1
    assert panel.screen().lines == ["Crate: Bình → An", "Crate: Glass → Bình"]
    tap(panel, "Works", "Wood")
    assert [player["cell"] for player in table.game.view["players"]] == ["35", "36", "start"]
    make(table, "0 set position @1 51", "1 roll 1", "1 go 52")
    tap(panel, "→Bus", "8")
    assert last_move(table) == (1, "ride 8")


@pytest.mark.parametrize(("language", "mode"), [("en", "referee"), ("vi", "keeper"), ("zh_Hant", "keeper")])
def test_any_card_is_five_presses_away_and_shows_its_printed_name(table, panel, station, language, mode):
    station.preferences.change(language=language)
    table.start("comet-race", NAMES, {"mode": mode})
    panel.press(MENU)
    panel.press(3)
    found = card_paths(panel)
    with speaking(language):
        names = {re.sub("[1-6]$", "1–6", card.name) for card in catalogue()}
        ticket = card_help("plane_ticket").name
    assert set(found) == names and max(map(len, found.values())) == 3
    for key in found[ticket]:
        row = panel.screen().lines[key]
        panel.press(key)
    assert "Vé Máy Bay" in row and "Vé Máy Bay" in shown(panel)


def test_skills_go_by_sign(race, panel):
    race()
    tap(panel, "Menu", "Cards and skills", "★ Aries–Virgo", "Aries, Taurus")
    assert panel.screen().lines[0] == "1 Húc văng/Headbutt"


def test_a_plane_ticket_takes_nine_presses(race, panel):
    table = race(board="no-map")
    assert open_card(panel, "Plane Ticket") + tap(panel, "Use", "Works", "Wood") == 9
    assert last_move(table) == (0, "use plane_ticket wood")


def test_any_player_answers_with_a_card(race, panel):
    table = race("0 roll 2", "0 go 36")
    open_card(panel, "Hitchhike")
    tap(panel, "Use", "Chi")
    assert table.game.status.scores == (1, 0, 1) and "Crate: Glass → Chi" in shown(panel)


def test_abracadabra_asks_which_roll_with_the_coming_one_first(race, panel):
    table = race("0 set position @0 school", "0 roll 5")
    open_card(panel, "Abracadabra 1–6")
    tap(panel, "Use", "An", "3")
    assert panel.screen().lines == ["1 The coming roll", "2 The roll just made"]
    panel.press(0)
    assert last_move(table) == (0, "use abracadabra_3 next")


def test_a_card_with_targets_and_the_news_before_the_walk(race, panel):
    table = race("0 roll 2")
    open_card(panel, "Eager")
    tap(panel, "Use", "Bình", "Chi", "11")
    assert last_move(table) == (1, "use eager @2 11")
    assert "Chi goes to Bus (11)" in shown(panel)
    tap(panel, "Move", "33")
    assert last_move(table) == (0, "go 33")


def test_the_table_is_told_why_not_and_insists_on_a_card_or_a_cell(race, panel):
    table = race("0 set cards @1 0")
    open_card(panel, "Halt")
    tap(panel, "Use", "Bình", "Chi")
    assert "you hold no cards" in shown(panel)
    tap(panel, "Allow")
    assert last_move(table) == (1, "stand use halt @2")
    make(table, "0 roll 1")
    tap(panel, "Menu", "More in this race", "Move somewhere else", "1", "Allow")
    assert last_move(table) == (0, "stand go 1")


def test_the_menu_keeps_its_items_in_their_places(race, panel):
    table, seen = race(board="no-map"), set()
    for move in ("0 go supermarket", "0 take wood", "1 go shop_blast", "1 finish"):
        make(table, move)
        seen.add(tuple(key.label for key in panel.game_pages.menu()))
    assert len(seen) == 1


def test_lasting_effects_and_a_skipped_turn_are_told(race, panel):
    race("0 use toilet_calls @1", "0 set position @2 school", "0 roll 2", "0 go 33")
    assert panel.screen().title == "Chi: roll a 5 or 6"
    assert "Bình's turn is skipped" in shown(panel) and "Chi: In School" in shown(panel)
    tap(panel, "Menu", "More in this race", "Tokens and hands", "Chi")
    assert "School Crates: 0 In School" in shown(panel)


def test_a_stopped_player_is_told_to_draw_and_then_passed(race, panel):
    table = race("0 set stopped @1 1", "0 roll 2", "0 go 33", "0 done")
    assert panel.screen().title == "Bình: draw 1"
    tap(panel, "Done")
    assert table.game.view["turn"] == 2


def test_a_comet_falls_with_a_sound_and_then_gives_way_to_words(race, panel, clock):
    sounds = []
    table = race("0 set turn @2", "2 roll 2", "2 go 33")
    panel.on_sound = sounds.append
    tap(panel, "Done")
    frames = set()
    for _frame in range(5):
        picture, moving = panel.picture()
        frames.add(picture.tobytes())
        assert moving
        clock.now += comet_animation.DURATION / 4.9
    assert len(frames) == 5 and sounds == ["alarm"]
    assert panel.screen().art is None and "A comet destroys" in shown(panel)
    assert len(table.game.view["ruins"]) == 1


def test_the_shops_of_a_blast_are_named_together(race, panel):
    table = race("0 roll 1", "0 stand go 15", "0 roll 3")
    assert panel.screen().lines[0] == "Destroyed: " + ", ".join(map(place_name, table.game.view["ruins"]))


def test_a_comet_that_ends_the_game_is_announced_before_the_result(race, panel):
    empty = [f"0 set shop {shop} 0" for shop in SHOPS if shop != "wood"]
    race(*empty, "0 set crates @1 1", "0 set turn @2", "2 roll 2", "2 go 33", "2 done", comets="box")
    tap(panel, "Works", "Wood")
    assert "Take its 3 crates off the board" in shown(panel)
    tap(panel, "OK")
    assert "Bình won" in shown(panel)


def test_a_position_and_a_count_are_set(race, panel):
    table = race()
    tap(panel, "Menu", "Correct", "Position", "Chi", "53")
    assert last_move(table) == (0, "set position @2 53")
    tap(panel, "Menu", "Correct", "Shop's crates", "Works", "Glue", "-1", "OK")
    assert last_move(table) == (0, "set shop glue 2")
    tap(panel, "Menu", "Correct", "Crates", "An", "+5", "OK")
    assert "Move a crate" in shown(panel)
    panel.close_all()
    tap(panel, "Menu", "Correct", "Move a crate", "Shop", "Works", "Wood", "Player", "Chi")
    assert last_move(table) == (0, "set transfer wood @2")


def test_a_mapped_board_names_cells_by_kind_and_direction(race, panel, table):
    board = table.shelves["board"].load("comet-town") | {"name": "Ours"}
    race("0 set position @0 5", "0 roll 1", board=board)
    assert panel.screen().lines == ["← Draw a card (4)", "→ Meat (6) ▣1"]
    tap(panel, "Menu", "Correct", "Position", "Chi", "Farm", "Fish", "↖ Fish (20) ▣1")
    assert last_move(table) == (0, "set position @2 20")


@pytest.mark.parametrize("language", LANGUAGES)
def test_short_names_fit_a_key(language):
    with speaking(language):
        places = [re.sub(" Cây$|(?<=..)[店行]$", "", short_place_name(kind, Voice())) for kind in KINDS]
        others = ("Farm", "Works", "Other", "Roll", "Move", "Blast", "End", "Use", "Skip")
        signs = [*places, *map(_, (*others, *setup_for("comet-race").seat_names))]
    assert [sign for sign in signs if font.width(sign) > KEY_ROOM] == []
    assert len(set(places)) == len(places)
