"""Tries what only an installed table needs: a system that suits it, and settings that its service may use."""

import struct
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from companion.device.findings import Finding
from companion.i18n import _
from companion.settings import Settings

ROOT = Path("/")
POINTER_BITS = 8 * struct.calcsize("P")
_UNIT = "etc/systemd/system/table-companion.service"
_HIDDEN_FOLDERS = ("/home", "/root", "/run/user", "/tmp", "/var/tmp")
"""What `ProtectHome` and `PrivateTmp` take from the service."""
_FIRST_FREE_PORT = 1024


def check_appliance(settings: Settings) -> Iterator[Finding]:
    if (ROOT / _UNIT).exists():
        faults = [*_system_faults(), *_sandbox_faults(settings)]
        yield from faults or [Finding("system", True, _("The system suits the table"))]


def _system_faults() -> Iterator[Finding]:
    fault, again = partial(Finding, "system", False), _("Install Table Companion again")
    if POINTER_BITS < 64:
        yield fault(
            _("This system is 32-bit, and reads the camera slowly"), _("Use the 64-bit Raspberry Pi OS")
        )
    if not (ROOT / "etc/NetworkManager/conf.d/90-table-companion.conf").exists():
        yield fault(_("Wi-Fi power saving is on, which slows the phones"), again)
    if not (ROOT / "etc/systemd/journald.conf.d/90-table-companion.conf").exists():
        yield fault(_("The log is lost at each restart"), again)
    for profile in (ROOT / "run/NetworkManager/system-connections").glob("netplan-wl*.nmconnection"):
        if not (
            ROOT / "etc/NetworkManager/system-connections" / profile.name.replace("netplan", "kept", 1)
        ).exists():
            yield fault(_("A power cut could make the Pi forget its Wi-Fi"), again)


def _sandbox_faults(settings: Settings) -> Iterator[Finding]:
    fault = partial(Finding, "service", False)
    if 0 < settings.port < _FIRST_FREE_PORT:
        message = _("The service may not open port {port}").format(port=settings.port)
        yield fault(message, _("Set a port of 1024 or more"))
    if "/" in settings.camera and "://" not in settings.camera:
        path = Path(settings.camera)
        if not path.is_absolute() or any(path.resolve().is_relative_to(folder) for folder in _HIDDEN_FOLDERS):
            message = _("The service cannot see {path}").format(path=path)
            yield fault(message, _("Move it to a folder under /var/lib/table-companion"))
