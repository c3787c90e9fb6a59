"""Webcams, streams and video files, through OpenCV."""

import time
from collections.abc import Callable
from pathlib import Path

import cv2

from vision.cameras.base import Camera, glance_of
from vision.cameras.snapshots import Snapshots
from vision.process.messages import CameraFault
from vision.scenes.observations import Frame

VIDEO_SUFFIXES = frozenset(
    {
        ".3gp",
        ".avi",
        ".h264",
        ".m4v",
        ".mjpeg",
        ".mjpg",
        ".mkv",
        ".mov",
        ".mp4",
        ".mpeg",
        ".mpg",
        ".ts",
        ".webm",
        ".wmv",
    }
)

_TIMEOUT_MS = 4000
_TORN_FRAMES = 10
_MJPG = cv2.VideoWriter.fourcc(*"MJPG")
_REDUCED = (
    (1536, cv2.IMREAD_REDUCED_COLOR_8),
    (768, cv2.IMREAD_REDUCED_COLOR_4),
    (384, cv2.IMREAD_REDUCED_COLOR_2),
)
"""The least width at which each of these ways to unpack a JPEG leaves enough for a glance."""


class _Decoder:
    """Turns what a capture reads into pictures. JPEGs are left packed, since a small one unpacks much faster."""

    def __init__(self, capture: cv2.VideoCapture, keep_packed: tuple[int, int] | None) -> None:
        width = capture.get(cv2.CAP_PROP_FRAME_WIDTH)
        self._small = next((mode for least, mode in _REDUCED if width >= least), cv2.IMREAD_COLOR)
        if keep_packed and int(capture.get(cv2.CAP_PROP_FOURCC)) == _MJPG:
            capture.set(*keep_packed)

    def picture(self, read: Frame, *, small: bool) -> Frame | None:
        """None if it is a torn JPEG, which comes as one row of bytes."""
        packed = read.ndim < 3 and read.size == max(read.shape)
        picture = cv2.imdecode(read, self._small if small else cv2.IMREAD_COLOR) if packed else read
        return glance_of(picture) if small and picture is not None else picture


_FFMPEG_PACKED, _V4L2_PACKED = (cv2.CAP_PROP_FORMAT, -1), (cv2.CAP_PROP_CONVERT_RGB, 0)


class Stream:
    """Frames that queue up. It must be glanced at without pause, or it hands out old ones."""

    live = True

    def __init__(self, capture: cv2.VideoCapture, decoder: _Decoder) -> None:
        self._capture = capture
        self._decoder = decoder
        self._glanced = 0.0

    def glance(self, after: float) -> Frame:
        until = max(self._glanced + after, time.monotonic() + after / 3)
        while self._capture.grab():
            if (now := time.monotonic()) >= until:
                self._glanced = now
                return self._retrieve(small=True)
        raise CameraFault("unplugged")

    def grab(self) -> Frame:
        if not self._capture.grab():
            raise CameraFault("unplugged")
        return self._retrieve(small=False)

    def close(self) -> None:
        self._capture.release()

    def _retrieve(self, *, small: bool) -> Frame:
        for _try in range(_TORN_FRAMES):
            found, read = self._capture.retrieve()
            if found and (picture := self._decoder.picture(read, small=small)) is not None:
                return picture
            if not self._capture.grab():
                break
        raise CameraFault("unplugged")


class Webcam(Stream):
    def __init__(self, device: Path | int) -> None:
        """Linux's device, or another system's number."""
        if isinstance(device, int):
            capture = cv2.VideoCapture(device)
        elif device.exists():
            # Debian's OpenCV would try GStreamer first, under which webcams misbehave.
            capture = cv2.VideoCapture(str(device), cv2.CAP_V4L2)
        else:
            raise CameraFault("missing")
        if not capture.isOpened():
            raise CameraFault("missing" if isinstance(device, int) else "busy")
        capture.set(cv2.CAP_PROP_FOURCC, _MJPG)
        capture.set(cv2.CAP_PROP_FRAME_WIDTH, 1920)
        capture.set(cv2.CAP_PROP_FRAME_HEIGHT, 1080)
        decoder = _Decoder(capture, None if isinstance(device, int) else _V4L2_PACKED)
        if not capture.grab():  # Linux lets a second program open a webcam, but not stream from it
            capture.release()
            raise CameraFault("busy")
        super().__init__(capture, decoder)


def open_url(url: str) -> Camera:
    limits = [cv2.CAP_PROP_OPEN_TIMEOUT_MSEC, _TIMEOUT_MS, cv2.CAP_PROP_READ_TIMEOUT_MSEC, _TIMEOUT_MS]
    capture = cv2.VideoCapture(url, cv2.CAP_FFMPEG, limits)
    decoder = _Decoder(capture, _FFMPEG_PACKED)
    if capture.grab() and capture.grab():  # a still picture gives one frame at most
        return Stream(capture, decoder)
    capture.release()
    if not url.lower().startswith(("http://", "https://")):
        raise CameraFault("no_stream")
    return Snapshots(url)


class VideoFile:
    """Plays at its own speed, unless `sleep` does nothing, and then stays on its last frame."""

    live = False

    def __init__(self, path: Path, sleep: Callable[[float], object] = time.sleep) -> None:
        self.ended = False
        self._name = path.name
        self._sleep = sleep
        self._capture = cv2.VideoCapture(str(path.resolve()))
        self._decoder = _Decoder(self._capture, _FFMPEG_PACKED)
        found, self._read = self._capture.read()
        if not found:
            raise CameraFault("bad_picture", path.name)
        self._rate = self._capture.get(cv2.CAP_PROP_FPS) or 25
        self._last = self._capture.get(cv2.CAP_PROP_FRAME_COUNT) - 1
        self._number = 0

    @property
    def now(self) -> float:
        """The second of the frame that is shown."""
        return self._number / self._rate

    def glance(self, after: float) -> Frame:
        frames = max(1, round(after * self._rate)) if after else 0
        self._sleep(frames / self._rate)
        for left in reversed(range(frames)):
            if not self._capture.grab():
                self.ended = True
                break
            self._number += 1
            if not left or self._number == self._last:
                found, read = self._capture.retrieve()
                self._read = read if found else self._read
        return self._shown(small=True)

    def grab(self) -> Frame:
        return self._shown(small=False)

    def close(self) -> None:
        self._capture.release()

    def _shown(self, *, small: bool) -> Frame:
        if (picture := self._decoder.picture(self._read, small=small)) is None:
            raise CameraFault("bad_picture", self._name)
        return picture
