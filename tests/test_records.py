import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion import replay_record
from companion.errors import Refusal
from companion.storage.textfiles import decode_text
from companion.table.lineup import line_up
from companion.table.records import Move, write_record

RECORD = """game: chimera
players: An, Bình, Chi
target: 100

An: bid 20
Bình: pass
Chi: pass
An: play 1 1 2 2 3 3 4 4 5 5 6 6 7 7 8 8 9 9 10 10
"""
RESULT = {"ok": True, "over": True, "scores": {"An": 110, "Bình": 0, "Chi": 0}, "error": None}


@pytest.mark.parametrize(
    "data",
    [
        RECORD.encode(),
        RECORD.encode("utf-8-sig"),
        RECORD.encode("utf-16"),
        RECORD.encode("utf-16-be"),
        RECORD.replace("\n", "\r\n").encode(),
        RECORD.replace("\n", "\r").encode(),
        RECORD.replace("\n", "  # a note\n\n").encode(),
        RECORD.replace(": ", "：").encode(),
        RECORD.replace("game: chimera", "GAME : Chimera").replace("An: play", "AN: Play").encode(),
        RECORD.replace("1 1 2 2", "Ａ，a，２，２").encode(),
        f"Friday: the rematch\n{RECORD}".encode(),
        unicodedata.normalize("NFD", RECORD).encode(),
        RECORD.rstrip().encode(),
    ],
)
def test_a_record_as_people_save_it(data):
    assert replay_record(decode_text(data)) == RESULT


@pytest.mark.parametrize(
    ("old", "new", "line", "code"),
    [
        ("game: chimera\n", "", 1, "missing_header"),
        ("chimera", "chess", 1, "unknown_game"),
        (", Chi", "", 2, "player_count"),
        (", Chi", ", an", 2, "same_name"),
        ("target: 100", "target: lots", 3, "bad_option"),
        ("target: 100", "targt: 100", 3, "unknown_player"),
        ("target: 100\n", "target: 100\ntarget: 50", 4, "repeated_header"),
        ("Chi: pass", "Chi pass", 7, "bad_line"),
        ("Chi: pass", "Cho: pass", 7, "not_a_player"),
        ("Chi: pass", "Chi: pass [die 3]", 7, "draw_unused"),
        ("10 10", "10 11", 8, "not_a_combination"),
    ],
)
def test_a_fault_names_its_line(old, new, line, code):
    error = replay_record(RECORD.replace(old, new))["error"]
    assert (error["line"], error["code"]) == (line, code)
    assert error["message"] != code


def test_a_legacy_code_page_is_refused_rather_than_guessed():
    with pytest.raises(Refusal) as caught:
        decode_text(RECORD.encode("cp1252"))
    assert (caught.value.code, caught.value.facts) == ("bad_encoding", {"line": 2})


def test_an_unfinished_game_is_ok():
    assert replay_record(RECORD.replace("100", "400")) == RESULT | {"over": False}


@given(st.lists(st.text(min_size=1, max_size=8), min_size=3, max_size=3))
def test_any_name_that_is_accepted_comes_back_from_a_record(names):
    try:
        lineup = line_up("chimera", names, {}, {})
    except Refusal as refusal:
        assert refusal.code.endswith("_name")
        return
    record = write_record(
        lineup, [(name, Move(seat, ("score", "1", "2", "3"))) for seat, name in enumerate(lineup.names)]
    )
    assert replay_record(decode_text(record.encode()))["scores"] == dict(
        zip(lineup.names, (3, 6, 9), strict=True)
    )


@given(st.integers(0, len(RECORD)), st.integers(0, 12), st.text(max_size=6))
def test_a_damaged_record_is_replayed_or_explained(start, length, text):
    result = replay_record(RECORD[:start] + text + RECORD[start + length :])
    assert result["ok"] or (result["error"]["line"] and result["error"]["message"])
