"""Which cameras this computer has. Listing them opens none."""

import sys
from dataclasses import dataclass
from pathlib import Path

ROOT = Path("/")

_RIBBON_RECEIVERS = ("unicam", "rp1-cfe")
_UNLISTED_WEBCAMS = 2


@dataclass(frozen=True)
class CameraChoice:
    source: str
    """For `CameraSetup`. A webcam's stays the same when it is plugged in again."""
    name: str


def list_cameras() -> list[CameraChoice]:
    """Only Linux names its webcams without opening them, so elsewhere the first few numbers are offered."""
    if sys.platform != "linux":
        return [CameraChoice(f"usb:{number}", f"USB {number}") for number in range(_UNLISTED_WEBCAMS)]
    return [CameraChoice("pi", "Raspberry Pi")] * has_ribbon() + webcams()


def webcams() -> list[CameraChoice]:
    """By id, since /dev/video0 may be the ribbon camera, and a webcam may come back under another number."""
    links = sorted(ROOT.glob("dev/v4l/by-id/*-video-index0"))
    return [
        CameraChoice(str(link), _name(link.resolve().name).partition(":")[0] or link.name) for link in links
    ]


def has_ribbon() -> bool:
    """Whether the kernel has found a ribbon camera, whatever libcamera makes of it."""
    return any(
        _name(node.name).startswith(_RIBBON_RECEIVERS) for node in ROOT.glob("sys/class/video4linux/*")
    )


def is_pi() -> bool:
    model = ROOT / "proc/device-tree/model"
    return model.exists() and b"Raspberry" in model.read_bytes()


def _name(node: str) -> str:
    try:
        return (ROOT / "sys/class/video4linux" / node / "name").read_text(errors="replace").strip()
    except OSError:  # it has just been unplugged
        return ""
