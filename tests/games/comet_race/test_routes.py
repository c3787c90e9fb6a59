import random
from types import SimpleNamespace
from xml.etree import ElementTree

from companion.games.comet_race.rules.board import KINDS
from companion.games.comet_race.rules.cards import CARDS
from companion.table.records import replay
from tests.support import NAMES, make


def offered_move(guest, luck):
    """Knows nothing of the game: any seat that has a move, and any word that is offered."""
    for seat in luck.sample(range(len(NAMES)), len(NAMES)):
        words = []
        while True:
            offers = guest.get("/api/offers", query_string={"seat": seat, "after": " ".join(words)}).json
            if not offers["next"] or (offers["complete"] and luck.random() < 0.5):
                break
            words.append(luck.choice(offers["next"]))
        if words:
            return seat, " ".join(words)
    raise AssertionError("nobody has a move")


def test_offers_and_moves_are_enough_to_play_to_the_end(guest, table, monkeypatch):
    monkeypatch.setattr("companion.table.table.secrets", SimpleNamespace(token_bytes=bytes))
    now, luck = guest.start("comet-race").json, random.Random(4)
    while not now["over"]:
        seat, move = offered_move(guest, luck)
        answer = guest.post("/api/moves", json={"seat": seat, "move": move, "seq": now["seq"]})
        assert answer.status_code == 200, answer.json
        now = answer.json
        held = sum(player["score"] for player in now["players"])
        assert held + sum(now["view"]["shops"].values()) + now["view"]["crates_lost"] == 32
    assert list(replay(guest.get("/api/record").text, table.shelves).status.winners) == now["winners"]


def test_undo_brings_the_same_comet_back(guest, table):
    guest.start("comet-race", NAMES[:2])
    make(table, "0 first @0", "0 set turn @1", "1 roll 2", "1 go 33")
    fallen = guest.move(1, "done").json["view"]["ruins"]
    assert guest.post("/api/undo", json={"seq": guest.table["seq"]}).json["view"]["ruins"] == []
    assert guest.move(1, "done").json["view"]["ruins"] == fallen != []


def test_the_table_brings_the_prompt_and_its_choices_in_the_phones_language(guest, app, table):
    guest.start("comet-race")
    make(table, "0 first @0", "0 roll 2")
    now = app.test_client().get("/api/table?lang=vi").json["buttons"]
    assert now["prompt"] == "An di chuyển"
    assert now["step"]["choices"][0] == {"word": "21", "label": "Thịt (21)", "place": "meat", "last": True}
    assert now["verbs"] == [["go", "use"], ["use"], ["use"]]


def test_step_refuses_a_seat_and_ignores_nonsense(guest):
    assert guest.get("/page/comet-race/step").status_code == 409
    guest.start("comet-race")
    assert guest.get("/page/comet-race/step?seat=9").status_code == 400
    assert guest.get("/page/comet-race/step?seat=0&after=set+<b>").json["choices"] == []
    assert guest.get("/page/comet-race/step?seat=0&after=SET+shop+wood").json["current"] == 3


def test_every_card_and_cell_has_its_words_and_picture(guest):
    assert {card["id"] for card in guest.get("/page/comet-race/cards").json["cards"]} == set(CARDS)
    sprite = ElementTree.fromstring(guest.get("/page/comet-race/icons.svg").text)
    assert {group.get("id") for group in sprite} == {*KINDS, "crate"}
    assert "魚店" in guest.get("/page/comet-race/words.js?lang=zh-TW").text
