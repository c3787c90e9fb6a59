import random
from types import SimpleNamespace

import pytest

from companion.games.comet_race.panel import comet
from companion.games.comet_race.rules.board import KINDS
from companion.games.comet_race.rules.cards import CARDS
from companion.games.comet_race.rules.shops import SHOPS
from companion.games.comet_race.wording.places import SHORT_PLACES
from companion.i18n import LANGUAGES, _, speaking
from companion.panel import font
from companion.panel.drawing import KEY_ROOM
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
    """Works the keys until each label in turn is chosen: on a key, in a row, or under an arrow."""
    for label in labels:
        assert _reach(panel, label), f"{label!r} is not on {panel.screen()}"


def _reach(panel, label):
    for _page in range(20):
        screen = panel.screen()
        if screen.selected is not None:
            return choose(panel, label)
        rows = [n for n, line in enumerate(screen.lines) if label in (line, line[3:])]
        if label in keys(panel) or rows:
            panel.press(keys(panel).index(label) if label in keys(panel) else rows[0])
            return True
        if "▼" not in keys(panel):
            break
        panel.press(3)
    for key in [n for n, sign in enumerate(keys(panel)) if sign == "▲"]:
        panel.press(key)
        if _reach(panel, label):
            return True
        panel.back()
    return False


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
        panel.press(luck.choice([n for n, label in enumerate(keys(panel)) if label not in (None, "Menu")]))
        assert "✗" not in shown(panel)
        panel.picture()
    if keys(panel)[3] == "OK":
        panel.press(3)
    assert names[table.game.status.winners[0]] in panel.screen().title


def test_a_game_is_started_from_the_panel(table, panel):
    table.start("comet-race", ("A", "B"), {})
    assert "Tokens on START" in shown(panel)
    tap(panel, "1–4", "2", "6")
    assert (panel.screen().title, panel.screen().corner) == ("▶ B", "Draw a card")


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
    assert shown(panel) == "▶ Bình Draw a card An takes a crate from Boardgames"
    tap(panel, "5", "39")
    assert panel.screen().corner == "Comet next"
    tap(panel, "Done")
    assert "A comet destroys" in shown(panel)


def test_without_a_map_any_stop_takes_three_presses(race, panel):
    race(board="no-map")
    assert {words[1] for words in paths(panel, 3)} == set(KINDS) - {"school"}


def test_without_a_map_a_kick_is_reported_from_the_menu(race, panel):
    table = race("0 go fish", board="no-map")
    tap(panel, "Menu", "Steal a crate", "Chi", "An")
    assert table.game.status.scores == (0, 0, 1)


def test_kick_supermarket_and_bus(race, panel):
    table = race("0 set position @1 35", "0 roll 1", "0 go 35")
    tap(panel, "Kick", "36", "Works", "Wood")
    assert [player["cell"] for player in table.game.view["players"]] == ["35", "36", "start"]
    assert table.game.status.scores == (1, 1, 0)
    make(table, "0 set position @1 51", "1 roll 1", "1 go 52")
    tap(panel, "→Bus", "8")
    assert last_move(table) == (1, "ride 8")


def test_any_player_answers_from_the_menu(race, panel):
    table = race("0 roll 2", "0 go 36")
    tap(panel, "Menu", "Use a card", "Chi", "Equipment")
    assert panel.screen().lines[0] == "A: Hitchhike"
    tap(panel, "Hitchhike")
    assert table.game.status.scores == (1, 0, 1)
    assert "Chi takes a crate from Glass" in shown(panel)


def test_a_card_with_targets_and_the_news_before_the_walk(race, panel):
    table = race("0 roll 2")
    panel.press(MENU, hold=True)
    tap(panel, "Use a card", "Bình", "Skill", "Eager", "Chi", "11")
    assert last_move(table) == (1, "use eager @2 11")
    assert "Chi goes to Bus (11)" in shown(panel)
    tap(panel, "Move", "33")
    assert last_move(table) == (0, "go 33")


def test_the_table_insists_on_a_card_or_a_cell(race, panel):
    table = race("0 set cards @1 0")
    tap(panel, "Menu", "Use a card", "Bình", "Card not listed", "Equipment", "Halt", "Chi")
    assert last_move(table) == (1, "stand use halt @2")
    make(table, "0 roll 1")
    panel.press(MENU, hold=True)
    tap(panel, "Move somewhere else", "1", "Allow")
    assert last_move(table) == (0, "stand go 1")


def test_every_card_can_be_looked_up(race, panel):
    race()
    tap(panel, "Menu", "Look up a card", "Equipment", "Snatch")
    assert "One of a rival's crates becomes yours At any time" in shown(panel)
    panel.back()
    panel.back()
    listed = set()
    for deck in (0, 1):
        panel.press(deck)
        for _page in range(11):
            listed |= {line[3:] for line in panel.screen().lines}
            panel.press(3)
        panel.back()
    assert len(listed) == len(CARDS)


def test_lasting_effects_and_a_skipped_turn_are_told(race, panel):
    race("0 use toilet_calls @1", "0 set position @2 school", "0 roll 2", "0 go 33")
    assert panel.screen().title == "▶ Chi"
    assert "Bình's turn is skipped" in shown(panel) and "Chi: In School" in shown(panel)
    tap(panel, "Menu", "Players", "▣0 Chi")
    assert "In School Cards in hand: 3" in shown(panel)


def test_a_stopped_player_is_told_to_draw_and_then_passed(race, panel):
    table = race("0 set stopped @1 1", "0 roll 2", "0 go 33", "0 done")
    assert (panel.screen().title, panel.screen().corner) == ("▶ Bình", "Draw a card")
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
        clock.now += comet.DURATION / 4.9
    assert len(frames) == 5 and sounds == ["alarm"]
    assert panel.screen().art is None and "A comet destroys" in shown(panel)
    tap(panel, "Menu", "Shops")
    assert panel.screen().corner == "1/7" and len(table.game.view["ruins"]) == 1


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
    assert "First lower the count" in shown(panel)


def test_a_mapped_board_names_cells_by_kind_and_direction(race, panel, table):
    board = table.shelves["board"].load("comet-town") | {"name": "Ours"}
    race("0 set position @0 5", "0 roll 1", board=board)
    assert panel.screen().lines == ["← Draw a card (4)", "→ Meat (6) ▣1"]
    tap(panel, "Menu", "Correct", "Position", "Chi", "Farm", "Fish", "↖ Fish (20) ▣1")
    assert last_move(table) == (0, "set position @2 20")


def test_a_draft_from_the_camera_is_finished_on_the_keys(race, panel):
    table = race()
    panel.game_pages.fix(1, ("use", "halt"))
    tap(panel, "An")
    assert last_move(table) == (1, "use halt @0")


@pytest.mark.parametrize("language", LANGUAGES)
def test_short_names_fit_a_key(language):
    with speaking(language):
        signs = [
            _(text) for text in (*SHORT_PLACES.values(), "Farm", "Works", "Other", "Roll", "Kick", "Move")
        ]
    assert [sign for sign in signs if font.width(sign) > KEY_ROOM] == []
    assert len(set(signs)) == len(signs)
