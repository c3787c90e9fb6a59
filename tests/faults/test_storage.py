"""Disks that fill or turn read-only, power cuts, and damaged files."""

import random
import shutil
import sqlite3
from contextlib import closing, contextmanager

import pytest

from benchmarks.service_kills import survive
from benchmarks.service_parts import play
from companion.device.upkeep import SPARE_AGE, StorageKeeper
from companion.errors import Refusal
from companion.panel import Panel
from companion.settings import Settings
from companion.station import open_station
from companion.storage.carving import PAGE, carve_rows, log_of
from companion.storage.journal import FILE_NAME
from companion.storage.salvage import is_sound
from tests.faults.disks import full_disk, read_only
from tests.support import NAMES, Guest, StillCamera, make, shown
from web import create_app


@contextmanager
def opened(data):
    with closing(open_station(data, Settings(camera="none"), StillCamera)) as station:
        yield station


def moves_of(table):
    """The moves and undos of every stored game, by its id."""
    journal = table.journal
    return {
        game.id: [entry for entry in journal.load(game.id).entries if entry.kind != "open"]
        for game in journal.summaries()
    }


def problems(table):
    return " ".join(text() for text in table.now.problems.values())


def cut_power(data, copy):
    """The files as they are on the disk at this moment, without the shared memory."""
    shutil.copytree(data, copy, ignore=shutil.ignore_patterns("*-shm", "lock"))
    return copy


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    """A closed data folder with four games and no spare, and their moves."""
    data, luck = tmp_path_factory.mktemp("played"), random.Random(1)
    with opened(data) as station:
        for game in ("chimera", "comet-race", "chimera", "chimera"):
            station.table.start(game, NAMES, {})
            play(station.table, luck, 40)
            station.table.undo()
        return data, moves_of(station.table), station.table.now.seq


@pytest.fixture
def data(played, tmp_path):
    return shutil.copytree(played[0], tmp_path / "copy")


def test_a_full_disk_refuses_the_move_says_so_and_takes_it_once_there_is_room(chimera, guest, panel):
    before = guest.table
    with full_disk():
        answers = [guest.move(0, "bid 20"), guest.move(0, "bid 20"), guest.start(players="XYZ")]
        answers.append(guest.post("/page/owner/language", json={"language": "vi"}))
        during, listed = guest.table, guest.get("/page/games")
        panel.move(0, ("bid", "20"))
    assert [(answer.status_code, answer.json["error"]) for answer in answers] == [(507, "storage_failed")] * 4
    assert "Not saved" in answers[0].json["message"] and "Not saved" in shown(panel)
    assert during == before and len(listed.json["games"]) == 1
    assert guest.move(0, "bid 20").json["seq"] == before["seq"] + 1
    assert not list(chimera.journal.path.parent.glob(".*.part"))


def test_a_disk_that_fills_in_the_middle_of_a_step_keeps_all_of_it_or_none(tmp_path):
    outcomes = set()
    for room in range(0, 9 * PAGE, 1500):
        with opened(tmp_path / str(room)) as station:
            table = station.table
            table.start("chimera", NAMES, {})
            try:
                with full_disk(log_of(table.journal.path).stat().st_size + room):
                    table.moves([(0, ("bid", "20")), (1, ("pass",)), (2, ("pass",))], "camera")
            except Refusal as refusal:
                assert refusal.code == "storage_failed"
            made = table.game.moves
            with opened(cut_power(station.data, tmp_path / f"{room}-cut")) as after:
                assert after.table.game.moves == made
            outcomes.add(len(made))
    assert outcomes == {0, 3}


@pytest.mark.parametrize("clean", [True, False], ids=["after a shutdown", "after a power cut"])
@pytest.mark.parametrize("fault", [lambda data: full_disk(), read_only], ids=["full", "read-only"])
def test_it_starts_on_a_disk_that_takes_nothing_and_goes_on_when_that_is_back(
    chimera, tmp_path, fault, clean
):
    make(chimera, "0 bid 20")
    if clean:
        chimera.journal.close()
    data = cut_power(chimera.journal.path.parent, tmp_path / "next")
    with fault(data):
        station = open_station(data, Settings(camera="none"), StillCamera)
        guest = Guest(create_app(station, Panel(station)).test_client())
        station.table.check_storage()
        table, refused = guest.table, guest.move(1, "pass")
        joined, csv = guest.post("/page/join", json={"code": "424242"}), guest.get("/api/history.csv")
    with closing(station):
        assert (table["seq"], table["turn"]) == (chimera.now.seq, 1)
        assert (refused.status_code, joined.status_code, csv.status_code) == (507, 200, 200)
        assert guest.move(1, "pass").status_code == 200
    assert not list(data.glob("damaged-*"))


def test_a_first_start_on_a_read_only_disk_refuses_a_game_until_it_can_be_kept(tmp_path):
    with read_only(tmp_path):
        station = open_station(tmp_path / "data", Settings(camera="none"), StillCamera)
        with pytest.raises(Refusal, match="storage_failed") as refused:
            station.table.start("chimera", NAMES, {})
    with closing(station):
        assert refused.value.facts == {"cause": "Permission denied"}
        assert station.table.start("chimera", NAMES, {}).seq == 1


def test_every_move_is_synced_before_it_counts(chimera):
    with chimera.journal._writing() as db:
        assert [db.execute(f"PRAGMA {name}").fetchone()[0] for name in ("journal_mode", "synchronous")] == [
            "wal",
            2,
        ]


def test_a_log_cut_short_anywhere_opens_with_every_move_that_it_had_room_for(chimera, tmp_path):
    luck, log = random.Random(2), log_of(chimera.journal.path)
    marks = [(log.stat().st_size, chimera.game.record())]
    for _move in range(12):
        play(chimera, luck, 1)
        marks.append((log.stat().st_size, chimera.game.record()))
    whole = log.read_bytes()
    cuts = [size + slip for size, _record in marks[::3] for slip in (-1, 0)]
    for number, cut in enumerate([0, 31, *cuts, *(luck.randrange(len(whole)) for _cut in range(30))]):
        copy = cut_power(log.parent, tmp_path / str(number))
        torn = luck.choice([b"", bytes(len(whole) - cut), luck.randbytes(PAGE)])
        (copy / log.name).write_bytes(whole[:cut] + torn)
        kept = next(
            (at for at in range(cut, len(whole)) if torn[at - cut : at - cut + 1] != whole[at : at + 1]), 1e9
        )
        with opened(copy) as station:
            game = station.table.now.game
            expected = [record for size, record in marks if size <= kept]
            assert (game and game.record()) == (expected[-1] if expected else None)
            station.table.start("chimera", ["X", "Y", "Z"], {})
            assert is_sound(station.table.journal.path) and not station.table.now.problems


def test_kills_at_random_moments_lose_no_acknowledged_move(tmp_path):
    assert survive(tmp_path, kills=4, seed=3, while_starting=0)["moves, undos and new games"] >= 4


def test_carving_finds_what_sqlite_finds_also_in_long_rows_and_in_the_log(table):
    for game in ("comet-race", "chimera", "comet-race"):
        table.journal.close()
        table.start(game, NAMES, {})
        play(table, random.Random(1), 25)
    with closing(sqlite3.connect(table.journal.path)) as db:
        rows = {
            (row[0], None, *row[1:])
            for name in ("games", "entries")
            for row in db.execute(f"SELECT * FROM {name}")
        }
    assert max(len(str(row)) for row in rows) > PAGE
    assert rows <= set(carve_rows(table.journal.path))


def overwrite(path, at, data):
    with path.open("r+b") as file:
        file.seek(at)
        file.write(data)


def reopened_after_damage(data):
    """Starts as the service does. Returns the games, once the file is seen to be set aside untouched."""
    damaged = (data / FILE_NAME).read_bytes()
    with opened(data) as station:
        table = station.table
        StorageKeeper(table).tick()
        assert "damaged-1" in problems(table) and (data / "damaged-1" / FILE_NAME).read_bytes() == damaged
        saved = moves_of(table)
        table.start("chimera", ["X", "Y", "Z"], {})
        assert is_sound(table.journal.path)
    return saved


@pytest.mark.parametrize(
    "page", [1, 3, 4, 5], ids=["header", "an index", "another index", "the entries' root"]
)
def test_a_lost_page_that_holds_no_move_costs_no_move(data, played, page):
    overwrite(data / FILE_NAME, (page - 1) * PAGE, random.Random(page).randbytes(PAGE))
    assert reopened_after_damage(data) == played[1]


def test_a_file_cut_short_keeps_the_games_that_came_before(data, played):
    path = data / FILE_NAME
    path.write_bytes(path.read_bytes()[: -3 * PAGE - 100])
    saved = reopened_after_damage(data)
    assert saved[1] == played[1][1] and all(
        moves == played[1][game][: len(moves)] for game, moves in saved.items()
    )


def test_a_file_of_noise_is_set_aside_and_a_new_game_starts(data):
    (data / FILE_NAME).write_bytes(random.Random(1).randbytes(30_000))
    assert reopened_after_damage(data) == {}


def test_damage_anywhere_leaves_each_game_a_true_beginning(played, tmp_path):
    luck, saved_moves = random.Random(4), []
    for trial in range(15):
        data = shutil.copytree(played[0], tmp_path / str(trial))
        size = (data / FILE_NAME).stat().st_size
        overwrite(data / FILE_NAME, luck.randrange(size), luck.randbytes(luck.choice((60, 512, PAGE))))
        with opened(data) as station:
            StorageKeeper(station.table).tick()
            saved = moves_of(station.table)
        assert all(moves == played[1][game][: len(moves)] for game, moves in saved.items())
        saved_moves.append(sum(map(len, saved.values())))
    assert sorted(saved_moves)[7] > 0.75 * sum(map(len, played[1].values()))


@pytest.mark.parametrize("loss", ["noise", "emptied", "garbled text"])
def test_the_spare_gives_back_what_the_file_has_lost_and_is_never_spoilt_by_it(data, played, loss):
    path = data / FILE_NAME
    with opened(data) as station:
        station.table.check_storage()
    garbled = path.read_bytes().replace(b'{"kind":"move"', b'{"kind"#"move"', 3)
    path.write_bytes({"noise": bytes(range(256)) * 99, "emptied": b"", "garbled text": garbled}[loss])
    with opened(data) as station:
        station.table.check_storage()
        assert moves_of(station.table) == played[1]
        assert station.table.game.id == 4 and station.table.now.seq > played[2]
    with opened(data) as station:
        station.table.check_storage()
        assert not station.table.now.problems


def test_damage_during_a_game_loses_none_of_its_moves_and_play_goes_on(data, clock):
    with opened(data) as station:
        table, keeper = station.table, StorageKeeper(station.table, clock)
        keeper.tick()
        play(table, random.Random(5), 5)
        record, seq = table.game.record(), table.now.seq
        table.journal.close()
        (data / FILE_NAME).write_bytes(b"damage" * 9000)
        with pytest.raises(Refusal, match="storage_failed"):
            table.undo()
        keeper.tick()
        assert table.game.record() == record and table.now.seq > seq and len(moves_of(table)) == 4
        table.undo()


@pytest.mark.parametrize("fault", [lambda data: full_disk(), read_only], ids=["full", "read-only"])
def test_a_damaged_file_on_a_disk_that_takes_nothing_waits_for_the_disk(data, played, clock, fault):
    overwrite(data / FILE_NAME, 0, b"no longer a database")
    damaged = (data / FILE_NAME).read_bytes()
    with fault(data):
        station = open_station(data, Settings(camera="none"), StillCamera)
    with closing(station):
        assert (
            "cannot be repaired yet" in problems(station.table) and (data / FILE_NAME).read_bytes() == damaged
        )
        StorageKeeper(station.table, clock).tick()
        assert moves_of(station.table) == played[1]


def test_the_spare_is_renewed_between_games_and_only_after_a_change(table, clock):
    keeper, spare = StorageKeeper(table, clock), table.journal.path.with_suffix(".spare")
    table.start("chimera", NAMES, {"target": 1})
    keeper.tick()
    first = spare.stat().st_ino
    table.check_storage()
    make(table, "0 bid 20")
    clock.now += SPARE_AGE + 1
    keeper.tick()
    assert spare.stat().st_ino == first
    play(table, random.Random(1))
    keeper.tick()
    assert table.game.status.over and spare.stat().st_ino != first


def test_games_of_a_newer_version_are_refused_and_left_alone(data):
    with closing(sqlite3.connect(data / FILE_NAME)) as db:
        db.execute("PRAGMA user_version = 99")
    before = (data / FILE_NAME).read_bytes()
    with pytest.raises(Refusal, match="newer_format"), opened(data):
        pass
    assert (data / FILE_NAME).read_bytes() == before


@pytest.mark.parametrize("name", ["access.json", "preferences.json"])
@pytest.mark.parametrize(
    "text", ["", "[1]", "null", '{"code": 5, "pin": 7, "area": 3}', '{"code": "1", "guests": 1}']
)
def test_a_damaged_small_file_costs_only_itself(tmp_path, name, text):
    (tmp_path / name).write_text(text)
    with opened(tmp_path) as station:
        guest = Guest(create_app(station, None).test_client())
        assert guest.post("/page/join", json={"code": "424242"}).status_code == 200
        assert guest.post("/page/owner/language", json={"language": "vi"}).status_code == 200
        assert guest.start().status_code == 201
