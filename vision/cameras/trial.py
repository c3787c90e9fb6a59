"""A job for the camera's process: opens a camera just to see whether it works."""

from contextlib import closing

from vision.cameras.folder import Folder
from vision.cameras.sources import open_camera
from vision.imaging.quality import advice
from vision.process.messages import WHOLE_FRAME, CameraSetup

_SETTLING_GLANCES = 6


def try_camera(_loop: object, setup: CameraSetup) -> tuple[tuple[int, int] | None, tuple[str, ...]]:
    """The frame's size, or None for an empty folder, and what `vision.imaging.quality` finds wrong with it."""
    with closing(open_camera(setup)) as camera:
        if not isinstance(camera, Folder):
            for _glance in range(_SETTLING_GLANCES * camera.live):
                camera.glance(0.2)
        elif not camera.advance():
            return None, ()
        frame = camera.grab()
    return (frame.shape[1], frame.shape[0]), advice(frame, WHOLE_FRAME, ())
