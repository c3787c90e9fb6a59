"""Watches a video file for rests on its own clock, as fast as it can be decoded."""

from collections import deque
from collections.abc import Callable, Iterator
from pathlib import Path

from vision.cameras.capture import VideoFile
from vision.imaging.pictures import LONGEST_SIDE, Picture, shrunk
from vision.imaging.rests import Rest, RestDetector
from vision.process.messages import Area, CameraFault
from vision.scenes.observations import Frame


class VideoRests:
    """Iterating gives each rest, with `now` and `picture` those of the frame at which it was noticed."""

    def __init__(self, path: Path, area: Area, warn: Callable[[float, CameraFault], None]) -> None:
        """`warn` is told the second at which nothing can be seen any more, and why."""
        self._video = VideoFile(path, sleep=lambda seconds: None)
        self._detector = RestDetector(area)
        self._warn = warn
        self._rests: deque[Rest] = deque()

    def __iter__(self) -> Iterator[Rest]:
        while self._rests or not self._video.ended:
            if self._rests:
                self.picture = self._shown()
                yield self._rests.popleft()
            else:
                self._glance()

    @property
    def now(self) -> float:
        return self._video.now

    def frames(self) -> Callable[[], Frame]:
        """For a reader: the frame of this rest, and then later ones for as long as the rest lasts."""

        def coming(frame: Frame) -> Iterator[Frame]:
            while True:
                yield frame
                if self._is_still():
                    self._glance()
                if self._is_still():
                    frame = self._shown().frame

        return coming(self.picture.frame).__next__

    def close(self) -> None:
        self._video.close()

    def _is_still(self) -> bool:
        return not (self._detector.busy or self._rests or self._video.ended)

    def _glance(self) -> None:
        detector, trouble = self._detector, self._detector.trouble
        glance = self._video.glance(detector.interval)
        if rest := detector.feed(glance, self.now):
            self._rests.append(rest)
        if detector.trouble and detector.trouble != trouble:
            self._warn(self.now, CameraFault(detector.trouble))

    def _shown(self) -> Picture:
        frame = self._video.grab()
        small = shrunk(frame, LONGEST_SIDE)
        return Picture(small, len(frame) / len(small))
