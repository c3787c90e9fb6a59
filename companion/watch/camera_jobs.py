"""The table's way to have work done in the camera's process."""

from collections.abc import Callable
from typing import TypeVar

from companion.table.lock import TableLock
from companion.wording.devices import vision_errors
from vision.process.supervisor import Vision

_Result = TypeVar("_Result")


class CameraJobs:
    """Runs the functions of `vision.process.jobs`, waits for them, and raises what goes wrong as a `Refusal`."""

    def __init__(self, vision: Vision, lock: TableLock) -> None:
        self._vision = vision
        self._lock = lock

    def call(self, job: Callable[..., _Result], *arguments: object) -> _Result:
        """A reply queues behind the camera's reports, which need the table's lock. So that must not be held."""
        if self._lock.held:
            raise RuntimeError("the camera was called with the table's lock held")
        with vision_errors():
            return self._vision.call(job, *arguments)
