"""Joins a camera, the watch for stillness and a reader. The simulator runs this same class."""

import time
from collections.abc import Callable
from dataclasses import replace

from vision.cameras import Camera, Folder
from vision.imaging.pictures import to_jpeg
from vision.imaging.stillness import Stillness
from vision.process.messages import Assignment, CameraFault, Orders, Report, SceneReader, Sighting, Stirred
from vision.scenes.observations import Frame

_IDLE_STEP, _BUSY_STEP = 0.2, 0.1
_PHOTO_TIME = 1.5
"""How long a folder's picture stays, so that people can see what came of it."""


class Eye:
    def __init__(self, tell: Callable[[Report], None], clock: Callable[[], float] = time.monotonic) -> None:
        self.camera: Camera | Folder | None = None
        self.orders = Orders()
        self._tell = tell
        self._clock = clock
        self._stillness = Stillness(self.orders.area)
        self._readers: dict[Assignment, SceneReader] = {}
        self._first = True
        self._next_photo = 0.0

    def attach(self, camera: Camera | Folder | None) -> None:
        if self.camera:
            self.camera.close()
        self.camera = camera
        self._start_afresh()

    def obey(self, orders: Orders) -> None:
        old, self.orders = self.orders, orders
        if (old.assignment, old.area) != (orders.assignment, orders.area):
            self._start_afresh()

    def reader(self, assignment: Assignment) -> SceneReader:
        if assignment not in self._readers:
            self._readers = {
                key: kept for key, kept in self._readers.items() if key == self.orders.assignment
            }
            try:
                self._readers[assignment] = assignment.reader()
            except (OSError, ValueError) as error:
                raise CameraFault("reader", str(error)) from error
        return self._readers[assignment]

    def grab(self) -> Frame:
        if self.camera is None:
            raise CameraFault("missing")
        return self.camera.grab()

    def step(self) -> bool:
        """Takes one glance, and reads the table if it has come to rest. False if there was nothing to do."""
        camera, assignment = self.camera, self.orders.assignment
        if camera is None or assignment is None:
            return False
        if isinstance(camera, Folder):
            return self._step_folder(camera, assignment)
        was_busy = self._stillness.busy
        if not (camera.live or self.orders.wanted or was_busy):
            return False
        grey = camera.glance(_BUSY_STEP if was_busy else _IDLE_STEP)
        settled = self._stillness.feed(grey, self._clock())
        if self._stillness.busy and not was_busy:
            self._tell(Stirred(self._clock()))
        if settled:
            first, self._first = self._first and camera.live, False
            sighting = self._sight(assignment, settled.began, settled.ended)
            self._tell(replace(sighting, visits=settled.visits, obscured=settled.obscured, first=first))
        return True

    def _step_folder(self, folder: Folder, assignment: Assignment) -> bool:
        now = self._clock()
        if not self.orders.wanted or now < self._next_photo or not (photo := folder.advance()):
            return False
        self._tell(Stirred(now))
        self._tell(replace(self._sight(assignment, now, now), photo=photo))
        self._next_photo = self._clock() + _PHOTO_TIME
        return True

    def _sight(self, assignment: Assignment, began: float, ended: float) -> Sighting:
        scene, frame = self.reader(assignment).look(self.grab, self.orders.area)
        return Sighting(scene, began, ended, jpeg=to_jpeg(frame), size=(frame.shape[1], frame.shape[0]))

    def _start_afresh(self) -> None:
        self._stillness = Stillness(self.orders.area)
        self._first = True
