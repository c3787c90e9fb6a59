"""Joins a camera, the watch for rests and a reader. The simulator and `see` run this same class."""

import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

from vision.cameras.base import Camera
from vision.cameras.folder import Folder
from vision.cameras.pi import PiCamera
from vision.imaging.pictures import to_jpeg
from vision.imaging.rests import ARM_PATIENCE, CARD_PATIENCE, Rest, RestDetector
from vision.process.assignments import Cards
from vision.process.messages import Assignment, CameraFault, Movement, Orders, Report, SceneReader, Sighting
from vision.scenes.observations import Frame

_DRAINING = 0.2
_BETWEEN_FRAMES = 0.25
"""A reader that asks for another frame gets one in which a shadow has gone, or exposure has settled."""
_PHOTO_TIME = 1.5
"""How long a folder's picture stays, so that people can see what came of it."""
_MOST_UNREAD = 4
"""A frame takes 9 MB. Beyond this many, the oldest is dropped and its reaches go with the next."""


@dataclass(eq=False)
class _Unread:
    rest: Rest
    frame: Frame
    first: bool = False
    photo: str | None = None


class CameraLoop:
    """Watches a camera, keeps a frame of each rest, and reads those frames in order.

    One thread may call `watch` while another calls the rest, so that no reach is lost during a reading.
    """

    def __init__(
        self,
        tell: Callable[[Report], None],
        clock: Callable[[], float] = time.monotonic,
        sleep: Callable[[float], object] = time.sleep,
    ) -> None:
        self.camera: Camera | Folder | None = None
        self.orders = Orders()
        self._tell = tell
        self._clock = clock
        self._sleep = sleep
        self._readers: dict[Assignment, SceneReader] = {}
        self._next_photo = 0.0
        self._state = threading.RLock()
        self._camera_lock, self._camera_queue = threading.Lock(), threading.Lock()
        self._rests = RestDetector(self.orders.area)
        self._unread: deque[_Unread] = deque()
        self._reading: _Unread | None = None
        self._showing: _Unread | None = None
        """The rest that the table is still at."""
        self._first = True

    def attach(self, camera: Camera | Folder | None) -> None:
        with self._state, self._camera_held():
            old, self.camera = self.camera, camera
            self._start_afresh()
            if old:
                old.close()

    def obey(self, orders: Orders) -> None:
        with self._state:
            old, self.orders = self.orders, orders
            if (old.assignment, old.area) != (orders.assignment, orders.area):
                self._start_afresh()
            if (old.assignment is None) != (orders.assignment is None):
                self.refocus()  # a game or a lesson begins, perhaps on a stand that was moved for it

    def refocus(self) -> None:
        if isinstance(self.camera, PiCamera):
            self.camera.refocus()

    @property
    def trouble(self) -> str | None:
        """Why a camera that gives frames sees nothing in them, as the code of a `CameraFault`."""
        return self._rests.trouble

    @property
    def has_unread(self) -> bool:
        return bool(self._unread)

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
        with self._camera_held():
            if self.camera is None:
                raise CameraFault("missing")
            return self.camera.grab()

    def watch(self) -> bool:
        """Takes one glance, and keeps a frame if the table has come to rest. False if there was nothing to do."""
        camera, orders = self.camera, self.orders
        if camera is None:
            return False
        if isinstance(camera, Folder):
            return orders.assignment is not None and self._next_picture(camera)
        if orders.assignment is None:
            if camera.live:  # frames queue up, and a lesson would be given an old one
                with self._camera_held():
                    camera.glance(_DRAINING)
            return camera.live
        if not (camera.live or orders.wanted or self._rests.busy):
            return False
        with self._camera_held():
            glance = camera.glance(self._rests.interval)
        with self._state:
            if self.orders.assignment is None:
                return True
            was_busy = self._rests.busy
            rest = self._rests.feed(glance, self._clock())
            if self._rests.busy and not was_busy:
                self._showing = None
                self._tell(Movement(self._clock()))
            if rest:
                self._keep(_Unread(rest, self.grab(), first=self._first and camera.live))
        return True

    def read(self) -> Sighting | None:
        """Reads the oldest frame that was kept. The caller passes the result to `report`."""
        with self._state:
            orders = self.orders
            if not self._unread or orders.assignment is None:
                return None
            unread = self._reading = self._unread.popleft()
        frames = self._frames_of(unread)
        try:
            scene, frame = self.reader(orders.assignment).look(lambda: next(frames), orders.area)
        except Exception:
            self._reading = None
            raise
        rest = unread.rest
        return Sighting(
            scene,
            rest.began,
            rest.ended,
            rest.visits,
            rest.obscured,
            unread.first,
            unread.photo,
            to_jpeg(frame),
            (frame.shape[1], frame.shape[0]),
            rest.set_down,
        )

    def report(self, sighting: Sighting) -> None:
        """Tells of a sighting, unless the orders changed while it was read, and then of what is still unread."""
        with self._state:
            if self._reading is None:
                return
            self._reading = None
            if sighting.photo:
                self._next_photo = self._clock() + _PHOTO_TIME
            self._tell(sighting)
            began = self._unread[0].rest.began if self._unread else self._rests.began
            if began is not None:
                self._tell(Movement(began))

    def _next_picture(self, folder: Folder) -> bool:
        with self._state:
            now = self._clock()
            if self._unread or self._reading or not self.orders.wanted or now < self._next_photo:
                return False
            if not (photo := folder.advance()):
                return False
            self._tell(Movement(now))
            self._keep(_Unread(Rest(now, now), folder.grab(), photo=photo))
            return True

    def _keep(self, unread: _Unread) -> None:
        self._first, self._showing = False, None if unread.photo else unread
        self._unread.append(unread)
        if len(self._unread) > _MOST_UNREAD:
            dropped, heir = self._unread.popleft(), self._unread[0]
            heir.first = dropped.first
            heir.rest = replace(
                heir.rest, began=dropped.rest.began, visits=dropped.rest.visits + heir.rest.visits
            )

    def _frames_of(self, unread: _Unread) -> Iterator[Frame]:
        """New frames for as long as that rest lasts, and then the last of them again and again."""
        frame = unread.frame
        while True:
            due = self._clock() + _BETWEEN_FRAMES
            yield frame
            if self._showing is unread:
                self._sleep(max(0.0, due - self._clock()))
            if self._showing is unread:
                frame = self.grab()

    @contextmanager
    def _camera_held(self) -> Iterator[None]:
        """Python's locks are not fair: without the queue, the watching thread would never let another in."""
        with self._camera_queue:
            self._camera_lock.acquire()
        try:
            yield
        finally:
            self._camera_lock.release()

    def _start_afresh(self) -> None:
        self._rests = RestDetector(
            self.orders.area, CARD_PATIENCE if isinstance(self.orders.assignment, Cards) else ARM_PATIENCE
        )
        self._unread.clear()
        self._reading = self._showing = None
        self._first = True
