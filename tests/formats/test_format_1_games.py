"""Twelve games that format 1 stored: both boxes, finished and not, with corrections, undos and awkward names.

`format_1_games/` was written by the release that had that format, and is never rewritten.
"""

import csv
import io
import json
import random
import shutil
import sqlite3
import zipfile
from contextlib import closing
from pathlib import Path

import pytest

from benchmarks.service_parts import play
from companion import replay_record
from companion.errors import Refusal
from companion.settings import Settings
from companion.station import open_station
from companion.storage import migration
from companion.storage.backup import make_backup
from companion.storage.entries import standing
from companion.storage.journal import FILE_NAME
from companion.storage.restore import restore_backup
from companion.table.history import finished_games_csv, player_records
from companion.table.news import told
from companion.table.records import Move
from companion.text import folded
from tests.faults.disks import read_only
from tests.support import StillCamera, make

STORED = Path(__file__).with_name("format_1_games")
EXPECTED = {int(number): game for number, game in json.loads((STORED / "expected.json").read_bytes()).items()}
BACKUP = (STORED / "backup.zip").read_bytes()
ON_TABLE, UNFINISHED_CHIMERA = 3, 9


def opened(data):
    return closing(open_station(data, Settings(camera="none"), StillCamera))


def put_back(station, packed):
    return restore_backup(station.data, station.table, station.preferences, io.BytesIO(packed))


def outcomes(station):
    return {
        summary.id: [list(summary.names), list(summary.status.scores), list(summary.status.winners)]
        for summary in station.table.journal.summaries()
    }


OUTCOMES = {number: [game["players"], game["scores"], game["winners"]] for number, game in EXPECTED.items()}


@pytest.fixture
def data(tmp_path):
    return shutil.copytree(STORED / "data", tmp_path / "old")


@pytest.mark.parametrize("source", ["data folder", "backup"])
def test_every_game_keeps_its_outcome_and_can_be_undone_and_played_on(data, tmp_path, source):
    with opened(data if source == "data folder" else tmp_path / "new") as station:
        table = station.table
        if source == "backup":
            put_back(station, BACKUP)
        assert outcomes(station) == OUTCOMES and table.game.id == ON_TABLE
        before = csv.DictReader((STORED / "history.csv").read_text("utf-8-sig").splitlines())
        history = finished_games_csv(table.journal)
        after = csv.DictReader(history.decode("utf-8-sig").splitlines())
        assert [row | {"started": row["started"][:19]} for row in after] == list(before)
        assert all(record.games <= 6 for record in player_records(table.journal))
        for number in EXPECTED:
            game = table.resume(number).game
            assert [list(game.status.scores), list(game.status.winners)] == OUTCOMES[number][1:]
            assert all(told(game, entry) for entry in game.moves)
        assert finished_games_csv(table.journal) == history
        for number in EXPECTED:
            table.resume(number)
            table.undo()
            make(table, "0 set name @0 Renamed")
            play(table, random.Random(1), 3)
            assert tuple(replay_record(table.game.record())["scores"].values()) == table.game.status.scores
        table.check_storage()
        assert not table.now.problems


@pytest.mark.parametrize("number", sorted(EXPECTED))
def test_a_record_replays_to_the_scores_that_it_had(number):
    expected = EXPECTED[number]
    replayed = replay_record((STORED / "records" / f"{number}.txt").read_text("utf-8"))
    assert (replayed["error"], replayed["over"]) == (None, bool(expected["winners"]))
    assert list(replayed["scores"].values()) == expected["scores"]
    assert list(map(folded, replayed["scores"])) == list(map(folded, expected["players"]))


def dump(path):
    with closing(sqlite3.connect(path)) as db:
        return db.execute("PRAGMA user_version").fetchone(), list(db.iterdump())


def test_the_old_file_is_kept_and_its_backup_adds_nothing_to_it(data, tmp_path):
    before = dump(shutil.copy(data / FILE_NAME, tmp_path))
    with opened(data) as station:
        assert put_back(station, BACKUP).changed_games == 0
    assert dump(data / "games.format-1.sqlite3") == before and dump(data / FILE_NAME)[0] == (2,)


def test_a_folder_that_cannot_be_upgraded_is_read_and_backed_up_and_is_upgraded_later(data, station):
    with read_only(data):
        old = open_station(data, Settings(camera="none"), StillCamera)
        assert outcomes(old) == OUTCOMES and old.table.game.id == ON_TABLE
        packed = make_backup(data, old.table.journal, old.preferences).read()
    with closing(old):
        assert not old.table.resume(UNFINISHED_CHIMERA).game.read_only
    put_back(station, packed)
    assert outcomes(station) == OUTCOMES


def test_a_damaged_file_is_rebuilt_from_the_spare_of_format_1(data):
    (data / FILE_NAME).rename(data / "games.spare")
    (data / FILE_NAME).write_bytes(b"noise" * 9000)
    with opened(data) as station:
        assert outcomes(station) == OUTCOMES and station.table.game.id == ON_TABLE
        assert not any(station.table.stored(n).read_only for n in EXPECTED if not EXPECTED[n]["winners"])


def test_the_upgrade_migrates_each_unfinished_game_once_and_leaves_the_finished_ones_for_later(
    data, monkeypatch
):
    asked = []

    def moves_today(lineup, entries):
        asked.append(entries[-1].status.scores if entries[-1].status.over else "unfinished")
        if lineup.game != "chimera":
            raise Refusal("unknown_move")
        return [Move(0, ("score", "7", "0", "0"))]

    monkeypatch.setattr(migration, "_moves_today", moves_today)
    for _start in range(2):
        with opened(data) as station:
            game = station.table.stored(UNFINISHED_CHIMERA)
            assert (game.status.scores, len(game.moves), game.read_only) == ((7, 0, 0), 1, False)
            assert len(standing(station.table.journal.load(4).entries)) == EXPECTED[4]["moves"]
    assert asked.count("unfinished") == sum(not game["winners"] for game in EXPECTED.values())
    assert set(asked) == {"unfinished", tuple(EXPECTED[ON_TABLE]["scores"])}


def test_a_finished_game_that_cannot_be_migrated_to_its_outcome_keeps_it_and_its_record(data, monkeypatch):
    monkeypatch.setattr(migration, "_moves_today", lambda lineup, entries: [Move(0, ("finish",))])
    with opened(data) as station:
        finished = [station.table.stored(number) for number in EXPECTED if EXPECTED[number]["winners"]]
        stuck = [game for game in finished if game.read_only]
        assert stuck and all(outcomes(station)[game.id] == OUTCOMES[game.id] for game in finished)
        for game in stuck:
            assert list(replay_record(game.record())["scores"].values()) == EXPECTED[game.id]["scores"]


def test_a_game_of_1970_gets_the_time_of_its_first_move_that_has_one(data):
    with closing(sqlite3.connect(data / FILE_NAME)) as db, db:
        db.execute("UPDATE games SET started = '1970-01-01T00:01:00+00:00' WHERE id = 1")
        db.execute("UPDATE entries SET body = json_set(body, '$.at', '1970-01-01T00:01:00') WHERE seq < 5")
    with opened(data) as station:
        assert station.table.journal.summaries(only=[1])[0].started > "2020"


@pytest.mark.parametrize("flaw", ["repeated attempts", "deep board"])
def test_what_the_release_would_not_take_back_from_its_own_backup_restores(station, flaw):
    with zipfile.ZipFile(io.BytesIO(BACKUP)) as old, zipfile.ZipFile(packed := io.BytesIO(), "w") as new:
        new.writestr("table-companion.json", old.read("table-companion.json"))
        if flaw == "repeated attempts":
            bids = ", ".join(["[0, 20, true]"] * 70_000)
            text = (
                old.read("games/000001.json").decode().replace('"attempts": []', f'"attempts": [{bids}]', 12)
            )
            assert len(text) > 8_000_000
        else:
            nest = "[" * 974 + "]" * 974
            text = old.read("games/000002.json").decode().replace('"board": {', f'"board": {{"x": {nest}, ')
        new.writestr("games/000001.json", text)
    assert put_back(station, packed.getvalue()).changed_games == 1
    assert station.table.game.status.over
    assert put_back(
        station, make_backup(station.data, station.table.journal, station.preferences).read()
    ).games
