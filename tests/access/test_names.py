"""A name stays text, or is refused, wherever it goes."""

import csv
import io
import logging
import random

import pytest

from benchmarks.service_parts import play
from companion import replay_record
from companion.device.problem_log import log_problems

KEPT = [
    "<b>",
    "</script>",
    '") --',
    "=1+1",
    "+1",
    "-2",
    "@0",
    "＝1+1",
    "'",
    '"An"',
    "%s",
    "a{0}",
    "{x}",
    "[die 1]",
    "\\",
]
REFUSED = [
    *("Game", "players", "PLAYERS", "ｇａｍｅ"),
    *("a,b", "a，b", "a:b", "a：b", "a;b", "#1", "// x"),
    *("a\nb", "a\rb", "a\tb", "a\0b", "a\x1b[2J", "a\x85b", "a\u2028b", "\u202eAn"),
    *("", " ", "\u200b", "x" * 25, "bình"),
]


@pytest.mark.parametrize("name", REFUSED, ids=ascii)
def test_a_name_that_could_not_stay_text_is_refused_with_the_reason(guest, name):
    answer = guest.start(players=[name, "Bình", "Chi"])
    assert answer.status_code == 400 and "name" in answer.json["error"] and " " in answer.json["message"]
    assert guest.table["game"] is None


@pytest.mark.parametrize("names", [KEPT[start : start + 3] for start in range(0, len(KEPT), 3)], ids=ascii)
def test_other_names_come_back_as_they_were_typed(guest, table, panel, names, caplog):
    caplog.set_level(logging.DEBUG, "companion")
    log_problems(table)
    assert [player["name"] for player in guest.start(players=names, target=1).json["players"]] == names
    guest.move(0, "bid 20")
    assert names[1] in guest.move(2, "pass").json["message"]
    play(table, random.Random(1))
    scores = {player["name"]: player["score"] for player in guest.table["players"]}

    record = guest.get("/api/record")
    assert record.mimetype == "text/plain" and record.headers["X-Content-Type-Options"] == "nosniff"
    assert replay_record(record.text) == {"ok": True, "over": True, "scores": scores, "error": None}

    rows = list(csv.DictReader(io.StringIO(guest.get("/api/history.csv").data.decode("utf-8-sig"))))
    assert [row["player"] for row in rows] == [f"'{name}" if name[0] in "=＝+-@" else name for name in names]

    assert guest.get("/page/games/1").json["names"] == names and panel.picture()[0].getbbox()
    assert not caplog.text
