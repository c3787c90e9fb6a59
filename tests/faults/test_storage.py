"""Disks that fill or turn read-only, power cuts, and damaged files."""

import random
import shutil
import sqlite3
from contextlib import ExitStack, closing, contextmanager

import pytest

from benchmarks.service_kills import survive
from benchmarks.service_parts import play
from companion.errors import Refusal
from companion.panel import Panel
from companion.panel.screen import Key, Screen
from companion.settings import Settings
from companion.station import open_station
from companion.storage.database import log_of, remove
from companion.storage.disk import write_atomically
from companion.storage.journal import FILE_NAME
from companion.storage.keeper import CHECK_AGE, RETRY, StorageKeeper
from companion.storage.lock import is_running
from companion.storage.salvage import is_sound
from tests.faults.disks import full_disk, read_only
from tests.support import NAMES, Guest, StillCamera, make, shown
from web import create_app

PAGE = 4096
SPARE = "games.spare"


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
    shutil.copytree(data, copy, ignore=shutil.ignore_patterns("*-shm"))
    return copy


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    """A closed data folder with four games, and their moves."""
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
        panel.open(lambda: Screen(keys=[Key("Bid", lambda: panel.move(0, ("bid", "20")))]))
        panel.press(0)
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
    with chimera.journal.reading() as db:
        assert [db.execute(f"PRAGMA {name}").fetchone()[0] for name in ("journal_mode", "synchronous")] == [
            "wal",
            2,
        ]


def test_a_log_cut_short_anywhere_loses_nothing_or_with_no_spare_only_what_was_cut(chimera, tmp_path):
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
        spared = number % 2
        if not spared:
            remove(copy / SPARE)
        kept = next(
            (at for at in range(cut, len(whole)) if torn[at - cut : at - cut + 1] != whole[at : at + 1]), 1e9
        )
        with opened(copy) as station:
            game = station.table.now.game
            expected = [record for size, record in marks if size <= kept or spared]
            assert (game and game.record()) == (expected[-1] if expected else None)
            station.table.start("chimera", ["X", "Y", "Z"], {})
            assert is_sound(station.table.journal.path) and (spared or not station.table.now.problems)


def test_kills_at_random_moments_lose_no_acknowledged_move(tmp_path):
    assert survive(tmp_path, kills=4, seed=3, while_starting=0)["moves, undos and new games"] >= 4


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


def test_any_lost_page_costs_no_move(played, tmp_path):
    pages = (played[0] / FILE_NAME).stat().st_size // PAGE
    for page in [*range(6), *range(6, pages, 4)]:
        data = shutil.copytree(played[0], tmp_path / str(page))
        overwrite(data / FILE_NAME, page * PAGE, random.Random(page).randbytes(PAGE))
        assert reopened_after_damage(data) == played[1]


def test_damage_in_both_files_costs_nothing_that_either_still_has(data, played):
    size = (data / FILE_NAME).stat().st_size
    overwrite(data / FILE_NAME, size - 2 * PAGE, bytes(PAGE))
    overwrite(data / SPARE, size - 6 * PAGE, bytes(PAGE))
    assert reopened_after_damage(data) == played[1]


def test_with_no_spare_a_file_cut_short_keeps_the_games_that_came_before(data, played):
    path = data / FILE_NAME
    remove(data / SPARE)
    path.write_bytes(path.read_bytes()[: -3 * PAGE - 100])
    saved = reopened_after_damage(data)
    assert saved[1] == played[1][1] and all(
        moves == played[1][game][: len(moves)] for game, moves in saved.items()
    )


def test_two_files_of_noise_are_set_aside_and_a_new_game_starts(data):
    for name in (FILE_NAME, SPARE):
        (data / name).write_bytes(random.Random(1).randbytes(30_000))
    assert reopened_after_damage(data) == {}


def test_with_no_spare_damage_anywhere_leaves_each_game_a_true_beginning(played, tmp_path):
    luck, saved_moves = random.Random(4), []
    for trial in range(15):
        data = shutil.copytree(played[0], tmp_path / str(trial))
        remove(data / SPARE)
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


@pytest.mark.parametrize("trouble", ["missed a move", "damaged"])
def test_a_spare_in_trouble_is_renewed_and_then_keeps_up_again(data, clock, trouble):
    with opened(data) as station:
        table, keeper = station.table, StorageKeeper(station.table, clock)
        keeper.tick()
        if trouble == "damaged":
            overwrite(data / SPARE, (data / SPARE).stat().st_size - 5 * PAGE, bytes(PAGE))
        else:
            table.journal.spare.close()
        table.pause()
        clock.now += (CHECK_AGE if trouble == "damaged" else RETRY) + 1
        keeper.tick()
        table.resume(1)
        play(table, random.Random(1), 5)
        moves = moves_of(table)
        assert not table.now.problems
    (data / FILE_NAME).write_bytes(b"noise" * 9000)
    assert reopened_after_damage(data) == moves


@pytest.mark.parametrize("behind", [False, True], ids=["current", "behind"])
def test_no_spare_brings_a_deleted_game_back(data, behind):
    with opened(data) as station:
        station.table.start("chimera", ["Forget", "Me", "Please"], {})
        if behind:
            station.table.journal.spare.close()
        station.table.delete(5)
        station.table.check_storage()
        cut_power(data, data.with_name("cut"))
    assert not any(b"Forget" in path.read_bytes() for path in data.with_name("cut").glob("games.*"))
    (data / FILE_NAME).write_bytes(b"noise" * 9000)
    with opened(data) as station:
        assert sorted(moves_of(station.table)) == [1, 2, 3, 4] and station.table.now.game is None
        assert station.table.start("chimera", NAMES, {}).game.id == 6


@pytest.mark.parametrize("older", [False, True], ids=["a fresh copy", "an older copy"])
def test_moves_go_into_a_data_folder_that_was_replaced_while_the_table_ran(chimera, station, tmp_path, older):
    make(chimera, "0 bid 20")
    copy = shutil.copytree(station.data, tmp_path / "copy")
    if older:
        make(chimera, "1 bid 30", "2 pass")
    seq = chimera.now.seq
    station.data.rename(tmp_path / "away")
    with pytest.raises(Refusal, match="storage_failed"):
        chimera.undo()
    copy.rename(station.data)
    if older:
        with pytest.raises(Refusal, match="stale"):
            chimera.undo()
    make(chimera, "1 pass")
    assert chimera.now.seq > seq and is_running(station.data)
    with opened(cut_power(station.data, tmp_path / "after")) as after:
        assert after.table.game.record().endswith("An: bid 20\nBình: pass\n")
        assert after.table.now.seq == chimera.now.seq and not after.table.now.problems


def test_no_move_of_the_old_game_goes_into_a_new_folder_that_took_nothing_at_first(chimera, station, data):
    station.data.rename(data.with_name("away"))
    data.rename(station.data)
    with read_only(station.data):
        chimera.follow_surroundings()
    with pytest.raises(Refusal, match="stale"):
        make(chimera, "0 bid 20")
    assert chimera.game.id == 4


def test_a_second_table_is_kept_out_of_a_read_only_folder(data):
    with read_only(data), opened(data), pytest.raises(Refusal, match="already_running"), opened(data):
        pass
    assert not is_running(data)


def test_of_two_tables_whose_folder_could_not_be_made_only_one_ever_writes(tmp_path):
    with ExitStack() as stack:
        with read_only(tmp_path):
            one, other = (stack.enter_context(opened(tmp_path / "new")).table for _table in range(2))
        one.start("chimera", NAMES, {})
        with pytest.raises(Refusal, match="already_running"):
            other.start("chimera", NAMES, {})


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


def test_a_file_is_synced_before_it_takes_the_old_ones_place_and_its_folder_after(tmp_path, monkeypatch):
    (path := tmp_path / "file").write_bytes(b"old")
    held = []
    monkeypatch.setattr("os.fsync", lambda _handle: held.append(path.read_bytes()))
    write_atomically(path, b"new")
    assert held == [b"old", b"new"] and list(tmp_path.iterdir()) == [path]
