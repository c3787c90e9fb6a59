"""Tries the settings, the disk, the power supply and the network."""

import shutil
import socket
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from companion.device import hotspot
from companion.device.findings import Finding
from companion.device.network import listen, reachable_address
from companion.device.system import run
from companion.errors import Refusal
from companion.i18n import _
from companion.settings import Settings
from companion.storage.disk import write_atomically
from companion.storage.journal import FILE_NAME
from companion.storage.salvage import is_sound
from companion.wording import explain
from vision.cameras.listing import is_pi

SENSORS = Path("/sys/class/hwmon")
LEAST_FREE_MB = 200


def check_settings(faults: Sequence[Refusal]) -> Iterator[Finding]:
    for fault in faults:
        yield Finding("settings", False, explain(fault), _("Correct it. Until then the default is used"))
    if not faults:
        yield Finding("settings", True, _("The settings are understood"))


def check_storage(data: Path) -> Finding:
    finding, probe = partial(Finding, "storage"), data / "doctor"
    try:
        write_atomically(probe, bytes(100_000))
        probe.unlink()
    except Refusal as refusal:
        return finding(
            False,
            _("{folder} cannot be written: {cause}").format(folder=data, **refusal.facts),
            _("Free some space or check its owner. An SD card that has turned read-only must be replaced"),
        )
    free = shutil.disk_usage(data).free // 1_000_000
    message = _("{folder} can be written, and has {free} MB free").format(folder=data, free=free)
    if not is_sound(data / FILE_NAME):
        fix = _("Start the table: it sets the file aside, and saves what can be read")
        return finding(False, _("The stored games are damaged"), fix)
    if free < LEAST_FREE_MB:
        return finding(False, message, _("Free some space, for example with sudo apt clean"))
    return finding(True, message)


def check_power() -> Iterator[Finding]:
    """Only a Pi has this sensor."""
    for alarm in SENSORS.glob("*/in0_lcrit_alarm"):
        if alarm.with_name("name").read_text().strip() != "rpi_volt":
            continue
        if alarm.read_text().strip() == "0":
            yield Finding("power", True, _("The supply's voltage is fine"))
        else:
            fix = _("Use the official power supply: low voltage stops cameras and damages SD cards")
            yield Finding("power", False, _("The supply's voltage is too low"), fix)


def check_network(settings: Settings, *, running: bool) -> Finding:
    finding = partial(Finding, "network")
    if not running:
        try:
            listen(settings.host, settings.port).close()
        except Refusal as refusal:
            fix = _("Stop the program that has the port, or change host or port in the settings")
            return finding(False, explain(refusal), fix)
    address = reachable_address(settings.host, settings.port)
    if address is None:
        fix = _("Join a Wi-Fi network or plug in a cable. The panel works without one")
        return finding(None, _("There is no network, so phones cannot connect"), fix)
    named = [f"{socket.gethostname().partition('.')[0]}.local:{settings.port}"] * is_pi()
    urls = ", ".join(f"http://{place}/" for place in (address, *named))
    return finding(True, _("Phones can open {url}").format(url=urls))


def check_hotspot(settings: Settings) -> Iterator[Finding]:
    """Only an installed table has one."""
    finding, login = partial(Finding, "hotspot"), hotspot.read_login()
    if login is None or settings.hotspot == "off":
        return
    try:
        radio, profiles = run("nmcli", "radio", "wifi").strip(), hotspot.wifi_profiles()
    except OSError as error:
        message = _("The hotspot does not open: {cause}").format(cause=error)
        yield finding(False, message, "sudo systemctl enable --now NetworkManager")
        return
    if hotspot.PROFILE not in profiles:
        yield finding(False, _("The hotspot's profile is missing"), _("Install Table Companion again"))
    elif radio != "enabled":
        fix = _("Run the installer with your country, as in --country VN")
        yield finding(False, _("Wi-Fi is off, as it is until a country is set"), fix)
    else:
        yield finding(True, _("The hotspot {name} is ready").format(name=login[0]))
