"""Looks after the stored games and the log while the table runs."""

import logging
import threading
import time
from collections.abc import Callable
from functools import partial

from companion.errors import Refusal
from companion.table.table import Snapshot, Table
from companion.wording import explain

log = logging.getLogger(__name__)

RETRY = 30.0
SPARE_AGE = 3600.0


class StorageKeeper:
    """Checks the journal and renews its spare: at the start, on meeting damage, and hourly between games."""

    def __init__(self, table: Table, clock: Callable[[], float] = time.monotonic) -> None:
        self._table = table
        self._clock = clock
        self._checked: tuple[float, int] | None = None
        """When, and at which sequence number."""

    def run(self, stopped: threading.Event) -> None:
        while not stopped.is_set():
            self.tick()
            stopped.wait(1.0)

    def tick(self) -> None:
        if self._is_due():
            try:
                self._table.check_storage()
            except Refusal as refusal:
                self._table.report("storage", partial(explain, refusal))
            self._checked = self._clock(), self._table.now.seq

    def _is_due(self) -> bool:
        if self._checked is None:
            return True
        now, age = self._table.now, self._clock() - self._checked[0]
        if self._table.journal.damaged:
            return "storage" not in now.problems or age > RETRY
        return age > SPARE_AGE and now.seq != self._checked[1] and bool(now.game and now.game.status.over)


def log_problems(table: Table) -> None:
    """Writes each problem to the log once, when it appears. No move and no player's name goes there."""
    logged: dict[str, str] = {}

    def note(now: Snapshot) -> None:
        nonlocal logged
        current = {part: text() for part, text in now.problems.items()}
        for part, text in current.items():
            if logged.get(part) != text:
                log.warning("%s", text)
        logged = current

    with table.lock:
        table.listen(note)
        note(table.now)
