"""Copies the table's problems to the log."""

import logging

from companion.table.table import Snapshot, Table

log = logging.getLogger(__name__)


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
