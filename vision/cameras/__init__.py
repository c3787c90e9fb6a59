"""Where frames come from."""

from pathlib import Path

from vision.cameras.base import Camera
from vision.cameras.capture import Stream, VideoFile, Webcam
from vision.cameras.folder import Folder
from vision.cameras.pi import PiCamera
from vision.messages import CameraFault, CameraSetup

__all__ = ["Camera", "Folder", "open_camera"]


def open_camera(setup: CameraSetup) -> Camera | Folder:
    source = setup.source
    if source == "pi":
        return PiCamera(setup.mains_hz)
    if source == "auto":
        try:
            return PiCamera(setup.mains_hz)
        except CameraFault as fault:
            if fault.code not in ("missing", "no_library"):
                raise
        return Webcam(0)
    if source.startswith("usb:"):
        return Webcam(int(source.removeprefix("usb:")))
    if "://" in source:
        return Stream(source)
    if Path(source).is_dir():
        return Folder(Path(source), setup.already_read)
    return VideoFile(Path(source))
