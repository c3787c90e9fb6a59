"""The camera's process. It reads pickles on standard input, writes them on standard output, and
ends the moment that its parent does, even while a camera call hangs.
"""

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
from typing import Any

import cv2

from vision.cameras import open_camera
from vision.process.camera_loop import Eye
from vision.process.messages import CameraFault, CameraSetup, Health, Orders
from vision.process.supervisor import Call, Reply

_RETRY = 3.0
_BEAT = 1.0
_REST = 0.1
_MOST_BUSY = 100
"""picamera2 leaks a pipe each time that it cannot open the camera, so a process tries only so often."""


def _listen(inbox: queue.SimpleQueue[Any]) -> None:
    with suppress(EOFError, OSError, pickle.UnpicklingError):
        while True:
            inbox.put(pickle.load(sys.stdin.buffer))
    os._exit(0)


def _answer(eye: Eye, call: Call) -> Reply:
    try:
        return Reply(call.id, call.job(eye, *call.arguments))
    except (CameraFault, ValueError) as error:
        return Reply(call.id, error=error)
    except Exception as error:  # one strange picture must not cost the table its camera
        traceback.print_exc()
        return Reply(call.id, error=CameraFault("reader", str(error)))


def _step(eye: Eye, setup: CameraSetup) -> bool:
    try:
        if eye.camera is None and setup.source != "none":
            eye.attach(open_camera(setup))
        return eye.step()
    except (CameraFault, BrokenPipeError):
        raise
    except Exception as error:  # a new process would meet the same picture, and fail again
        traceback.print_exc()
        raise CameraFault("reader", str(error)) from error


def watch(setup: CameraSetup, inbox: queue.SimpleQueue[Any], send: Callable[[object], None]) -> None:
    eye = Eye(send)
    fault: CameraFault | None = None
    next_try = next_beat = 0.0
    worked, busy = False, 0
    while True:
        with suppress(queue.Empty):
            message = inbox.get(block=not worked, timeout=_REST)
            if isinstance(message, Orders):
                eye.obey(message)
            else:
                send(_answer(eye, message))
        before, worked = fault, False
        try:
            if time.monotonic() >= next_try:
                closed = eye.camera is None
                worked = _step(eye, setup)
                # A bad picture stays reported until a good one has been read.
                fault = None if worked or closed or (fault and fault.code == "missing") else fault
        except CameraFault as error:
            fault, next_try = error, time.monotonic() + _RETRY
            busy += error.code == "busy"
            if error.code in ("hung", "unplugged") or busy >= _MOST_BUSY:
                send(Health(fault))
                return  # only a new process is sure to get the camera back
        if fault is not before or time.monotonic() >= next_beat:
            next_beat = time.monotonic() + _BEAT
            send(Health(fault))


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    pipe = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # whatever a library prints must stay out of the pipe
    cv2.setNumThreads(min(2, os.cpu_count() or 1))

    def send(message: object) -> None:
        pickle.dump(message, pipe)
        pipe.flush()

    inbox: queue.SimpleQueue[Any] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(inbox,), daemon=True).start()
    with suppress(BrokenPipeError):
        watch(inbox.get(), inbox, send)
    os._exit(0)  # picamera2's exit hook can hang


if __name__ == "__main__":
    main()
