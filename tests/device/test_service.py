"""`companion serve` as systemd runs it."""

import configparser
import os
import shutil
import signal
import socket
import subprocess
import sys
import threading
import time
from pathlib import Path

import pytest

from benchmarks.service_parts import NAMES, PATIENCE, Service, wait_until
from companion.cli import running
from companion.device import network
from companion.device.notify import notify
from companion.settings import Settings
from tests.support import choose, make, shown

UNIT = Path(__file__).parents[2] / "systemd" / "table-companion.service"


@pytest.fixture
def systemd(monkeypatch):
    """Its end of the notification socket."""
    if sys.platform != "linux":
        pytest.skip("systemd is Linux's")
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as line:
        line.bind("")
        line.settimeout(PATIENCE)
        monkeypatch.setenv("NOTIFY_SOCKET", "@" + line.getsockname()[1:].decode())
        yield line


def test_it_reports_ready_keeps_a_second_instance_out_stops_cleanly_and_resumes(systemd, tmp_path):
    with Service(tmp_path, "--panel", "oled") as first:  # with neither an OLED nor pins to be found
        assert [systemd.recv(99) for _ in range(2)] == [b"READY=1", b"WATCHDOG=1"]
        first.ready().ask("/api/games", {"game": "chimera", "players": NAMES})
        seq = first.move(0, "bid 20")[1]["seq"]
        with Service(tmp_path) as second:
            assert second.process.wait(PATIENCE) == 1 and "already using" in second.log
        first.process.send_signal(signal.SIGTERM)
        assert first.process.wait(PATIENCE) == 0 and "Traceback" not in first.log
        assert b"STOPPING=1" in iter(lambda: systemd.recv(99), b"")
        assert not list(tmp_path.glob("*-wal"))
    with Service(tmp_path) as again:
        assert again.ready().ask("/api/moves", {"seat": 1, "move": "pass", "seq": seq})[0] == 200


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_ctrl_c_while_the_cameras_process_starts_shows_no_traceback(tmp_path):
    """A terminal signals the whole group of processes, so the child must be in none of ours."""
    start = "import os; os.setpgrp(); import companion.__main__"
    with Service(tmp_path / "data", "--camera", str(tmp_path), program=("-c", start)) as service:
        assert os.getpgid(service.ready().child()) != service.process.pid
        os.killpg(service.process.pid, signal.SIGINT)
        assert (service.process.wait(PATIENCE), service.log) == (0, "")


def test_a_port_in_use_stops_a_laptop_with_the_reason(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        with Service(tmp_path, "--port", port) as service:
            assert service.process.wait(PATIENCE) == 1
            assert service.log.strip().endswith(f"port {port} cannot be opened: Address already in use")


def test_a_mistyped_system_setting_is_shown_and_the_table_still_starts(tmp_path):
    (tmp_path / "settings.conf").write_text("language = en\ndisplay = ssd1305\n")
    start = f"import companion.settings as s, pathlib; s.SYSTEM_FILE = pathlib.Path({str(tmp_path)!r}, 'settings.conf')"
    with Service(tmp_path, program=("-c", f"{start}; import companion.__main__")) as service:
        (problem,) = service.ready().table["view"]["table"]["problems"]
        assert "line 2" in problem and problem in service.log


def run_while(monkeypatch, station, panel, script, panel_answers=lambda: True):
    """Runs the table's loop here, and `script` beside it. `script` is given what systemd was told so far."""
    told, stop, failures = [], [], []
    monkeypatch.setattr(running, "_TICK", 0.005)
    monkeypatch.setattr(running, "notify", told.append)
    monkeypatch.setattr(signal, "signal", lambda number, handler: stop.append(handler))

    def beside():
        try:
            wait_until(lambda: "WATCHDOG=1" in told)
            script(told)
        except BaseException as error:
            failures.append(error)
        stop[0](signal.SIGINT, None)

    threading.Thread(target=beside, daemon=True).start()
    running.run_table(station, panel, "", panel_answers=panel_answers)
    if failures:
        raise failures[0]


def listen_on(station, port):
    station.settings = Settings(host="127.0.0.1", port=port)


def test_the_watchdog_is_fed_only_while_the_table_and_the_keys_answer(monkeypatch, station, panel):
    listen_on(station, 0)
    keys_heard = [True]

    def script(told):
        def feeds():
            before = len(told)
            time.sleep(0.2)
            return len(told) - before

        with station.table.lock:
            assert feeds() <= 1  # one may have been on its way
        wait_until(lambda: feeds() > 1)
        keys_heard[0] = False
        assert feeds() <= 1

    run_while(monkeypatch, station, panel, script, lambda: keys_heard[0])


def test_with_a_panel_the_game_goes_on_without_its_port_and_shows_the_address_when_it_comes(
    monkeypatch, station, panel, chimera
):
    make(chimera, "0 bid 20")
    taken = socket.create_server(("127.0.0.1", 0))
    port = taken.getsockname()[1]
    listen_on(station, port)

    def script(told):
        assert "READY=1" in told and str(port) in chimera.now.problems["web"]() and station.join_url is None
        taken.close()
        wait_until(lambda: f":{port}" in shown(panel))
        assert not chimera.now.problems

    run_while(monkeypatch, station, panel, script)


def test_a_new_table_offers_the_hotspots_code_once_that_is_open(monkeypatch, station, panel):
    listen_on(station, 0)

    def script(told):
        station.wifi = lambda: ("Table-123", "k7m2p9x4qa")
        wait_until(lambda: "Wi-Fi" in [key.label for key in panel.screen().keys if key])

    run_while(monkeypatch, station, panel, script)
    choose(panel, "Wi-Fi")
    assert "Table-123" in shown(panel)


def test_a_long_repair_keeps_systemd_waiting(systemd, chimera, monkeypatch):
    monkeypatch.setattr("companion.device.notify._ASK_EVERY", -1)
    chimera.journal.damaged = True
    chimera.check_storage()
    assert systemd.recv(99).split() == [b"WATCHDOG=1", b"EXTEND_TIMEOUT_USEC=60000000"]


def test_without_a_network_the_panel_says_so(monkeypatch, station, panel):
    monkeypatch.setattr("psutil.net_if_addrs", dict)
    station.address = lambda: network.reachable_address("0.0.0.0", 8080)
    choose(panel, "EN")
    assert "No network" in shown(panel)
    assert network.reachable_address("::1", 80) == "[::1]:80"


def test_notifying_a_systemd_that_is_gone_is_harmless(systemd, monkeypatch, tmp_path):
    notify("READY=1")
    monkeypatch.setenv("NOTIFY_SOCKET", str(tmp_path / "gone"))
    notify("WATCHDOG=1")
    assert systemd.recv(99) == b"READY=1"


def test_the_unit_is_not_root_and_hides_no_device():
    unit = configparser.ConfigParser(interpolation=None)
    unit.read(UNIT)
    service = unit["Service"]
    assert (service["Type"], service["User"], service["Restart"]) == ("notify", "table-companion", "always")
    assert set(service["SupplementaryGroups"].split()) == {"video", "gpio", "i2c"}
    assert {"AF_UNIX", "AF_NETLINK"} <= set(service["RestrictAddressFamilies"].split())
    assert not any(
        name in service for name in ("PrivateDevices", "DevicePolicy", "ProtectClock", "ProcSubset")
    )
    assert "After" not in unit["Unit"] and int(service["WatchdogSec"]) > 0


@pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="systemd-analyze is not installed")
def test_systemd_finds_no_fault_in_the_unit(tmp_path):
    unit = tmp_path / UNIT.name
    unit.write_text(UNIT.read_text().replace("/opt/table-companion/venv/bin/companion", sys.executable))
    done = subprocess.run(["systemd-analyze", "verify", unit], capture_output=True, text=True)
    assert done.returncode == 0 and UNIT.name not in done.stderr
