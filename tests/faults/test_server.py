"""waitress on loopback: streams, uploads and double taps."""

import io
import random
import socket
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import pytest
from PIL import Image

from benchmarks.service_parts import PATIENCE, Phone, ask, upload, wait_until
from companion.storage import backup
from tests.faults.disks import full_disk
from tests.support import CODE, NAMES, PIN, make
from web import bodies
from web import server as web_server
from web import streams as web_streams
from web.context import EXTENSION
from web.server import Server
from web.streams import KEPT_FOR_GUESTS, MOST_STREAMS


@pytest.fixture
def server(app):
    server = Server(app, "127.0.0.1", 0)
    yield server
    server.stop()


@pytest.fixture
def streams(app):
    return app.extensions[EXTENSION].streams


def at_once(count, act):
    with ThreadPoolExecutor(count) as pool:
        return list(pool.map(lambda _each: act(), range(count)))


def test_a_double_tap_makes_one_game_and_one_move(server, table):
    started = at_once(6, lambda: ask(server.port, "/api/games", {"game": "chimera", "players": NAMES}))
    assert {status for status, _table in started} == {201} and len(table.journal.summaries()) == 1
    move = {"seat": 0, "move": "bid 20", "seq": table.now.seq}
    assert (
        sorted(status for status, _ in at_once(6, lambda: ask(server.port, "/api/moves", move)))
        == [200] + [409] * 5
    )


def test_a_phone_is_sent_every_change_also_of_a_burst(server, chimera):
    with closing(Phone(server.port)) as phone:
        tables = phone.tables()
        first = next(tables)["seq"]
        with chimera.lock:
            make(chimera, "0 bid 20", "1 pass", "2 pass", "0 play 3")
        assert [next(tables)["seq"] - first for _move in range(4)] == [1, 2, 3, 4]


def test_strangers_cannot_take_every_stream_and_closed_ones_are_freed(server, chimera, station, streams):
    cookie = f"table={station.access.admit(CODE, 'a player')}"
    with ExitStack() as phones:

        def statuses(count, cookie=""):
            return [
                phones.enter_context(closing(Phone(server.port, cookie=cookie))).status for _ in range(count)
            ]

        assert statuses(MOST_STREAMS - KEPT_FOR_GUESTS + 1)[-2:] == [200, 503]
        assert statuses(KEPT_FOR_GUESTS + 1, cookie)[-2:] == [200, 503]
        assert ask(server.port, "/api/events")[1]["error"] == "too_busy"
        assert ask(server.port, "/api/moves", {"seat": 0, "move": "pass", "seq": 1})[0] == 200
        assert server.answers()
    wait_until(lambda: streams.open == 0)


def test_a_stream_that_nobody_reads_ends_by_itself(server, streams, monkeypatch):
    monkeypatch.setattr(web_streams, "_LIFE", 0.2)
    with closing(Phone(server.port)) as phone:
        assert phone.status == 200
        wait_until(lambda: streams.open == 0)


def test_stopping_ends_the_streams(app):
    server = Server(app, "127.0.0.1", 0)
    with closing(Phone(server.port)) as phone:
        tables = phone.tables()
        next(tables)
        server.stop()
        assert list(tables) == []


def test_48_megapixel_uploads_are_read_one_at_a_time_while_the_game_goes_on(server, chimera, station):
    photo = io.BytesIO()
    Image.new("L", (8000, 6000), 90).save(photo, "JPEG")
    call, inside, most, go_on = station.vision.call, [], [], threading.Event()

    def counted(*job):
        inside.append(job)
        most.append(len(inside))
        go_on.wait(PATIENCE)
        try:
            return call(*job)
        finally:
            inside.pop()

    station.vision.call = counted
    with ThreadPoolExecutor(10) as pool:
        sent = [pool.submit(upload, server.port, "/api/photos", "photo", photo.getvalue()) for _ in range(10)]
        wait_until(lambda: sum(future.done() for future in sent) == 2)
        assert ask(server.port, "/api/moves", {"seat": 0, "move": "pass", "seq": 1})[0] == 200
        go_on.set()
    assert sorted(future.result()[0] for future in sent) == [200] * 8 + [503] * 2 and max(most) == 1


def begin_upload(port, length, path="/api/photos"):
    line = socket.create_connection(("127.0.0.1", port), PATIENCE)
    head = f"POST {path} HTTP/1.1\r\nHost: x\r\nContent-Length: {length}\r\n\r\n"
    line.sendall(head.encode())
    return line


@pytest.mark.parametrize(("path", "length"), [("/api/photos", 10**9), ("/page/owner/restore", 10**10)])
def test_a_body_beyond_its_limit_is_refused_before_it_is_sent(server, path, length):
    with begin_upload(server.port, length, path) as line:
        answer = line.makefile("rb").read()
    assert b"HTTP/1.1 413" in answer and b'"too_large"' in answer


def test_a_backup_larger_than_any_other_body_is_made_and_restores(server, chimera, station, monkeypatch):
    monkeypatch.setattr(backup, "_IN_MEMORY", 100_000)
    server._server.adj.max_request_body_size = 100_000
    station.decks.save("Large", deck := random.Random(1).randbytes(300_000))
    packed = ask(server.port, "/page/owner/backup.zip", X_Owner_Pin=PIN)[1]
    station.decks.remove("Large")
    assert upload(server.port, "/page/owner/restore", "backup", packed, X_Owner_Pin=PIN)[0] == 200
    assert station.decks.read("Large") == deck


def test_no_upload_takes_the_room_that_moves_need(server, chimera, monkeypatch):
    monkeypatch.setattr(bodies, "KEPT_FREE", 10**15)
    status, answer = upload(server.port, "/api/photos", "photo", bytes(300_000))
    assert (status, answer["error"]) == (507, "storage_failed")
    assert ask(server.port, "/api/moves", {"seat": 0, "move": "pass", "seq": 1})[0] == 200


def test_an_upload_on_a_full_disk_is_answered(server):
    with full_disk():
        status, answer = upload(server.port, "/api/photos", "photo", bytes(3_000_000))
    assert (status, answer["error"]) == (507, "storage_failed")
    assert ask(server.port, "/api/table")[0] == 200


def test_an_idle_connection_does_not_outlive_a_clock_that_is_set_back(server, monkeypatch):
    with socket.create_connection(("127.0.0.1", server.port), PATIENCE) as idle:
        wait_until(lambda: server._server.active_channels)
        server._server.adj.channel_timeout = server._server.adj.cleanup_interval = 0.1
        monkeypatch.setattr(time, "time", lambda now=time.time: now() - 86_400)
        assert idle.recv(1) == b""


def test_the_watchdog_learns_that_no_thread_is_left_to_answer(server, monkeypatch):
    assert server.answers()
    monkeypatch.setattr(web_server, "_ANSWER_TIME", 0.05)
    dispatcher = server._server.task_dispatcher
    dispatcher.set_thread_count(0)
    wait_until(lambda: not dispatcher.threads)
    assert not server.answers()
