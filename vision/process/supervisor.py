"""Runs `vision.process.worker` as a child, and replaces it when it dies or falls silent.

A stalled camera can block for ever, and only a process can be killed.
"""

import itertools
import logging
import os
import pickle
import queue
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import IO, Any, Protocol, TypeVar

from vision.process.messages import CameraFault, CameraSetup, Health, Orders, Report, Sighting

log = logging.getLogger(__name__)

Result = TypeVar("Result")

_SILENCE = 15.0
_LONGEST_SILENCE = 120.0
JOB_TIME = 600.0
"""Fitting a taught deck may take minutes on a small Pi."""
_PAUSE = 1.0
_SEARCH, _LONGEST_SEARCH = 10.0, 300.0
"""libcamera lists cameras once in a process, and picamera2 leaks a pipe each time that it finds one busy.
So a child that has opened no camera for this long gives way to a new one, which gets twice as long."""
_NOT_OPENED = ("missing", "unlisted", "busy")


@dataclass(frozen=True)
class Call:
    id: int
    job: str
    """The name of one of the child's own jobs. It is sent data, and never code to run."""
    arguments: tuple[Any, ...]


@dataclass(frozen=True)
class Reply:
    id: int
    value: Any = None
    error: Exception | None = None


class Vision(Protocol):
    """A `CameraLoop`, in another process or in this one."""

    @property
    def source(self) -> str: ...

    def switch(self, source: str) -> None: ...

    def order(self, orders: Orders) -> None: ...

    def call(self, job: Callable[..., Result], *arguments: Any) -> Result:
        """Runs a function of `vision.process.jobs` on these arguments beside the camera, one job at a time."""


class CameraProcess:
    """A `Vision` in a child process, which starts with `start`, `switch` or the first job."""

    def __init__(self, setup: CameraSetup, tell: Callable[[Report], None], silence: float = _SILENCE) -> None:
        self._setup = setup
        self._tell = tell
        self._silence = silence
        self._search = _SEARCH
        self._orders = Orders()
        self._outbox: queue.SimpleQueue[object] = queue.SimpleQueue()
        self._waiting: dict[int, Future[Any]] = {}
        self._ids = itertools.count()
        self._lock = threading.Lock()
        self._stopped = threading.Event()
        self._thread: threading.Thread | None = None
        self.child: subprocess.Popen[bytes] | None = None

    def start(self) -> None:
        with self._lock:
            if self._thread is None:
                self._thread = threading.Thread(target=self._supervise, name="camera", daemon=True)
                self._thread.start()

    def stop(self) -> None:
        self._stopped.set()
        if self.child:
            self.child.kill()
        if self._thread:
            self._thread.join(2)

    @property
    def source(self) -> str:
        return self._setup.source

    def switch(self, source: str) -> None:
        """Changes to another camera, or to `none`. The child is replaced, which is sure to let go of the old one."""
        with self._lock:
            if source == self.source:
                return
            self._setup, self._search = replace(self._setup, source=source), _SEARCH
            if self.child:
                self.child.kill()
        self.start()

    def order(self, orders: Orders) -> None:
        with self._lock:
            if orders != self._orders:
                self._orders = orders
                if self._thread:
                    self._outbox.put(orders)

    def call(self, job: Callable[..., Result], *arguments: Any) -> Result:
        self.start()
        call, answer = Call(next(self._ids), job.__name__, arguments), Future[Result]()
        with self._lock:
            self._waiting[call.id] = answer
            self._outbox.put(call)
        try:
            return answer.result(JOB_TIME)
        except TimeoutError as error:
            raise CameraFault("hung") from error
        finally:
            self._waiting.pop(call.id, None)

    def _supervise(self) -> None:
        while not self._stopped.is_set():
            source = self.source
            try:
                fault = self._run_child(source)
            except OSError as error:  # no memory for a process
                fault = CameraFault("reader", str(error))
            if fault is None:
                continue
            switched = source != self.source
            fault = CameraFault("off") if switched else fault
            with self._lock:
                self._new_outbox()
                lost, self._waiting = self._waiting, {}
            for answer in list(lost.values()):
                answer.set_exception(fault)
            if not self._stopped.is_set() and source != "none":
                self._report(Health(fault))
            self._stopped.wait(0 if switched else _PAUSE)

    def _run_child(self, source: str) -> CameraFault | None:
        """Why it ended. None if it only gave way, with no job lost, to one that may find the camera."""
        quiet = {
            "OPENCV_LOG_LEVEL": "SILENT",
            "OPENCV_FFMPEG_LOGLEVEL": "-8",
            "LIBCAMERA_LOG_LEVELS": "ERROR",
        }
        child = self.child = subprocess.Popen(
            [sys.executable, "-P", "-m", "vision.process.worker"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=quiet | {"OPENBLAS_NUM_THREADS": "1", "MALLOC_ARENA_MAX": "2"} | dict(os.environ),
            start_new_session=True,  # Ctrl-C would otherwise interrupt its imports, with a traceback
        )
        inbox: queue.SimpleQueue[Any] = queue.SimpleQueue()
        first = (replace(self._setup, source=source), self._orders)
        threading.Thread(target=_write, args=(child.stdin, first, self._outbox), daemon=True).start()
        threading.Thread(target=_read, args=(child.stdout, inbox), daemon=True).start()
        try:
            return self._listen(inbox, source)
        finally:
            child.kill()
            child.wait()

    def _listen(self, inbox: queue.SimpleQueue[Any], source: str) -> CameraFault | None:
        fault: CameraFault | None = None
        heard = opened = time.monotonic()
        while not self._stopped.is_set() and source == self.source:
            with suppress(queue.Empty):
                if (message := inbox.get(timeout=0.5)) is None:
                    break
                fault = message.fault if isinstance(message, Health) else fault
                self._deliver(message)
                heard = time.monotonic()
            if time.monotonic() - heard > self._silence:
                # A slow Pi may only have been starting, so the next child gets longer.
                self._silence = min(2 * self._silence, _LONGEST_SILENCE)
                return CameraFault("hung")
            if not (fault and fault.code in _NOT_OPENED and source in ("pi", "auto")):
                opened = heard
            elif heard - opened > self._search and self._give_way():
                return None
        return fault if fault and fault.code in ("hung", "unplugged") else CameraFault("hung")

    def _give_way(self) -> bool:
        with self._lock:
            if self._waiting:
                return False
            self._new_outbox()
            self._search = min(2 * self._search, _LONGEST_SEARCH)
            return True

    def _new_outbox(self) -> None:
        self._outbox.put(None)
        self._outbox = queue.SimpleQueue()

    def _deliver(self, message: Report | Reply) -> None:
        if isinstance(message, Reply):
            if answer := self._waiting.pop(message.id, None):
                answer.set_exception(message.error) if message.error else answer.set_result(message.value)
            return
        if self._setup.source == "none":
            return  # the child is only there to read uploads, and its health is no camera's
        if isinstance(message, Sighting) and message.photo:
            with self._lock:
                self._setup = replace(self._setup, already_read=self._setup.already_read | {message.photo})
        self._report(message)

    def _report(self, report: Report) -> None:
        try:
            self._tell(report)
        except Exception:  # this thread is the camera's only way back to the table
            log.exception("A camera report could not be handled")


def _write(pipe: IO[bytes], first: tuple[object, ...], outbox: queue.SimpleQueue[object]) -> None:
    with suppress(OSError), pipe:
        for message in itertools.chain(first, iter(outbox.get, None)):
            pickle.dump(message, pipe)
            pipe.flush()


def _read(pipe: IO[bytes], inbox: queue.SimpleQueue[Any]) -> None:
    try:
        with suppress(EOFError, OSError, pickle.UnpicklingError), pipe:
            while True:
                inbox.put(pickle.load(pipe))
    finally:
        inbox.put(None)
