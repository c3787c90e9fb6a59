import io
import json
import random
import shutil
import time
import tracemalloc
import zipfile
from contextlib import closing, contextmanager, suppress
from dataclasses import replace

import numpy as np
import pytest

from benchmarks.service_parts import play
from companion.errors import Refusal
from companion.games import GAMES, rules_for
from companion.settings import Settings
from companion.station import open_station
from companion.storage import backup as backups
from companion.storage import merging, staging
from companion.storage.restore import restore_backup
from companion.table.questions import Doubts, Question
from companion.table.table import Revision
from tests.faults.disks import full_disk
from tests.support import NAMES, StillCamera, make
from vision.taught import Deck

GAME, MANIFEST, DECK = "games/000001.json", backups.MANIFEST, "Bộ bài 1.0"


def deck(shade):
    return Deck().with_card("7", np.full((60, 40, 3), shade, np.uint8)).to_bytes()


def save_board(station, name, shift=0):
    boards = station.table.shelves["board"]
    document = boards.load("comet-town")
    document["cells"][0]["x"] += shift
    boards.save(name, document)


@contextmanager
def opened(data):
    with closing(open_station(data, Settings(camera="none"), StillCamera)) as station:
        yield station


@pytest.fixture
def other(tmp_path):
    with opened(tmp_path / "other") as station:
        yield station


@pytest.fixture
def backup(other):
    other.table.start("chimera", NAMES, {})
    make(other.table, "0 bid 20", "1 pass")
    other.decks.save(DECK, deck(10))
    other.preferences.change(language="vi", deck=DECK)
    return backup_of(other)


def backup_of(station):
    with backups.make_backup(station.data, station.table.journal, station.preferences) as packed:
        return packed.read()


def put_back(station, packed):
    return restore_backup(station.data, station.table, station.preferences, io.BytesIO(packed))


def members(packed):
    with zipfile.ZipFile(io.BytesIO(packed)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def zipped(files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(packed := io.BytesIO(), "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


def changed(packed, member, old, new):
    files = members(packed)
    assert old.encode() in files[member]
    return zipped(files | {member: files[member].replace(old.encode(), new.encode())})


def restore(owner, packed):
    return owner.post("/page/owner/restore", data={"backup": (io.BytesIO(packed), "backup.zip")})


def everything(station):
    """All that a restore may change, hidden games included."""
    with station.table.journal.reading() as db:
        games = db.execute("SELECT id, secret, (SELECT count(*) FROM entries) FROM games").fetchall()
    files = {
        path.relative_to(station.data).as_posix(): path.is_file() and path.read_bytes()
        for path in station.data.rglob("*")
        if not path.name.startswith(("games.", "access."))
    }
    return games, files, station.table.now.seq


def stored(station):
    journal = station.table.journal
    return [(summary, journal.load(summary.id)) for summary in journal.summaries()]


def test_a_backup_moves_a_table_to_a_new_device_with_its_numbers_and_its_luck(owner, station, other):
    for number in range(5):
        other.table.start("chimera", ["A", "B", f"Guest {number}"], {})
    other.table.start("comet-race", NAMES, {})
    other.table.delete(2)
    other.table.resume(3)
    other.table.resume(6)
    other.table.merge_names("A", "An")
    play(other.table, random.Random(1), 30)
    other.decks.save(DECK, deck(10))
    save_board(other, "Ours")
    other.preferences.change(language="vi", camera_source="usb:0", home=True)
    answer = restore(owner, backup_of(other)).json
    assert answer == {"games": 5, "notes": ["Games added: 5", f"Added: {DECK}, Ours"]}
    assert stored(station) == stored(other) and station.preferences.values == {"language": "vi"}
    assert station.decks.read(DECK) == deck(10) and "Ours" in station.table.shelves["board"].names()
    for table in (station.table, other.table):
        play(table, random.Random(2), 30)
    assert station.table.game.record() == other.table.game.record()


def test_restoring_keeps_what_is_here_and_adds_nothing_twice(owner, station, other, backup):
    save_board(other, "Ours")
    backup = backup_of(other)
    owner.start(players="XYZ")
    station.decks.save(DECK, deck(200))
    save_board(station, "ours", shift=3)
    station.preferences.change(language="en")
    boards, seq = station.table.shelves["board"], station.table.now.seq
    board = boards.load("ours")
    first, after = restore(owner, backup).json, everything(station)
    assert f"This table's “{DECK}” is kept. The backup's is added as “{DECK} (2)”" in first["notes"]
    assert (station.decks.read(DECK), station.decks.read(f"{DECK} (2)")) == (deck(200), deck(10))
    assert boards.load("ours") == board and boards.load("Ours (2)")["cells"] != board["cells"]
    assert station.preferences.values == {"language": "en", "deck": f"{DECK} (2)"}
    assert (station.table.game.lineup.names, station.table.now.seq) == (tuple("XYZ"), seq)
    second = restore(owner, backup).json
    assert (first["games"], second["games"], everything(station)) == (1, 0, after)
    assert "Games that were here already: 1" in second["notes"]
    put_back(other, backup_of(station))
    assert len(other.decks.stored()) == len(other.table.shelves["board"].stored()) == 2


def test_a_game_finished_differently_on_two_tables_is_two_games_however_often_they_swap(
    station, other, backup
):
    put_back(station, backup)
    make(other.table, "2 pass")
    assert put_back(station, backup_of(other)).changed_games == 1 and len(station.table.game.moves) == 3
    make(other.table, "0 score 400 0 0")
    make(station.table, "0 score 0 400 0")
    for _round in range(2):
        put_back(station, backup_of(other))
        put_back(other, backup_of(station))
    for one, winners in ((station, [(1,), (0,)]), (other, [(0,), (1,)])):
        assert [summary.status.winners for summary in one.table.journal.summaries()] == winners


def test_an_older_backup_takes_back_no_undo_and_brings_back_no_deleted_game(station, other, backup):
    other.table.undo()
    assert put_back(other, backup).changed_games == 0 and len(other.table.game.moves) == 1
    other.table.delete(1)
    put_back(station, backup_of(other))
    for one in (other, station):
        assert put_back(one, backup).games == {merging.Fate.DELETED: 1} and not stored(one)


def test_a_game_deleted_elsewhere_stays_here(station, other, backup):
    put_back(station, backup)
    other.table.delete(1)
    put_back(station, backup_of(other))
    make(station.table, "2 pass")
    assert len(stored(station)) == 1 and not json.loads(members(backup_of(station))[MANIFEST])["deleted"]


def test_play_goes_on_during_a_restore_and_sees_none_of_it(station, other, monkeypatch):
    for number in range(3):
        other.table.start("chimera", ["A", "B", f"Guest {number}"], {})
    table, stage, seen = station.table, merging.GameMerge.stage, []

    def stage_and_play(*arguments):
        stage(*arguments)
        seq = seen[-1] if seen else table.start("chimera", NAMES, {}).seq
        seen.append(table.move(0, ("score", "1", "0", "0"), "phone", seq).seq)
        assert len(table.journal.summaries()) == 1

    monkeypatch.setattr(merging.GameMerge, "stage", stage_and_play)
    put_back(station, backup_of(other))
    assert (table.now.seq, table.game.status.scores) == (seen[-1], (3, 0, 0))
    assert [summary.names[2] for summary in table.journal.summaries()] == [
        "Chi",
        "Guest 2",
        "Guest 1",
        "Guest 0",
    ]


@pytest.mark.parametrize(
    ("owner_of", "step", "done"),
    [
        (staging.Staging, "seal", False),
        (merging.GameMerge, "stage", False),
        (merging.GameMerge, "commit", True),
        (staging, "_move_missing", True),
    ],
)
def test_a_kill_after_any_step_leaves_all_of_a_restore_or_none(
    chimera, station, backup, tmp_path, monkeypatch, owner_of, step, done
):
    before, real = everything(station), getattr(owner_of, step)

    def step_and_copy(*arguments):
        result = real(*arguments)
        shutil.copytree(station.data, tmp_path / "killed", ignore=shutil.ignore_patterns("*-shm"))
        return result

    with monkeypatch.context() as patch:
        patch.setattr(owner_of, step, step_and_copy)
        put_back(station, backup)
    with opened(tmp_path / "killed") as killed:
        assert everything(killed) == (everything(station) if done else before) != (before if done else None)
        assert killed.table.game.id == 1


def test_a_disk_that_fills_during_a_restore_changes_nothing(chimera, station, owner, backup):
    before = everything(station)
    with full_disk(len(backup) + 10_000):
        assert restore(owner, backup).status_code == 507
    assert everything(station) == before


def test_a_backup_holds_neither_the_code_nor_the_pin_and_needs_no_clock(station, owner, monkeypatch):
    station.preferences.change(table_name='Bàn 3 / "window"')
    monkeypatch.setattr(time, "time", lambda: 1_909_000_000.0)
    assert (
        "table-companion-B%C3%A0n-3-window-2030-06-"
        in owner.get("/page/owner/backup.zip").headers["Content-Disposition"]
    )
    monkeypatch.setattr(time, "time", lambda: 0.0)
    assert list(members(backup_of(station))) == [MANIFEST]
    assert backups.backup_name("") == "table-companion-backup.zip"


@pytest.mark.parametrize(
    ("member", "old", "new", "error"),
    [
        (MANIFEST, '"format": 2', '"format": 99', "newer_format"),
        (MANIFEST, '"format": 2', '"format": "two"', "damaged_backup"),
        (MANIFEST, '"vi"', '"\\ud800"', "damaged_backup"),
        (MANIFEST, '"language": "vi"', '"jokers": [{"card": "P"}]', "damaged_backup"),
        (MANIFEST, '"spellings": {}', '"spellings": {"a": "b\\n"}', "damaged_backup"),
        (GAME, '"target": 400', '"target": "400"', "damaged_backup"),
        (GAME, '"ace_low"', '"sideways"', "damaged_backup"),
        (GAME, '"Chi"', '"Chi\\nAn: pass"', "damaged_backup"),
        (GAME, '"turn": 1', '"turn": 7', "damaged_backup"),
        (GAME, '"seat": 0', '"seat": 1e999', "damaged_backup"),
        (GAME, '"id": 1', '"id": -1', "damaged_backup"),
        (GAME, '"entries": [', '"entries": [[', "damaged_backup"),
        ("decks/B%E1%BB%99 b%C3%A0i 1%2E0.deck", "PK", "pk", "damaged_backup"),
    ],
)
def test_a_backup_with_one_fault_changes_nothing(owner, station, backup, member, old, new, error):
    before = everything(station)
    assert restore(owner, changed(backup, member, old, new)).json["error"] == error
    assert everything(station) == before


def test_a_name_that_is_both_a_file_and_a_folder_changes_nothing(owner, station, backup):
    before = everything(station)
    answer = restore(owner, zipped(members(backup) | {"decks/a": "", "decks/a/b": ""}))
    assert answer.status_code == 400 and "decks/a" in answer.json["message"] and everything(station) == before


def test_a_damaged_zip_is_refused_or_is_whole(owner, station, backup):
    luck, answers = random.Random(1), set()
    for _trial in range(40):
        data = bytearray(backup)
        data[luck.randrange(len(data))] = luck.randrange(256)
        answers.add(restore(owner, bytes(data[: luck.choice((None, None, -30))])).status_code)
    assert answers == {200, 400} and len(stored(station)) == 1


@pytest.mark.parametrize("kind", ["bzip2", "a false size", "nothing but lists"])
def test_a_small_zip_that_unpacks_hugely_is_refused_in_little_memory(station, backup, kind):
    method = zipfile.ZIP_BZIP2 if kind == "bzip2" else zipfile.ZIP_DEFLATED
    size = 4_000_000
    packed = zipped(members(backup) | {GAME: (b"," if kind == "bzip2" else b"[") * size}, method)
    if kind != "nothing but lists":
        packed = packed.replace(size.to_bytes(4, "little"), (100).to_bytes(4, "little"))
    tracemalloc.start()
    with pytest.raises(Refusal, match="backup"):
        put_back(station, packed)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < (4 * size if kind == "nothing but lists" else size / 4)


def test_a_backup_zipped_again_on_a_mac_is_the_same_backup(owner, station, other, backup):
    files = {f"My backup/{name}": content for name, content in members(backup).items()}
    litter = {f"__MACOSX/{name.replace('/t', '/._t')}": "fork" for name in files}
    litter |= {"My backup/": "", "My backup/games/": "", "My backup/decks/.DS_Store": "Finder"}
    assert restore(owner, zipped(litter | files)).json["notes"] == ["Games added: 1", f"Added: {DECK}"]
    assert stored(station) == stored(other)


@pytest.mark.parametrize(
    "name", ["../x", "decks/../x", "/x", "decks/..\\x", "access.json", "decks/" + "x" * 300]
)
def test_a_file_that_is_no_part_of_a_backup_is_named_and_not_written(owner, station, backup, name):
    notes = restore(owner, zipped(members(backup) | {name: "stray"})).json["notes"]
    assert notes[-1].startswith("Left out")
    assert not any(
        path.is_file() and path.read_bytes() == b"stray" for path in station.data.parent.rglob("*")
    )


def test_a_game_that_is_not_installed_is_kept_with_its_files_and_passed_on(owner, station, backup):
    files = members(changed(backup, GAME, '"chimera"', '"chess"')) | {"openings/ruy.txt": b"e4 e5"}
    assert "Kept, though not installed here: chess" in restore(owner, zipped(files)).json["notes"]
    passed_on = members(backup_of(station))
    assert station.table.now.game is None and owner.get("/page/games").status_code == 200
    assert (passed_on[GAME], passed_on["openings/ruy.txt"]) == (files[GAME], b"e4 e5")
    staging.claim_files(station.data, [station.data / "openings"])
    assert (station.data / "openings" / "ruy.txt").read_bytes() == b"e4 e5"


def test_what_is_damaged_on_a_table_does_not_spoil_its_backup(station, other, backup):
    other.decks.save("Torn", b"not a deck")
    other.preferences.change(jokers=7)
    header = other.table.game.header
    lineup = replace(header.lineup, options={"target": "400"})
    other.table.journal.create(replace(header, lineup=lineup, secret=b"2"), [other.table.game.marker("open")])
    done = put_back(station, backup_of(other))
    assert (done.changed_games, done.read_only, station.decks.read("Torn")) == (2, 1, b"not a deck")


_LETTERS = [
    "\ufeff",
    " ",
    "\u200b",
    "An",
    "ò",
    "o\u0300",
    "a",
    "陳",
    "🐱",
    "/",
    "[",
    '"',
    "\\",
    "\u3000",
    "=",
]


@pytest.mark.parametrize("seed", range(2))
def test_whatever_a_table_accepts_its_backup_restores(station, other, seed):
    luck, table = random.Random(seed), other.table

    def name():
        return "".join(luck.choices(_LETTERS, k=luck.randint(1, 5)))

    def start():
        rules = rules_for(luck.choice(GAMES))
        options = {}
        for option in luck.sample(list(rules.options), 2):
            options[option.name] = luck.choice(option.choices or (True, False))
            if option.shelved:
                nest = json.loads("[" * (depth := luck.choice((3, 14, 300))) + "]" * depth)
                options[option.name] = table.shelves[option.name].load(option.default) | {"note": nest}
        table.start(rules.id, [name() for _seat in range(luck.choice(rules.seats))], options)

    def ask():
        doubts = Doubts((Question("who", {"play": 1}, (0, 1)),), (1,))
        table.revise(Revision(replace(table.game, doubts=doubts), [{"t": 1}]), table.now.seq)

    steps = [
        *[start, lambda: play(table, luck, 15)] * 3,
        lambda: table.move(0, ("set", "name", "@1", name()), "phone"),
        lambda: table.move(0, ("finish",), "phone"),
        lambda: table.resume(luck.randint(1, 5)),
        lambda: table.delete(luck.randint(1, 9)),
        lambda: table.merge_names(name(), name()),
        *[table.undo, table.pause, ask],
    ]
    for _step in range(70):
        with suppress(Refusal):
            luck.choice(steps)()
    done = put_back(station, backup_of(other))
    assert done.changed_games == len(stored(other)) > 1 and not done.read_only
    assert stored(station) == stored(other)
    assert station.table.journal.merged_names() == table.journal.merged_names()
