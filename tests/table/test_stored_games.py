"""Pausing, deleting, History, tapes and dates."""

import csv
import json
import sqlite3
import time
from contextlib import closing

import pytest

from companion import replay_record
from companion.errors import Refusal
from companion.panel import Panel
from companion.station import open_station
from companion.storage import rows
from companion.storage.journal import Journal
from companion.table.history import finished_games_csv, player_records, recent_players
from companion.table.table import Revision, Table
from tests.support import NAMES, Guest, StillCamera, make
from web import create_app


def reopened(table):
    return Table(Journal(table.journal.path), table.shelves)


def finish(table, *names):
    table.start("chimera", names, {})
    make(table, "0 score 400 0 0")
    return table.game.id


def rows_of(spreadsheet):
    return list(csv.DictReader(spreadsheet.decode("utf-8-sig").splitlines()))


def test_a_paused_table_is_empty_after_a_restart_and_its_game_resumes(chimera):
    make(chimera, "0 bid 20")
    seq = chimera.now.seq
    assert chimera.pause().game is None
    again = reopened(chimera)
    assert again.now.game is None and again.now.seq == chimera.now.seq > seq
    assert len(again.resume(1).game.moves) == 1


def test_deleting_never_lowers_seq_or_frees_an_id_and_disturbs_no_other_game(table):
    first, second = finish(table, *NAMES), finish(table, "X", "Y", "Z")
    seq = table.now.seq
    assert (table.delete(first).seq, table.game.id) == (seq, second)
    assert table.delete(second).game is None
    again = reopened(table)
    assert again.now.seq > seq and not again.journal.summaries()
    with pytest.raises(Refusal, match="no_such_game"):
        again.delete(first)
    assert finish(again, *NAMES) == 3


def test_history_can_be_limited_to_some_games(table):
    _earlier, ours = finish(table, *NAMES), finish(table, "X", "Y", "Z")
    assert recent_players(table.journal, only={ours}) == ["X", "Y", "Z"]
    assert {record.name for record in player_records(table.journal, only={ours})} == {"X", "Y", "Z"}
    assert {row["id"] for row in rows_of(finished_games_csv(table.journal, only={ours}))} == {str(ours)}
    assert table.journal.summaries(only=()) == []


def test_merged_spellings_are_one_person_until_they_are_separated(table):
    for name in ("Binh", "Bình", "B"):
        finish(table, name, "An", "Chi")

    def wins():
        return {record.name: record.wins for record in player_records(table.journal) if record.wins}

    table.merge_names("b", "Binh")
    table.merge_names("Binh", "Bình")
    assert wins() == {"Bình": 3} and table.stored(1).lineup.names[0] == "Binh"
    table.merge_names("Bình", "Binh")
    assert wins() == {"Binh": 3}
    table.separate_name("B")
    assert wins() == {"Binh": 2, "B": 1}
    finish(table, "Bình", "Binh", "An")
    assert table.journal.summaries()[0].names == ("Bình", "Binh", "An")


def test_the_spreadsheet_says_the_zone(table):
    finish(table, *NAMES)
    started = rows_of(finished_games_csv(table.journal))[0]["started"]
    assert time.strptime(started, "%Y-%m-%d %H:%M:%S%z")


def test_only_the_last_games_keep_their_tapes_and_only_up_to_a_size(table, monkeypatch):
    for number in range(rows.TAPES_KEPT + 1):
        table.start("chimera", ["A", "B", f"C{number}"], {})
        table.revise(Revision(table.game, [{"t": number}]), table.now.seq)
    assert table.journal.taped_games() == [6, 5, 4, 3, 2] and table.journal.tape(2) == [{"t": 1}]
    monkeypatch.setattr(rows, "TAPE_BYTES", 3 * len('{"t":10}'))
    table.revise(Revision(table.game, [{"t": t} for t in range(10, 20)]), table.now.seq)
    assert table.journal.taped_games() == [6] and table.journal.tape(6) == [{"t": 17}, {"t": 18}, {"t": 19}]


def test_a_listener_that_raises_leaves_no_other_untold(chimera, caplog):
    heard = []
    chimera.listen(lambda now: 1 / 0)
    chimera.listen(heard.append)
    make(chimera, "0 bid 20")
    assert heard == [chimera.now] and "ZeroDivisionError" in caplog.text
    caplog.clear()


def set_clock(monkeypatch, seconds):
    monkeypatch.setattr(time, "time", lambda: seconds)


@pytest.mark.parametrize("wrong", [100_000, 1_700_000_000], ids=["1970", "when it was last switched off"])
def test_games_are_dated_again_when_the_clock_is_set(table, monkeypatch, wrong):
    set_clock(monkeypatch, wrong)
    finish(table, *NAMES)
    table.start("chimera", NAMES, {})
    set_clock(monkeypatch, 1_909_000_000)
    make(table, "0 bid 20")
    dates = [summary.started for summary in table.journal.summaries()]
    dates += [table.game.header.started, table.journal.load(1).header.started]
    assert {date[:7] for date in dates} == {"2030-06"}


def test_a_game_left_in_1970_is_dated_when_it_goes_on(table, monkeypatch):
    set_clock(monkeypatch, 100_000)
    table.start("chimera", NAMES, {})
    set_clock(monkeypatch, 1_909_000_000)
    again = reopened(table)
    again.follow_surroundings()
    assert again.journal.summaries()[0].started.startswith("2030-06")


def test_a_clock_that_is_lost_changes_neither_a_date_nor_which_game_is_last(table, monkeypatch):
    started = table.start("chimera", NAMES, {}).game.header.started
    set_clock(monkeypatch, 100_000)
    table.start("chimera", ["X", "Y", "Z"], {})
    last, first = reopened(table).journal.summaries()
    assert (last.id, last.started[:4], first.started) == (table.game.id, "1970", started)


@pytest.mark.parametrize(
    "change",
    [
        {"options": {"target": "400"}},
        {"options": {"poker_order": "sideways"}},
        {"game": "chess"},
        {"game": "comet-race", "options": {"board": {"cells": 5}}},
    ],
)
def test_no_stored_game_stops_the_start(chimera, station, change):
    make(chimera, "0 bid 40", "0 play 3")
    station.close()
    with closing(sqlite3.connect(chimera.journal.path)) as db, db:
        header = json.loads(db.execute("SELECT header FROM games").fetchone()[0]) | change
        db.execute("UPDATE games SET header = ?, game = ?", (json.dumps(header), header["game"]))
    with closing(open_station(station.data, station.settings, StillCamera)) as again:
        panel = Panel(again)
        guest = Guest(create_app(again, panel).test_client())
        assert panel.screen() and (again.table.now.game is None or again.table.game.read_only)
        for path in ("/api/table", "/api/record", "/api/history.csv", "/page/games", "/page/games/1"):
            assert guest.get(path).status_code < 500
        assert guest.start().status_code == 201 and len(again.table.journal.summaries()) == 2


@pytest.mark.parametrize("name", ["Target", "rebid", "Poker order"])
def test_a_player_may_have_the_name_of_an_option(table, name):
    table.start("chimera", [name, "B", "C"], {"target": 50})
    make(table, "0 score 50 0 0")
    replayed = replay_record(table.game.record())
    assert replayed["over"] and replayed["scores"][name] == 50
