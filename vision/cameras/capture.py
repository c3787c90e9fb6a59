"""Webcams, streams and video files, through OpenCV."""

import sys
import time
from pathlib import Path

import cv2

from vision.cameras.base import small_grey
from vision.messages import CameraFault
from vision.observations import Frame

_TIMEOUT_MS = 4000


class _Live:
    live = True

    def __init__(self, capture: cv2.VideoCapture) -> None:
        self._capture = capture

    def glance(self, after: float) -> Frame:
        # Frames that are skipped must still be taken, or the driver's queue hands out old ones.
        until = time.monotonic() + after
        while time.monotonic() < until:
            if not self._capture.grab():
                raise CameraFault("unplugged")
        return small_grey(self.grab())

    def grab(self) -> Frame:
        found, frame = self._capture.read()
        if not found:
            raise CameraFault("unplugged")
        return frame

    def close(self) -> None:
        self._capture.release()


class Webcam(_Live):
    def __init__(self, number: int) -> None:
        device = Path(f"/dev/video{number}")
        if sys.platform == "linux" and not device.exists():
            raise CameraFault("missing")
        capture = cv2.VideoCapture(number)
        if not capture.isOpened():
            raise CameraFault("busy" if device.exists() else "missing")
        capture.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
        capture.set(cv2.CAP_PROP_FRAME_WIDTH, 1920)
        capture.set(cv2.CAP_PROP_FRAME_HEIGHT, 1080)
        if not capture.grab():  # Linux lets a second program open a webcam, but not stream from it
            capture.release()
            raise CameraFault("busy")
        super().__init__(capture)


class Stream(_Live):
    def __init__(self, url: str) -> None:
        limits = [cv2.CAP_PROP_OPEN_TIMEOUT_MSEC, _TIMEOUT_MS, cv2.CAP_PROP_READ_TIMEOUT_MSEC, _TIMEOUT_MS]
        capture = cv2.VideoCapture(url, cv2.CAP_FFMPEG, limits)
        if not capture.isOpened():
            raise CameraFault("missing")
        super().__init__(capture)


class VideoFile:
    """Plays at its own speed, and then stays on its last frame."""

    live = False

    def __init__(self, path: Path) -> None:
        self._capture = cv2.VideoCapture(str(path.resolve()))
        found, self._frame = self._capture.read()
        if not found:
            raise CameraFault("bad_picture", path.name)
        self._rate = self._capture.get(cv2.CAP_PROP_FPS) or 25
        self._owed = 0.0

    def glance(self, after: float) -> Frame:
        time.sleep(after)
        self._owed += after * self._rate
        while self._owed >= 1:
            self._owed -= 1
            found, frame = self._capture.read()
            self._frame = frame if found else self._frame
        return small_grey(self._frame)

    def grab(self) -> Frame:
        return self._frame

    def close(self) -> None:
        self._capture.release()
