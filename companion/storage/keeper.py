"""Looks after the stored games while the table runs."""

import threading
import time
from collections.abc import Callable
from functools import partial

from companion.errors import Refusal
from companion.table.table import Table
from companion.wording import explain

RETRY = 30.0
CHECK_AGE = 3600.0


class StorageKeeper:
    """Checks the journal and its spare: at the start, when either is in trouble, and hourly between games."""

    def __init__(self, table: Table, clock: Callable[[], float] = time.monotonic) -> None:
        self._table = table
        self._clock = clock
        self._checked: tuple[float, int] | None = None
        """When, and at which sequence number."""
        self._spare_wait = RETRY
        """Doubles while the spare cannot be renewed, since each try reads the whole journal."""

    def run(self, stopped: threading.Event) -> None:
        while not stopped.is_set():
            self.tick()
            stopped.wait(1.0)

    def tick(self) -> None:
        self._table.follow_surroundings()
        if self._is_due():
            try:
                self._table.check_storage()
            except Refusal as refusal:
                self._table.report("storage", partial(explain, refusal))
            self._checked = self._clock(), self._table.now.seq
            renewed = self._table.journal.spare.current
            self._spare_wait = RETRY if renewed else min(2 * self._spare_wait, CHECK_AGE)

    def _is_due(self) -> bool:
        if self._checked is None:
            return True
        now, journal, age = self._table.now, self._table.journal, self._clock() - self._checked[0]
        if journal.damaged:
            return "storage" not in now.problems or age > RETRY
        if not journal.spare.current:
            return age > self._spare_wait
        between_games = now.game is None or now.game.status.over
        return age > CHECK_AGE and between_games and now.seq != self._checked[1]
