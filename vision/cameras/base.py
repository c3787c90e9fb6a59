"""What every moving picture offers: cheap glances, and a full frame on demand."""

from typing import Protocol

import cv2

from vision.scenes.observations import Frame

GLANCE_SIDE = 192
FRAME_RATE = 15
"""The Pi camera is run at this many frames a second."""


class Camera(Protocol):
    live: bool
    """False if it can be paused."""

    def glance(self, after: float) -> Frame:
        """A small colour picture, about `after` seconds later than the last. Raises `CameraFault`."""

    def grab(self) -> Frame:
        """A full colour frame of this moment. Raises `CameraFault`."""

    def close(self) -> None: ...


def glance_of(frame: Frame) -> Frame:
    height, width = frame.shape[:2]
    scale = GLANCE_SIDE / max(height, width)
    size = (max(8, round(width * scale)), max(8, round(height * scale)))
    # Sampling to twice the size and then averaging costs a tenth of averaging the whole frame.
    small = cv2.resize(cv2.resize(frame, (2 * size[0], 2 * size[1])), size, interpolation=cv2.INTER_AREA)
    return small if small.ndim == 3 else cv2.cvtColor(small, cv2.COLOR_GRAY2BGR)
