"""A frame and its halvings, so that any part can be cut out at any scale without aliasing."""

import cv2

from vision.scenes.observations import Frame


class Pyramid:
    """Level 0 is the frame, 1 is half its size, and so on. Each is made when it is first needed."""

    def __init__(self, frame: Frame) -> None:
        self._levels = [frame]
        self.height, self.width = frame.shape[:2]

    def level(self, number: int) -> Frame:
        while len(self._levels) <= number:
            last = self._levels[-1]
            height, width = max(1, last.shape[0] // 2), max(1, last.shape[1] // 2)
            even = last[: 2 * height, : 2 * width]
            self._levels.append(cv2.resize(even, (width, height), interpolation=cv2.INTER_AREA))
        return self._levels[number]
