import csv
import io
import json
import threading

import cv2
import pytest
from PIL import Image

from companion import replay_record
from companion.simulator.card_art import poker_card
from tests.pictures import table_with


def photo(frame):
    return {"photo": (io.BytesIO(cv2.imencode(".jpg", frame)[1].tobytes()), "play.jpg")}


def test_the_table_before_and_after_a_game_starts(guest):
    assert (guest.table["game"], guest.table["players"]) == (None, [])
    response = guest.start(target=300)
    table = response.json
    assert response.status_code == 201
    assert set(table) >= {"seq", "game", "phase", "turn", "over", "winners", "players", "questions", "view"}
    assert (table["turn"], table["players"][1]) == (None, {"name": "Bình", "score": 0})


@pytest.mark.parametrize(
    "body",
    [
        {"game": "chimera", "players": ["A", "B", " "]},
        {"game": "chimera", "players": ["A", "B", "a"]},
        {"game": "chimera", "players": ["A", "B"]},
        {"game": "chimera", "players": ["A", "B", 3]},
        {"game": "chess", "players": ["A", "B", "C"]},
        {"game": "chimera", "players": ["A", "B", "C"], "options": {"target": 0}},
        {"game": "chimera", "players": ["A", "B", "C"], "options": {"jokers": True}},
        [],
    ],
)
def test_a_bad_new_game_is_400(guest, body):
    response = guest.post("/api/games", json=body)
    assert (response.status_code, bool(response.json["message"])) == (400, True)


def test_moves_answer_with_their_own_statuses(guest):
    seq = guest.start().json["seq"]
    bid = {"seat": 0, "move": "bid 40", "seq": seq}
    assert [guest.post("/api/moves", json=bid).status_code for _ in range(2)] == [200, 409]
    assert guest.post("/api/moves", json={"seat": 0, "move": "play 3"}).status_code == 400
    assert [guest.move(*move).status_code for move in ((0, "fly"), (7, "pass"), (0, ""))] == [400] * 3
    guest.move(0, "play 9 9")
    refused = guest.move(1, "play 5 5")
    assert (refused.status_code, refused.json["error"]) == (422, "too_low")
    assert refused.json["message"] == "A pair of 5s doesn't beat a pair of 9s"


def test_undo_reopens_a_finished_game(guest):
    guest.start()
    assert guest.move(0, "score 0 400 0").json["winners"] == [1]
    assert guest.post("/api/undo", json={"seq": guest.table["seq"]}).json["over"] is False


def test_offers(guest):
    def offered(seat, after=""):
        return guest.get("/api/offers", query_string={"seat": seat, "after": after}).json

    guest.start()
    assert offered(2) == {"next": ["pass", "bid"], "complete": False}
    guest.move(0, "bid 40")
    guest.move(0, "play 12 12")
    assert offered(0) == {"next": [], "complete": False}
    assert offered(1, "play H") == {"next": ["H"], "complete": False}
    assert offered(1, "play H H") == {"next": ["H"], "complete": True}


def test_the_record_replays(guest):
    guest.start(rebid=True)
    for move in ("bid 40", "stand play 3 4", "give 1 @1", "score 10 20 30"):
        guest.move(0, move)
    response = guest.get("/api/record")
    assert response.mimetype == "text/plain"
    assert replay_record(response.text)["scores"] == {"An": 10, "Bình": 20, "Chi": 30}


def test_the_spreadsheet_has_finished_games_only(guest):
    guest.start(players=("Nguyễn", "年獸", "=1+1"))
    guest.move(0, "score 400 -20 0")
    guest.start()
    data = guest.get("/api/history.csv").data
    rows = list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))
    assert data.startswith(b"\xef\xbb\xbf")
    assert [(row["player"], row["score"], row["won"]) for row in rows] == [
        ("Nguyễn", "400", "1"),
        ("年獸", "-20", "0"),
        ("'=1+1", "0", "0"),
    ]


def test_events_give_the_table_on_connecting_and_after_a_change(guest):
    guest.start()
    with guest.get("/api/events") as response:
        events = (json.loads(chunk.removeprefix(b"data: ")) for chunk in response.iter_encoded())
        assert next(events) == guest.table
        guest.move(1, "bid 20")
        assert next(events)["turn"] == 2


def test_the_panel_is_mirrored(guest):
    guest.start()
    before = guest.get("/panel.png").data
    assert Image.open(io.BytesIO(before)).size == (128, 64)
    guest.post("/api/panel/2")
    assert guest.post("/api/panel/4").json["view"]["chimera"] == 1
    assert guest.get("/panel.png").data != before
    assert guest.post("/api/panel/1?hold=1").json["turn"] is None
    assert guest.post("/api/panel/5").status_code == 404


def test_a_photo_is_read_in_the_games_card_order(guest):
    guest.start(poker_order="dou_dizhu")
    seen = guest.post("/api/photos", data=photo(table_with([poker_card(3, 0), poker_card(2, 1)]))).json
    assert [(card["face"], card["card"]) for card in seen["cards"]] == [("3", "1"), ("2", "H")]


def test_history_and_players(guest):
    guest.start()
    for move in ("tally @1 30 @0", "tally @1 30 @1", "score 0 400 0"):
        guest.move(0, move)
    assert guest.post("/page/games/1/again").json["players"][1] == {"name": "Bình", "score": 0}
    assert [game["id"] for game in guest.get("/page/games").json["games"]] == [2, 1]
    assert guest.get("/page/games/1").json["totals"][-2:] == [[20, 30, 20], [20, 430, 20]]
    best = guest.get("/page/players").json["players"][0]
    assert best == {"name": "Bình", "games": 1, "wins": 1, "bids": {"30": [1, 2]}}


def test_the_cheat_sheet_marks_what_beats_the_table(guest):
    guest.start()
    guest.move(0, "bid 40")
    guest.move(0, "play 9 9")
    kinds = guest.get("/page/chimera/combinations").json["kinds"]
    assert [(kind["name"], kind["from"]) for kind in kinds if kind["beats"]] == [
        ("Pair", "a pair of 10s"),
        ("Trap", "a trap of 1s"),
        ("Chimera's flight", ""),
    ]


def test_the_reply_to_a_move_holds_the_question_that_it_raises(guest, chimera, station, monkeypatch):
    monkeypatch.setattr("companion.watch.watch._LONGEST_THOUGHT", 60)
    stopped, thinking = threading.Event(), threading.Event()
    monkeypatch.setattr(stopped, "is_set", lambda: thinking.set() or stopped.wait(0))
    thinker = threading.Thread(target=station.watch.think_until, args=(stopped,))
    thinker.start()
    try:
        thinking.wait()
        guest.move(0, "bid 40")
        guest.move(0, "play 7 ?")
        assert guest.move(0, "out").json["questions"]
    finally:
        stopped.set()
        thinker.join()
