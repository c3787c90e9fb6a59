import errno
import json
import os
import socket
import sys

import pytest
from click.testing import CliRunner
from PIL import Image

from companion.cli import cli
from companion.device import check_camera, check_panel, check_system, hotspot
from companion.device.findings import Finding
from companion.device.report import report
from companion.settings import Settings
from tests.faults.disks import full_disk
from tests.support import StillCamera


@pytest.fixture(autouse=True)
def _not_this_computers(monkeypatch, tmp_path):
    monkeypatch.setattr(hotspot, "LOGIN_FILE", tmp_path / "no hotspot")
    monkeypatch.setattr(check_system, "SENSORS", tmp_path)


def said(finding):
    return finding.ok, f"{finding.message} → {finding.fix}"


def doctor(tmp_path, settings, *options):
    (tmp_path / "settings").write_text(f"host = 127.0.0.1\nport = 0\n{settings}")
    return CliRunner().invoke(
        cli, ["doctor", "--config", str(tmp_path / "settings"), "--data", str(tmp_path / "data"), *options]
    )


def test_a_sound_pi_passes_every_check(tmp_path, oled, gpio, pi_camera):
    result = doctor(tmp_path, "camera = pi\npanel = oled", "--json")
    found = {line["part"]: line for line in map(json.loads, result.stdout.splitlines())}
    assert {"settings", "storage", "network", "camera", "recognition", "oled", "buttons"} <= set(found)
    assert result.exit_code == 0 and all(line["ok"] for line in found.values()), found
    assert "2304×1296" in found["camera"]["message"] and " ms" in found["recognition"]["message"]
    assert oled.frames == 2 and oled.open_buses == 0


def test_it_leaves_a_running_tables_parts_alone_and_fails_on_a_bad_setting(tmp_path, station, oled):
    result = doctor(tmp_path, "panel = oled\nbuzzer = loud")
    assert result.exit_code == 1 and "✗ settings" in result.output and "line 4" in result.output
    assert result.output.count("The running table has it") == 3 and oled.frames == 0


@pytest.mark.parametrize(
    ("fault", "words"),
    [
        ({"open_error": errno.ENOENT}, "I2C is off: there is no /dev/i2c-1 → Run sudo raspi-config"),
        ({"open_error": errno.EACCES}, "adduser $USER i2c"),
        ({"address": 0x3D}, "Set i2c_address = 0x3D"),
        ({"plugged": False}, "SDA to 3"),
    ],
)
def test_each_fault_of_the_oled_has_its_fix(oled, fault, words):
    vars(oled).update(fault)
    ok, text = said(check_panel.check_oled(Settings(), 0))
    assert ok is False and words in text


@pytest.mark.parametrize(
    ("pressed", "ok", "words"),
    [
        ((5, 5, 6, 13, 16), True, "All four"),
        ((6, 5, 13, 16), False, "Set buttons = 6, 5, 13, 16"),
        ((5, 6, 16), False, "key 3 → Check the wires to ground and to GPIO 13"),
    ],
)
def test_the_owner_is_asked_to_press_each_button(gpio, monkeypatch, pressed, ok, words):
    monkeypatch.setattr(check_panel, "PRESS_TIME", 0.01)

    def press(request):
        for pin in pressed:
            gpio.drive(pin, 0)
            gpio.drive(pin, 1)

    finding = check_panel.check_buttons(Settings(), press)
    assert finding.ok is ok and words in said(finding)[1]
    assert (12, 1) in gpio.writes


def test_each_fault_of_the_buttons_has_its_fix(gpio, monkeypatch):
    def complaint():
        ok, text = said(check_panel.check_buttons(Settings(), None))
        assert ok is False
        return text

    gpio.taken.add(5)
    assert "GPIO busy" in complaint()
    gpio.taken.clear()
    gpio.levels[6] = 0
    assert "Key 2 is stuck" in complaint()
    monkeypatch.setattr("os.access", lambda path, mode: False)
    assert "adduser $USER gpio" in complaint()
    monkeypatch.setitem(sys.modules, "lgpio", None)
    assert "apt install python3-lgpio" in complaint()


@pytest.mark.parametrize(
    ("state", "words"), [("missing", "ribbon"), ("busy", "fuser"), ("stalled", "ribbon")]
)
def test_each_fault_of_the_camera_has_its_fix(pi_camera, monkeypatch, tmp_path, state, words):
    monkeypatch.setattr(check_camera, "DEVICES", tmp_path)
    pi_camera(state)
    ok, text = said(check_camera.check_camera(Settings(camera="pi"), StillCamera(print)))
    assert ok is False and words in text


def test_a_covered_lens_is_named(tmp_path):
    Image.new("RGB", (1920, 1080)).save(tmp_path / "1.png")
    os.utime(tmp_path / "1.png", (1, 1))
    ok, text = said(check_camera.check_camera(Settings(camera=str(tmp_path)), StillCamera(print)))
    assert ok is False and "lens cover" in text


def test_a_full_disk_and_damaged_games_are_named_and_nothing_is_touched(tmp_path):
    with full_disk():
        finding = check_system.check_storage(tmp_path)
    assert finding.ok is False and "cannot be written" in finding.message
    (tmp_path / "games.sqlite3").write_bytes(b"noise" * 999)
    assert "damaged" in check_system.check_storage(tmp_path).message
    assert [path.name for path in tmp_path.iterdir()] == ["games.sqlite3"]


def test_a_port_in_use_is_a_fault_unless_the_table_has_it():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        settings = Settings(host="127.0.0.1", port=taken.getsockname()[1])
        assert [check_system.check_network(settings, running=running).ok for running in (False, True)] == [
            False,
            True,
        ]


def test_low_voltage_is_named(tmp_path):
    (sensor := tmp_path / "hwmon1").mkdir()
    (sensor / "name").write_text("rpi_volt\n")
    for alarm in (0, 1):
        (sensor / "in0_lcrit_alarm").write_text(f"{alarm}\n")
        assert [finding.ok for finding in check_system.check_power()] == [not alarm]


@pytest.mark.parametrize(
    ("radio", "profiles", "words"),
    [
        ("enabled", [hotspot.PROFILE], "ready"),
        ("disabled", [hotspot.PROFILE], "--country"),
        ("enabled", [], "missing"),
    ],
)
def test_the_hotspot_needs_its_profile_and_a_country(monkeypatch, radio, profiles, words):
    monkeypatch.setattr(hotspot, "read_login", lambda: ("Table-1", "password"))
    monkeypatch.setattr(hotspot, "wifi_profiles", lambda: profiles)
    monkeypatch.setattr(check_system, "run", lambda *command: f"{radio}\n")
    (finding,) = check_system.check_hotspot(Settings())
    assert finding.ok is (words == "ready") and words in said(finding)[1]


def test_a_report_has_the_versions_the_findings_and_the_log_but_no_secret(monkeypatch):
    log = "a: Open http://10.0.0.2/?code=424242 or scan\na: █▀▄\na: Mã bàn: 424242\na: The camera was unplugged\n"
    monkeypatch.setattr("companion.device.report.run", lambda *command: log)
    text = report(
        Settings(camera="http://an:secret@10.0.0.3/video"), [Finding("recognition", True, "250 ms")]
    )
    assert all(words in text for words in ("OpenCV", "250 ms", "unplugged", "http://10.0.0.3/video"))
    assert not any(secret in text for secret in ("424242", "█", "secret"))
