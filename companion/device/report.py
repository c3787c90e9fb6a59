"""Gathers what a bug report needs: versions, the doctor's findings and the log. It holds no secret."""

import platform
import re
from collections.abc import Sequence
from importlib import metadata
from pathlib import Path

from companion.device.findings import Finding
from companion.device.system import run
from companion.settings import Settings
from vision.cameras.listing import is_pi

_PACKAGES = ("table-companion", "picamera2", "gpiozero", "lgpio", "luma.oled", "pillow", "numpy", "waitress")
_SECRET_LINE = re.compile(r"code=|[▀▄█]|[:：] ?[0-9]{6}$")
"""The first release logged the table code, its link and its QR code."""
_LOGIN = re.compile(r"(?<=://)[^/\s]*@")


def report(settings: Settings, findings: Sequence[Finding]) -> str:
    sections = {
        "Versions": _versions(),
        "Settings": [f"{name} = {value}" for name, value in vars(settings).items()],
        "Findings": [line for finding in findings for line in finding.lines()],
        "Log": _log(),
    }
    text = "\n".join(
        f"# {title}\n" + "".join(f"{line}\n" for line in lines) for title, lines in sections.items()
    )
    return _LOGIN.sub("", text)


def _versions() -> list[str]:
    import cv2

    installed = {found.name.lower(): found.version for found in metadata.distributions()}
    return [
        Path("/proc/device-tree/model").read_text().strip("\0") if is_pi() else "Not a Raspberry Pi",
        platform.platform(),
        f"Python {platform.python_version()}",
        f"OpenCV {cv2.__version__}",
        *(f"{name} {installed.get(name, '-')}" for name in _PACKAGES),
    ]


def _log() -> list[str]:
    try:
        lines = run("journalctl", "--unit", "table-companion", "--lines", "1000", "--no-pager").splitlines()
    except OSError as error:
        return [str(error)]
    return [line for line in lines if not _SECRET_LINE.search(line)]
