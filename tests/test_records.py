import random
import unicodedata
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.service_parts import play
from companion import replay_record
from companion.errors import Refusal
from companion.storage.textfiles import decode_text
from companion.table.history import player_records
from companion.table.lineup import clean_name, line_up
from companion.table.records import LONGEST_RECORD, Move, write_record
from companion.text import folded
from tests.support import make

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
        *(
            f"{title}\n{RECORD}".encode()
            for title in ("Game 1", "Game 2: An's revenge", "Game: Friday", "An")
        ),
        RECORD.replace("Chi:", "Chi\u200b:").encode(),
        RECORD.replace("\n", " ＃ a note\n").encode(),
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
        ("game: chimera\n", "Friday\ngame chimera\n", 2, "missing_header"),
        ("game: chimera\n", "rebidd: yes\ngame: chimera\n", 1, "unknown_player"),
        ("Chi: pass", "Chi: pass" + " 3" * 500, 7, "move_too_long"),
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


@pytest.mark.parametrize(
    ("one", "other"), [("Hòa", "Hoà"), ("Thúy", "THUÝ"), ("Khỏe", "Khoẻ"), ("Qúy", "Quý"), ("Đức", "Ðức")]
)
def test_spellings_from_different_keyboards_are_one_person(table, one, other):
    replayed = replay_record(RECORD.replace("An,", f"{one},").replace("An:", f"{other}:"))
    assert replayed["scores"][one] == 110
    with pytest.raises(Refusal, match="same_name"):
        table.start("chimera", [one, other, "Chi"], {})
    for name in (one, other):
        table.start("chimera", [name, "Bình", "Chi"], {})
        make(table, "0 score 400 0 0")
    assert [record.wins for record in player_records(table.journal)] == [2, 0, 0]


def test_names_that_differ_in_tone_or_letter_stay_apart():
    names = ["Hoa", "Hòa", "Hóa", "Họa", "Dung", "Đung", "Mai", "Mài", "Gia", "Già", "Gì"]
    assert len(set(map(folded, names))) == len(names)


def test_a_record_that_has_both_spellings_as_players_keeps_them_apart():
    record = RECORD.replace("An", "Hoà").replace("Bình", "Hòa")
    assert replay_record(record)["scores"] == {"Hoà": 110, "Hòa": 0, "Chi": 0}


@pytest.mark.parametrize("brackets", ["［］", "【】"])
def test_draws_may_be_in_wide_brackets(table, brackets):
    table.start("comet-race", ["An", "Bình"], {"die": "virtual"}, b"seed")
    play(table, random.Random(1), 40)
    header, moves = table.game.record().split("\n\n")
    wide = moves.translate(str.maketrans("[] ", brackets + "\u3000"))
    assert "[comet " in moves and replay_record(f"{header}\n{wide}") == replay_record(table.game.record())
    assert replay_record(table.game.record())["ok"]


def test_a_record_has_a_limit_however_it_comes():
    assert replay_record(RECORD + "#" * LONGEST_RECORD)["error"]["code"] == "file_too_long"


@given(st.text("aoeuyqgiA \u0300\u0323\u0302\u200b\ufeffộĐ陳ｱ", max_size=12))
def test_unicode_form_does_not_change_a_fold_and_a_clean_name_stays_clean(text):
    assert folded(unicodedata.normalize("NFD", text)) == folded(text)
    with suppress(Refusal):
        assert clean_name(clean_name(text)) == clean_name(text)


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
