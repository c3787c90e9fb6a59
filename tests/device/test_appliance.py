"""The hotspot and Shut down, with the system's commands replaced."""

import socket
import subprocess
from functools import cache, partial
from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from companion.access import party
from companion.cli.serve import _shut_down
from companion.device import hotspot as module
from companion.device.hotspot import IDLE, PATIENCE, PROFILE, Hotspot, read_login
from companion.device.network import own_address, reachable_address
from companion.panel.drawing import draw
from companion.settings import Settings
from tests.support import choose, shown

LOGIN = ("Table-123", "k7m2p9x4qa")


class System:
    """Answers as nmcli and busctl do, with one radio."""

    def __init__(self):
        self.profiles, self.active = ["Cafe\\: guests", PROFILE], None
        self.refusal, self.commands = "", []

    def address(self):
        return {None: None, PROFILE: "10.42.0.1"}.get(self.active, "192.168.1.5")

    def run(self, command, **options):
        self.commands.append(command)
        output = ""
        match command:
            case ("nmcli", "--terse", "--fields", "TYPE,NAME", "connection", "show", *only):
                names = [name for name in self.profiles if not only or name == self.active]
                output = "loopback:lo\n" + "".join(f"802-11-wireless:{name}\n" for name in names)
            case _ if self.refusal:
                return subprocess.CompletedProcess(command, 4, "", self.refusal)
            case ("nmcli", "--wait", _, "connection", "up", "id", name):
                self.active = name
            case ("nmcli", "connection", "down", "id", self.active):
                self.active = None
            case _:
                assert command[0] == "busctl"
        return subprocess.CompletedProcess(command, 0, output, "")


@pytest.fixture(autouse=True)
def system(monkeypatch):
    system = System()
    monkeypatch.setattr(subprocess, "run", system.run)
    monkeypatch.setattr(module, "own_address", system.address)
    return system


@pytest.fixture
def phones():
    return []


@pytest.fixture
def wait(station, clock, phones):
    @cache
    def hotspot():
        """Made on first use, so that a test can change the settings before."""
        made = Hotspot(station, LOGIN, lambda: bool(phones), clock)
        station.wifi = made.login
        return made

    def wait(seconds):
        tick = hotspot().tick
        for _tick in range(int(seconds / 5)):
            clock.now += 5
            tick()
        return station.wifi()

    return wait


def test_it_stays_shut_on_a_network_and_through_a_short_outage(wait, system):
    assert wait(PATIENCE - 10) is None
    system.active = system.profiles[0]
    assert wait(3600) is None and len(system.commands) == 1
    system.active = None
    assert wait(PATIENCE - 10) is None


def test_without_a_network_it_opens_and_the_oled_shows_how_to_join(wait, system, station, panel):
    station.address = lambda: "10.42.0.1:8080"
    assert wait(PATIENCE) == LOGIN and system.active == PROFILE
    choose(panel, "EN", "Menu", "Join by phone", "Wi-Fi")
    assert all(part in shown(panel) for part in LOGIN)
    code = np.pad(np.asarray(draw(panel.screen()).convert("L"))[:, :64], 8, constant_values=255)
    text, corners, _ = cv2.QRCodeDetector().detectAndDecode(code.repeat(4, 0).repeat(4, 1))
    if not text and corners is not None and cv2.__version__.startswith("4."):
        pytest.skip("Debian's OpenCV finds QR codes, but is built without their decoder")
    assert text == "WIFI:T:WPA;S:Table-123;P:k7m2p9x4qa;;"


def test_it_looks_for_a_known_network_again_only_when_nobody_is_using_it(wait, system, phones):
    phones.append("An's")
    assert wait(3 * IDLE) == LOGIN and sum("up" in command for command in system.commands) == 1
    phones.clear()
    assert wait(IDLE) is None and wait(PATIENCE) == LOGIN
    assert wait(IDLE) is None
    system.active = system.profiles[0]
    assert wait(IDLE) is None


def test_it_stays_open_in_mid_game_while_every_phone_is_locked(wait, system, chimera):
    assert wait(PATIENCE) == wait(6 * IDLE) == LOGIN
    assert not any("down" in command for command in system.commands)
    wait(party.IDLE)
    assert any("down" in command for command in system.commands)


def test_a_vpn_or_a_pulled_cable_is_no_network(monkeypatch):
    links = {"lo": "127.0.0.1", "tailscale0": "100.64.0.2", "eth0": "192.168.1.9"}
    found = {name: [SimpleNamespace(family=socket.AF_INET, address=at)] for name, at in links.items()}
    monkeypatch.setattr("psutil.net_if_addrs", lambda: found)
    monkeypatch.setattr(
        "psutil.net_if_stats", lambda: {name: SimpleNamespace(isup=name != "eth0") for name in links}
    )
    assert (own_address(), reachable_address("0.0.0.0", 80)) == (None, "100.64.0.2:80")


def test_with_no_known_network_it_never_closes(wait, system):
    system.profiles = [PROFILE]
    assert wait(3 * IDLE) == LOGIN and not any("down" in command for command in system.commands)


def test_always_opens_it_at_once_and_a_restart_finds_it_open(wait, system, station, clock):
    station.settings, system.active = Settings(hotspot="always"), system.profiles[0]
    assert wait(5) == wait(3 * IDLE) == LOGIN
    system.commands.clear()
    again = Hotspot(station, LOGIN, lambda: False, clock)
    again.tick()
    assert again.login() == LOGIN and not any("up" in command for command in system.commands)


def test_a_hotspot_that_does_not_open_says_why_and_is_tried_again(wait, system, table):
    system.refusal = "Error: No suitable device found"
    assert wait(PATIENCE) is None and "No suitable device" in table.now.problems["hotspot"]()
    system.refusal = ""
    assert wait(PATIENCE + 5) == LOGIN and not table.now.problems


def test_the_login_is_read_from_the_installers_file(monkeypatch, tmp_path):
    monkeypatch.setattr(module, "LOGIN_FILE", tmp_path / "hotspot.conf")
    assert read_login() is None
    module.LOGIN_FILE.write_text("# ours\nname = Table-123\npassword = k7m2p9x4qa\n")
    assert read_login() == LOGIN


@pytest.mark.parametrize(("refusal", "words"), [("", "Shutting down"), ("Access denied", "Access denied")])
def test_the_menu_shuts_down_after_asking_or_says_why_not(panel, station, system, refusal, words):
    station.shut_down, system.refusal = partial(_shut_down, panel), refusal
    choose(panel, "EN", "Menu", "Settings", "Shut down", "No")
    assert not system.commands
    choose(panel, "Shut down", "Yes")
    assert "PowerOff" in system.commands[0] and words in shown(panel)
