"""The installer's files, laid out under DESTDIR. `install_in_chroot.sh` runs the rest of it for real."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from companion.device import check_appliance, hotspot
from companion.settings import Settings, load_settings

FOLDER = Path(__file__).parents[2] / "firmware_config"
STOCK = "#dtparam=i2c_arm=on\ndtparam=audio=on\ncamera_auto_detect=1\n\n[cm5]\ndtoverlay=dwc2,dr_mode=host\n"
I2C, SPEED = "dtparam=i2c_arm=on", "dtparam=i2c_arm_baudrate=400000"

pytestmark = pytest.mark.skipif(not shutil.which("dpkg-query"), reason="the installer is for Debian")


class Pi:
    def __init__(self, root):
        self.root, self.boot = root, root / "boot/firmware/config.txt"
        self.boot.parent.mkdir(parents=True)
        self.boot.write_text(STOCK)
        (root / "etc").mkdir()
        (root / "etc/os-release").write_text("VERSION_CODENAME=trixie\n")
        (root / "etc/hostname").write_text("raspberrypi\n")
        (root / "etc/hosts").write_text("127.0.0.1\tlocalhost\n127.0.1.1\t\traspberrypi\n")

    def install(self, *options, status=0):
        command = ["bash", FOLDER / "install.sh", *options]
        done = subprocess.run(
            command, env=os.environ | {"DESTDIR": str(self.root)}, capture_output=True, text=True
        )
        assert done.returncode == status, done.stderr
        return done.stdout + done.stderr

    def files(self):
        paths = filter(Path.is_file, self.root.rglob("*"))
        return {
            str(path.relative_to(self.root)): (path.read_bytes(), path.stat().st_mtime_ns) for path in paths
        }


@pytest.fixture
def pi(tmp_path):
    return Pi(tmp_path / "a pi")


def test_a_dry_run_says_what_it_would_do_and_changes_nothing(pi):
    before = pi.files()
    said = pi.install("--dry-run", "--name", "table-1", "--country", "vn")
    assert pi.files() == before and not (pi.root / "var").exists()
    assert all(words in said for words in ("make-venv.sh", "config.txt", "do_wifi_country VN", "hostname"))


def test_install_again_and_uninstall_keep_what_is_the_owners(pi, monkeypatch):
    assert "http://table-1.local:8080/" in pi.install("--name", "Table-1")
    assert pi.boot.read_text().splitlines()[-4:-1] == ["[all]", I2C, SPEED]
    assert (pi.root / "etc/hosts").read_text().split() == ["127.0.0.1", "localhost", "127.0.1.1", "table-1"]
    monkeypatch.setattr(hotspot, "LOGIN_FILE", pi.root / hotspot.LOGIN_FILE.relative_to("/"))
    name, password = hotspot.read_login()
    (profile,) = pi.root.rglob("*.nmconnection")
    assert {f"id={hotspot.PROFILE}", f"ssid={name}", f"psk={password}", "channel=6"} <= set(
        profile.read_text().splitlines()
    )
    assert len(password) == 10 and profile.stat().st_mode & 0o777 == 0o600

    owners = {
        "etc/table-companion/settings.conf": b"port = 8081\n",
        "var/lib/table-companion/games.sqlite3": b"games",
    }
    for path, data in owners.items():
        (pi.root / path).write_bytes(data)
    before = pi.files()
    assert ":8081" in pi.install("--name", "table-1") and pi.files() == before

    pi.install("--uninstall")
    left = {path: data for path, (data, _time) in pi.files().items() if "companion" in path}
    assert left.pop("etc/table-companion/hotspot.conf") and pi.boot.read_text() == STOCK
    assert left == owners | {"boot/firmware/config.txt.before-table-companion": STOCK.encode()}


@pytest.mark.parametrize(
    ("owners", "added"),
    [
        (f"{I2C}\n", [SPEED]),
        (f"{I2C} # by hand\r\n", [SPEED]),
        ("dtparam=audio=on,i2c_arm=on,i2c_arm_baudrate=100000\n", []),
        (f"{I2C}\ndtparam=i2c_arm=off\n", [I2C, SPEED]),
        (f"[pi3]\n{I2C}\n", [I2C, SPEED]),
        ("arm_64bit=1", [I2C, SPEED]),
        ("# table-companion: begin\narm_64bit=1\n", [I2C, SPEED]),
    ],
)
def test_boot_lines_are_never_doubled_and_none_of_the_owners_is_lost(pi, owners, added):
    pi.boot.write_bytes(owners.encode())
    pi.install()
    pi.install()
    text = pi.boot.read_bytes().decode()
    assert (
        text.startswith(owners) and re.findall("^dtparam.*", text.removeprefix(owners), re.MULTILINE) == added
    )


@pytest.mark.parametrize("options", [["--name", "a b"], ["--name"], ["--country", "Vietnam"], ["--purge"]])
def test_wrong_usage_changes_nothing(pi, options):
    before = pi.files()
    assert options[0] in pi.install(*options, status=2) and pi.files() == before


def test_an_older_system_is_refused_by_name(pi):
    (pi.root / "etc/os-release").write_text("VERSION_CODENAME=bullseye\n")
    assert "bullseye" in pi.install(status=1)


def test_the_wiring_is_that_of_the_default_settings_and_of_a_real_header():
    from gpiozero.pins.mock import MockFactory

    header = MockFactory().board_info.headers["J8"].pins
    rows = re.findall(
        r" ([0-9]+) +(3.3 V|ground|GPIO [0-9]+)$", (FOLDER / "wiring.txt").read_text(), re.MULTILINE
    )
    names = {"3.3 V": "3V3", "ground": "GND"}
    assert [header[int(pin)].name for pin, _ in rows] == [
        names.get(signal, signal.replace(" ", "")) for _, signal in rows
    ]
    used = [int(signal[5:]) for _, signal in rows if signal.startswith("GPIO")]
    assert used == [2, 3, *Settings.buttons, Settings.buzzer]


@pytest.mark.parametrize(
    ("country", "own", "hertz"), [("TW", "", 60), ("VN", "", 50), ("TW", "mains_hz = 50", 50)]
)
def test_the_mains_frequency_follows_the_country_unless_the_owner_set_it(pi, country, own, hertz):
    settings = pi.root / "etc/table-companion/settings.conf"
    if own:
        settings.parent.mkdir()
        settings.write_text(own)
    for _twice in range(2):
        pi.install("--country", country)
    assert load_settings(settings) == (Settings(mains_hz=hertz), [])


def test_it_tells_the_owner_how_to_get_in_and_leaves_the_doctor_nothing_to_find(pi, monkeypatch):
    monkeypatch.setattr(check_appliance, "ROOT", pi.root)
    home = pi.root / "run/NetworkManager/system-connections/netplan-wlan0-Home.nmconnection"
    home.parent.mkdir(parents=True)
    home.write_text("[connection]\nid=netplan-wlan0-Home\nuuid=1\ntype=wifi\n[wifi-security]\npsk=secret\n")
    said = pi.install()
    assert (
        re.search(r"Wi-Fi name: Table-\d+\n +Wi-Fi password: \w{10}\n", said) and "pin --if-missing" in said
    )
    kept = pi.root / "etc/NetworkManager/system-connections/kept-wlan0-Home.nmconnection"
    assert (
        "psk=secret" in kept.read_text()
        and "uuid" not in kept.read_text()
        and kept.stat().st_mode & 0o77 == 0
    )
    assert [finding.ok for finding in check_appliance.check_appliance(Settings())] == [True]
    kept.unlink()
    monkeypatch.setattr(check_appliance, "POINTER_BITS", 32)
    found = check_appliance.check_appliance(Settings(port=80, camera="/home/an/cards"))
    for finding, words in zip(
        found, ("32-bit", "forget its Wi-Fi", "port 80", "/home/an/cards"), strict=True
    ):
        assert finding.ok is False and words in finding.message


def test_a_32_bit_system_is_turned_away(pi, tmp_path, monkeypatch):
    (tmp_path / "dpkg").write_text("#!/bin/sh\necho armhf\n")
    (tmp_path / "dpkg").chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}:{os.environ['PATH']}")
    assert "64-bit" in pi.install(status=1)
