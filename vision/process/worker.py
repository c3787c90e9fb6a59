"""The camera's process. It reads pickles on standard input, writes them on standard output, and
ends the moment that its parent does, even while a camera call hangs.
"""

import inspect
import os
import pickle
import queue
import signal
import sys
import threading
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NoReturn, TypeVar

import cv2

from vision.cameras.sources import open_camera
from vision.cameras.trial import try_camera
from vision.process import jobs
from vision.process.camera_loop import CameraLoop
from vision.process.messages import CameraFault, CameraSetup, Health, Orders
from vision.process.supervisor import JOB_TIME, Call, Reply

Result = TypeVar("Result")

_JOBS: dict[str, Callable[..., Any]] = dict(
    inspect.getmembers(jobs, inspect.isfunction), try_camera=try_camera
)
_RETRY = 3.0
_BEAT = 1.0
_IDLE = 0.1
_FATAL = ("hung", "unplugged")
"""Only a new process is sure to get the camera back from these."""


class Worker:
    """One thread calls `watch` again and again. Another calls `obey` and `read`, which may take long."""

    def __init__(
        self, setup: CameraSetup, send: Callable[[object], None], clock: Callable[[], float] = time.monotonic
    ) -> None:
        self.loop = CameraLoop(send, clock)
        self._setup = setup
        self._send = send
        self._clock = clock
        self._camera_fault: CameraFault | None = None
        self._reader_fault: CameraFault | None = None
        self._told: tuple[str, ...] | None = None
        self._next_try = self._next_beat = 0.0
        self._busy_since: float | None = None

    @property
    def finished(self) -> bool:
        stuck = (since := self._busy_since) is not None and self._clock() - since > JOB_TIME
        return stuck or (self._camera_fault is not None and self._camera_fault.code in _FATAL)

    def watch(self) -> bool:
        """Opens the camera if need be, takes a glance, and reports its health. False if there was nothing to do."""
        worked = False
        if self._clock() >= self._next_try:
            try:
                worked = _guarded(self._watch)
            except CameraFault as fault:
                self._camera_fault, self._next_try = fault, self._clock() + _RETRY
        trouble = CameraFault(self.loop.trouble) if self.loop.trouble else None
        worst = self._camera_fault or self._reader_fault or trouble
        state = worst.args if worst else ()
        if state != self._told or self._clock() >= self._next_beat:
            self._told, self._next_beat = state, self._clock() + _BEAT
            self._send(Health(worst))
        return worked

    def obey(self, message: Orders | Call) -> None:
        if isinstance(message, Orders):
            if message.assignment != self.loop.orders.assignment:
                self._reader_fault = None
            self.loop.obey(message)
            return
        try:
            value = self._timed(lambda: _JOBS[message.job](self.loop, *message.arguments), ValueError)
            self._send(Reply(message.id, value))
        except CameraFault as fault:
            self._send(Reply(message.id, error=self._true_cause(fault)))
        except ValueError as error:
            self._send(Reply(message.id, error=error))

    def read(self) -> None:
        """Reads one frame, if any is waiting. A reader's fault stays reported until it has read another."""
        try:
            if sighting := self._timed(self.loop.read):
                self._reader_fault = None
                self.loop.report(sighting)
        except CameraFault as fault:
            self._reader_fault = fault

    def _true_cause(self, fault: CameraFault) -> CameraFault:
        """A job that finds no camera open cannot tell why."""
        if fault.code != "missing" or self.loop.camera is not None:
            return fault
        return CameraFault("off") if self._setup.source == "none" else self._camera_fault or fault

    def _watch(self) -> bool:
        if self.loop.camera is None and self._setup.source != "none":
            self.loop.attach(open_camera(self._setup))
        worked, fault = self.loop.watch(), self._camera_fault
        if worked or not (fault and fault.code == "bad_picture"):  # which stays until a good one has come
            self._camera_fault = None
        return worked

    def _timed(self, work: Callable[[], Result], *expected: type[Exception]) -> Result:
        self._busy_since = self._clock()
        try:
            return _guarded(work, *expected)
        finally:
            self._busy_since = None


def _guarded(work: Callable[[], Result], *expected: type[Exception]) -> Result:
    """One strange picture must not cost the table its camera: a new process would meet it, and fail again."""
    try:
        return work()
    except Exception as error:
        if isinstance(error, (CameraFault, BrokenPipeError, *expected)):
            raise
        traceback.print_exc()
        raise CameraFault("reader", str(error)) from error


def _listen(inbox: queue.SimpleQueue[Any]) -> None:
    with suppress(EOFError, OSError, pickle.UnpicklingError):
        while True:
            inbox.put(pickle.load(sys.stdin.buffer))


def _keep_watching(worker: Worker, inbox: queue.SimpleQueue[Any]) -> None:
    while not worker.finished:
        if not worker.watch():
            time.sleep(_IDLE)
        if worker.loop.has_unread and inbox.empty():
            inbox.put(None)  # which wakes the reading thread


def _keep_reading(worker: Worker, inbox: queue.SimpleQueue[Any]) -> None:
    while True:
        if message := inbox.get():
            worker.obey(message)
        worker.read()


def _then_exit(loop: Callable[..., None], *arguments: object) -> NoReturn:
    try:
        with suppress(BrokenPipeError):
            loop(*arguments)
    except Exception:
        traceback.print_exc()
    os._exit(0)  # picamera2's exit hook can hang


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    pipe, sending = os.fdopen(os.dup(1), "wb"), threading.Lock()
    os.dup2(2, 1)  # whatever a library prints must stay out of the pipe
    cv2.setNumThreads(min(2, os.cpu_count() or 1))

    def send(message: object) -> None:
        with sending:
            pickle.dump(message, pipe)
            pipe.flush()

    inbox: queue.SimpleQueue[Any] = queue.SimpleQueue()
    threading.Thread(target=_then_exit, args=(_listen, inbox), daemon=True).start()
    worker = Worker(inbox.get(), send)
    worker.obey(inbox.get())
    threading.Thread(target=_then_exit, args=(_keep_watching, worker, inbox), daemon=True).start()
    _then_exit(_keep_reading, worker, inbox)


if __name__ == "__main__":
    main()
