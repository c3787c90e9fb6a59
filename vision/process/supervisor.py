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
_JOB_TIME = 120.0
_PAUSE = 1.0


@dataclass(frozen=True)
class Call:
    id: int
    job: Callable[..., Any]
    arguments: tuple[Any, ...]


@dataclass(frozen=True)
class Reply:
    id: int
    value: Any = None
    error: Exception | None = None


class Vision(Protocol):
    """An `Eye`, in another process or in this one."""

    def order(self, orders: Orders) -> None: ...

    def call(self, job: Callable[..., Result], *arguments: Any) -> Result:
        """Runs `job(eye, *arguments)` beside the camera, one job at a time."""


class CameraProcess:
    def __init__(self, setup: CameraSetup, tell: Callable[[Report], None], silence: float = _SILENCE) -> None:
        self._setup = setup
        self._tell = tell
        self._silence = silence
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

    def order(self, orders: Orders) -> None:
        with self._lock:
            if orders != self._orders:
                self._orders = orders
                if self._thread:
                    self._outbox.put(orders)

    def call(self, job: Callable[..., Result], *arguments: Any) -> Result:
        self.start()
        call, answer = Call(next(self._ids), job, arguments), Future[Result]()
        with self._lock:
            self._waiting[call.id] = answer
            self._outbox.put(call)
        try:
            return answer.result(_JOB_TIME)
        except TimeoutError as error:
            raise CameraFault("hung") from error
        finally:
            self._waiting.pop(call.id, None)

    def _supervise(self) -> None:
        while not self._stopped.is_set():
            try:
                fault = self._run_child()
            except OSError as error:  # no memory for a process
                fault = CameraFault("reader", str(error))
            with self._lock:
                self._outbox.put(None)
                self._outbox = queue.SimpleQueue()
                lost, self._waiting = self._waiting, {}
            for answer in list(lost.values()):
                answer.set_exception(fault)
            if not self._stopped.is_set():
                self._deliver(Health(fault))
            self._stopped.wait(_PAUSE)

    def _run_child(self) -> CameraFault:
        quiet = {
            "OPENCV_LOG_LEVEL": "SILENT",
            "OPENCV_FFMPEG_LOGLEVEL": "-8",
            "LIBCAMERA_LOG_LEVELS": "ERROR",
        }
        environment = quiet | {"OPENBLAS_NUM_THREADS": "1", "MALLOC_ARENA_MAX": "2"} | dict(os.environ)
        command = [sys.executable, "-P", "-m", "vision.process.worker"]
        child = self.child = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=environment
        )
        inbox: queue.SimpleQueue[Any] = queue.SimpleQueue()
        first = (self._setup, self._orders)
        threading.Thread(target=_write, args=(child.stdin, first, self._outbox), daemon=True).start()
        threading.Thread(target=_read, args=(child.stdout, inbox), daemon=True).start()
        fault, heard = None, time.monotonic()
        while not self._stopped.is_set() and time.monotonic() - heard < (
            _JOB_TIME if self._waiting else self._silence
        ):
            with suppress(queue.Empty):
                if (message := inbox.get(timeout=0.5)) is None:
                    break
                fault = message.fault if isinstance(message, Health) else fault
                self._deliver(message)
                heard = time.monotonic()
        else:
            # A slow Pi may only have been starting or reading, so the next child gets longer.
            self._silence, fault = min(2 * self._silence, _JOB_TIME), None
        child.kill()
        child.wait()
        return fault or CameraFault("hung")

    def _deliver(self, message: Report | Reply) -> None:
        if isinstance(message, Reply):
            if answer := self._waiting.pop(message.id, None):
                answer.set_exception(message.error) if message.error else answer.set_result(message.value)
            return
        if self._setup.source == "none":
            return  # the child is only there to read uploads, and its health is no camera's
        if isinstance(message, Sighting) and message.photo:
            self._setup = replace(self._setup, already_read=self._setup.already_read | {message.photo})
        try:
            self._tell(message)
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
