"""Webcams, streams and video files, through OpenCV."""

import sys
import time
from pathlib import Path

import cv2

from vision.cameras.base import glance_of
from vision.process.messages import CameraFault
from vision.scenes.observations import Frame

_TIMEOUT_MS = 4000
_TORN_FRAMES = 10
_MJPG = cv2.VideoWriter.fourcc(*"MJPG")
_GLANCE_MODE = cv2.IMREAD_REDUCED_COLOR_8


def _leave_jpegs_packed(capture: cv2.VideoCapture, setting: int, value: int) -> None:
    """Unpacking a JPEG at an eighth of its size, for a glance, takes a fraction of the time."""
    if int(capture.get(cv2.CAP_PROP_FOURCC)) == _MJPG:
        capture.set(setting, value)


def _unpacked(frame: Frame, mode: int) -> Frame | None:
    """A JPEG comes as one row of bytes. None if it is torn."""
    return cv2.imdecode(frame, mode) if frame.ndim < 3 and frame.size == max(frame.shape) else frame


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
        return glance_of(self._next(_GLANCE_MODE))

    def grab(self) -> Frame:
        return self._next(cv2.IMREAD_COLOR)

    def close(self) -> None:
        self._capture.release()

    def _next(self, mode: int) -> Frame:
        for _try in range(_TORN_FRAMES):
            found, frame = self._capture.read()
            if found and (picture := _unpacked(frame, mode)) is not None:
                return picture
            if not found:
                break
        raise CameraFault("unplugged")


class Webcam(_Live):
    def __init__(self, number: int) -> None:
        device = Path(f"/dev/video{number}")
        if sys.platform == "linux" and not device.exists():
            raise CameraFault("missing")
        capture = cv2.VideoCapture(number)
        if not capture.isOpened():
            raise CameraFault("busy" if device.exists() else "missing")
        capture.set(cv2.CAP_PROP_FOURCC, _MJPG)
        capture.set(cv2.CAP_PROP_FRAME_WIDTH, 1920)
        capture.set(cv2.CAP_PROP_FRAME_HEIGHT, 1080)
        if sys.platform == "linux":
            _leave_jpegs_packed(capture, cv2.CAP_PROP_CONVERT_RGB, 0)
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
        _leave_jpegs_packed(capture, cv2.CAP_PROP_FORMAT, -1)
        super().__init__(capture)


class VideoFile:
    """Plays at its own speed, and then stays on its last frame."""

    live = False

    def __init__(self, path: Path) -> None:
        self._name = path.name
        self._capture = cv2.VideoCapture(str(path.resolve()))
        _leave_jpegs_packed(self._capture, cv2.CAP_PROP_FORMAT, -1)
        found, self._frame = self._capture.read()
        if not found:
            raise CameraFault("bad_picture", path.name)
        self._rate = self._capture.get(cv2.CAP_PROP_FPS) or 25
        self._left = self._capture.get(cv2.CAP_PROP_FRAME_COUNT) - 1
        self._owed = 0.0

    def glance(self, after: float) -> Frame:
        time.sleep(after)
        self._owed += after * self._rate
        while self._owed >= 1:
            self._owed, self._left = self._owed - 1, self._left - 1
            if self._capture.grab() and (self._owed < 1 or self._left < 1):
                found, frame = self._capture.retrieve()
                self._frame = frame if found else self._frame
        return glance_of(self._shown(_GLANCE_MODE))

    def grab(self) -> Frame:
        return self._shown(cv2.IMREAD_COLOR)

    def close(self) -> None:
        self._capture.release()

    def _shown(self, mode: int) -> Frame:
        if (picture := _unpacked(self._frame, mode)) is None:
            raise CameraFault("bad_picture", self._name)
        return picture
