import io
import json
import random
import time
import zipfile
from contextlib import closing

import pytest

from benchmarks.service_parts import play
from companion.settings import Settings
from companion.station import open_station
from companion.storage.backup import make_backup, restore_backup
from tests.support import NAMES, StillCamera, make


@pytest.fixture
def other(tmp_path):
    with closing(open_station(tmp_path / "other", Settings(camera="none"), StillCamera)) as station:
        yield station


@pytest.fixture
def backup(other):
    other.table.start("chimera", NAMES, {})
    make(other.table, "0 bid 20", "1 pass")
    other.decks.save("Bộ bài 1.0", b"a deck")
    other.preferences.change(language="vi")
    return make_backup(other)


def changed(backup, member, change):
    with zipfile.ZipFile(io.BytesIO(backup)) as old, zipfile.ZipFile(packed := io.BytesIO(), "w") as new:
        for name in old.namelist():
            new.writestr(name, change(old.read(name).decode()) if name == member else old.read(name))
        if member not in old.namelist():
            new.writestr(member, change(""))
    return packed.getvalue()


def restore(guest, data):
    return guest.post("/page/owner/restore", data={"backup": (io.BytesIO(data), "backup.zip")})


def files(station):
    return {
        path.name for path in station.data.parent.rglob("*") if path.is_file() and "other" not in path.parts
    }


def test_a_backup_moves_a_table_to_a_new_device_with_its_luck(guest, station, other):
    for number in range(25):
        other.table.start("chimera", ["A", "B", f"Guest {number}"], {})
    other.table.start("comet-race", NAMES, {})
    play(other.table, random.Random(1), 30)
    other.decks.save("Bộ bài 1.0", b"a deck")
    other.preferences.change(language="vi")
    assert restore(guest, make_backup(other)).json == {"games": 26}
    assert station.decks.read("Bộ bài 1.0") == b"a deck" and station.preferences.language == "vi"
    for table in (station.table, other.table):
        play(table, random.Random(2), 30)
    assert station.table.game.record() == other.table.game.record()


def test_restoring_keeps_what_is_here_and_adds_nothing_twice(guest, station, backup):
    guest.start(players="XYZ")
    station.decks.save("Bộ bài 1.0", b"ours")
    station.preferences.change(language="zh_Hant")
    assert [restore(guest, backup).json["games"] for _twice in range(2)] == [1, 0]
    assert station.table.game.lineup.names == tuple("XYZ") and station.preferences.language == "zh_Hant"
    assert sorted(path.read_bytes() for path in (station.data / "decks").iterdir()) == [b"a deck", b"ours"]
    assert (
        len([name for name in zipfile.ZipFile(io.BytesIO(make_backup(station))).namelist() if "deck" in name])
        == 1
    )


def test_a_game_played_on_in_both_places_is_kept_twice(station, other, backup):
    restore_backup(station, backup)
    make(other.table, "2 pass")
    assert restore_backup(station, make_backup(other)) == 1 and len(station.table.game.moves) == 3
    make(other.table, "0 play 3")
    make(station.table, "0 play 4")
    assert [restore_backup(station, make_backup(other)) for _twice in range(2)] == [1, 0]
    assert len(station.table.journal.summaries()) == 2 and station.table.game.record().endswith("play 4\n")


def test_a_backup_holds_neither_the_code_nor_the_pin_and_needs_no_clock(station, monkeypatch):
    station.access.set_pin("2468")
    monkeypatch.setattr(time, "time", lambda: 0.0)
    assert zipfile.ZipFile(io.BytesIO(make_backup(station))).namelist() == ["table-companion.json"]


GAME, MANIFEST = "games/000001.json", "table-companion.json"


@pytest.mark.parametrize(
    ("member", "old", "new", "error"),
    [
        (MANIFEST, '"format": 2', '"format": 99', "newer_format"),
        (MANIFEST, '"format": 2', '"format": "two"', "not_a_backup"),
        (MANIFEST, '"vi"', '"\\ud800"', "not_a_backup"),
        (GAME, '"chimera"', '"os"', "newer_format"),
        (GAME, '"Chi"', '"Chi\\nAn: pass"', "not_a_backup"),
        (GAME, '"turn": 1', '"turn": 7', "not_a_backup"),
        (GAME, '"seat": 0', '"seat": 1e999', "not_a_backup"),
        (GAME, '"entries": [', '"entries": [[', "not_a_backup"),
    ],
)
def test_a_backup_with_one_fault_changes_nothing(guest, station, backup, member, old, new, error):
    before = files(station)
    assert restore(guest, changed(backup, member, lambda text: text.replace(old, new))).json["error"] == error
    assert files(station) == before and not station.table.journal.summaries()


def test_a_damaged_zip_is_refused_or_is_whole(guest, station, backup):
    luck, answers = random.Random(1), set()
    for _trial in range(150):
        data = bytearray(backup)
        data[luck.randrange(len(data))] = luck.randrange(256)
        answers.add(restore(guest, bytes(data[: luck.choice((None, None, -30))])).status_code)
    assert answers == {200, 400} and len(station.table.journal.summaries()) == 1


@pytest.mark.parametrize(
    "name", ["../x", "decks/../x", "/x", "decks/..\\x", "access.json", "decks/" + "x" * 300]
)
def test_a_backup_writes_only_decks_and_boards(guest, station, backup, name):
    assert restore(guest, changed(backup, name, lambda text: json.dumps({"code": "1"}))).status_code == 200
    assert not [name for name in files(station) if name.endswith("x")]
    assert json.loads((station.data / "access.json").read_bytes()).get("code") != "1"
