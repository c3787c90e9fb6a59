"""Where frames come from."""

from pathlib import Path

from vision.cameras.base import Camera
from vision.cameras.capture import Stream, VideoFile, Webcam
from vision.cameras.folder import Folder
from vision.cameras.pi import PiCamera
from vision.process.messages import CameraFault, CameraSetup

__all__ = ["Camera", "Folder", "open_camera"]

_FIRST_VIDEO = Path("/sys/class/video4linux/video0/name")


def open_camera(setup: CameraSetup) -> Camera | Folder:
    source = setup.source
    if source == "pi":
        return PiCamera(setup.mains_hz)
    if source == "auto":
        try:
            return PiCamera(setup.mains_hz)
        except CameraFault as fault:
            # A ribbon camera also makes a /dev/video0, from which OpenCV gets no picture.
            if fault.code not in ("missing", "no_library") or (fault.code == "no_library" and _has_ribbon()):
                raise
        return Webcam(0)
    if source.startswith("usb:"):
        return Webcam(int(source.removeprefix("usb:")))
    if "://" in source:
        return Stream(source)
    if Path(source).is_dir():
        return Folder(Path(source), setup.already_read)
    if not Path(source).exists():
        raise CameraFault("missing")
    return VideoFile(Path(source))


def _has_ribbon() -> bool:
    return _FIRST_VIDEO.exists() and _FIRST_VIDEO.read_text().startswith(("unicam", "rp1-cfe"))
