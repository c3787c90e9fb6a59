"""The whole path, from rendered frames to moves. `companion demo` plays whole games."""

import random
from contextlib import closing

import pytest

from benchmarks.comet_race_camera import race
from companion.games.comet_race.boards.art import drawn_jpeg
from companion.games.comet_race.rules.shops import SHOPS
from companion.games.comet_race.simulator import careless, party
from companion.games.comet_race.simulator.props import Props
from companion.games.comet_race.watch import resync
from companion.settings import Settings
from companion.simulator.rig import Rig, Script
from companion.simulator.stage import Stage
from companion.watch.open_questions import open_questions
from tests.support import NAMES, Guest, make
from web import create_app


@pytest.fixture
def rig(tmp_path):
    with closing(Rig(tmp_path / "data", Settings(camera="none"), Stage(4))) as rig:
        yield rig


@pytest.fixture
def props(rig):
    rig.table.start("comet-race", NAMES, {})
    board = rig.table.game.state.world.board
    return Props(rig.stage, board, drawn_jpeg(board), random.Random(4))


def until_a_miscount(players):
    for _step in range(20):
        before = players.result.miscounts
        players.step()
        if players.result.miscounts > before:
            return
    pytest.fail("nobody miscounted")


def test_rolls_and_moves_are_seen_and_a_miscount_that_is_not_caught_is_wrong(rig, monkeypatch):
    monkeypatch.setattr(party, "_MISCOUNT", 1)
    monkeypatch.setattr(party, "_LET_STAND", 0)
    players = party.Party(rig, Script(4))
    players.set_up()
    (layout,) = rig.station.preferences.values["crates"].values()
    assert len(layout["unclear"]) <= 2
    until_a_miscount(players)
    result = players.result
    assert (result.caught, result.wrong) == (1, 0)
    assert result.plays - result.cards >= 2
    assert result.seen >= result.plays - result.cards - 1

    monkeypatch.setattr(resync, "questions", lambda *_arguments: [])
    until_a_miscount(players)
    assert (result.miscounts, result.caught, result.wrong) == (2, 1, 1)


def test_careless_players_leave_nothing_wrong_in_silence_and_would_without_the_check(monkeypatch):
    result = race(4)
    assert (result.over, result.wrong) == (True, 0)
    monkeypatch.setattr(resync, "questions", lambda *_arguments: [])
    monkeypatch.setattr(careless, "_MOST_TURNS", 25)
    assert race(4).wrong > 0


def test_a_card_is_known_after_its_first_play_and_one_off_the_spot_is_no_play(rig, props):
    table = rig.table
    table.start("comet-race", NAMES, {"board": "no-map"})
    make(table, "0 first @0")
    rig.wait(1)

    def lay(act, *arguments, **how):
        rig.reach(90, (1700, 540), lambda: act(*arguments, **how))
        rig.wait(1)

    lay(props.lay_skill, "flash", 2)
    assert not table.game.doubts.questions
    lay(props.lay_card, "birthday_gift", alone=True)
    assert open_questions(table.game)[0].text.startswith("A card that is new to the camera")
    make(table, "0 use birthday_gift", "0 go plain")
    lay(props.discard)
    rig.station.watch.watcher.learner.wait()
    make(table, "0 done", "1 go plain", "1 done", "2 go plain")
    lay(props.lay_card, "birthday_gift", alone=True)
    last = table.game.moves[-1]
    assert (last.source, last.move.seat, last.move.words) == ("camera", 2, ("use", "birthday_gift"))


def test_teaching_beforehand_adds_to_the_games_own_deck(rig, props):
    guest = Guest(create_app(rig.station, rig.panel).test_client())
    props.lay_board()
    for skipped, card in enumerate(("optimist_tea", "whatever")):
        guest.post("/page/teach/begin", json={"name": ""})
        for _step in range(skipped):
            guest.post("/page/teach/skip")
        props.lay_card(card, alone=True)
        assert guest.post("/page/teach/look").status_code == 200
        setup = guest.post("/page/teach/save").json
    assert (setup["decks"], setup["deck"]) == (["comet-race"], "poker")
    props.lay_card("optimist_tea", alone=True)
    assert [card["card"] for card in guest.get("/page/camera/look").json["cards"]] == ["optimist_tea"]


def test_the_set_up_page_shows_the_board_with_what_is_on_it(rig, props):
    guest = Guest(create_app(rig.station, rig.panel).test_client())
    assert guest.get("/page/camera/look").json["advice"] == ["The camera does not see the board"]
    props.lay_board()
    props.stock(SHOPS)
    props.put_token(0, "21")
    props.throw(5)
    assert guest.post("/page/camera/spot", json={"area": [0.5, 0.3, 0.9, 0.7]}).status_code == 200
    look = guest.get("/page/camera/look").json
    assert [piece["cell"] for piece in look["pieces"] if piece["cell"]] == ["21"]
    assert [die["pips"] for die in look["marked_dice"]] == [5]
    assert (len(look["outline"]), len(look["cells"]), look["cards"]) == (4, 55, [])
    assert "The card spot overlaps the board: move one of them" in look["advice"]
    assert guest.post("/page/camera/spot", json={"area": [0.5, 0.3, 0.5, 2]}).status_code == 400


def test_check_my_table_reads_the_tokens_and_the_die_and_says_when_there_is_no_board(rig, props):
    guest = Guest(create_app(rig.station, rig.panel).test_client())

    def first_step():
        guest.post("/page/camera/check/begin")
        return guest.post("/page/camera/check/look", json={"step": 1}).json["check"]

    assert "The camera does not see the board" in first_step()["advice"]
    props.lay_board()
    props.stock(SHOPS)
    props.put_token(0, "21")
    props.put_token(1, "8")
    props.throw(5)
    assert first_step()["results"][0].startswith("✓ Read: die 5, tokens: 2")
