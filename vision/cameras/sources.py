"""Opens the camera that a source names."""

import sys
from pathlib import Path

from vision.cameras import listing
from vision.cameras.base import Camera
from vision.cameras.capture import VideoFile, Webcam, open_url
from vision.cameras.folder import Folder
from vision.cameras.pi import PiCamera
from vision.process.messages import CameraFault, CameraSetup


def open_camera(setup: CameraSetup) -> Camera | Folder:
    source = setup.source
    if source == "pi":
        return PiCamera(setup.mains_hz)
    if source == "auto":
        return _whichever(setup.mains_hz)
    if source.startswith("usb:"):
        number = int(source.removeprefix("usb:"))
        return Webcam(listing.ROOT / f"dev/video{number}" if sys.platform == "linux" else number)
    if "://" in source:
        return open_url(source)
    path = Path(source)
    if path.is_relative_to(listing.ROOT / "dev") and (path.is_symlink() or path.is_char_device()):
        return Webcam(path)
    if path.is_dir():
        return Folder(path, setup.already_read)
    if not path.exists():
        raise CameraFault("missing")
    return VideoFile(path)


def _whichever(mains_hz: int) -> Camera:
    """A Pi's camera looks at the table. A laptop's looks at its owner, so it must be chosen."""
    if not listing.is_pi():
        raise CameraFault("not_chosen")
    try:
        return PiCamera(mains_hz)
    except CameraFault as fault:
        webcams = listing.webcams()
        if webcams and fault.code in ("missing", "unlisted", "no_library"):
            return Webcam(Path(webcams[0].source))
        if fault.code == "no_library" and not listing.has_ribbon():
            raise CameraFault("missing") from fault
        raise
