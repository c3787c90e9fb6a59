"""Dates on a computer that has no clock of its own, and may learn the time in the middle of a game."""

import sys
import time
from datetime import datetime

CLOCK_SET_AFTER = "2020"
"""A time that sorts before this is from a clock that had not been set."""
_JUMP = 120.0
_MOST_GAMES = 200


def written(seconds: float) -> str:
    return datetime.fromtimestamp(seconds).astimezone().isoformat(timespec="seconds")


def now() -> str:
    """For display only. A Pi's clock may be wrong, so order always comes from sequence numbers."""
    return written(time.time())


def uptime() -> float:
    """Runs on through sleep, and never jumps. A computer that is not Linux is taken to have a clock."""
    return time.clock_gettime(time.CLOCK_BOOTTIME) if sys.platform == "linux" else time.time()


class StartTimes:
    """Knows how long ago games began, so that they can be dated again when the clock is set."""

    def __init__(self) -> None:
        self._begun: dict[int, tuple[float, float]] = {}
        """For each game, what the clock and the uptime were."""

    def begun(self, game_id: int) -> None:
        self._begun[game_id] = time.time(), uptime()
        if len(self._begun) > _MOST_GAMES:
            del self._begun[next(iter(self._begun))]

    def resumed(self, game_id: int, started: str) -> None:
        """A game that an earlier run left with no true date is dated as of now."""
        if started < CLOCK_SET_AFTER:
            self._begun.setdefault(game_id, (0.0, uptime()))

    def corrections(self) -> dict[int, str]:
        """The true dates of the games that were dated by a clock that has since been set."""
        boot = time.time() - uptime()
        moved = {game: boot + up for game, (at, up) in self._begun.items() if abs(boot + up - at) > _JUMP}
        return {game: written(at) for game, at in moved.items() if written(at) >= CLOCK_SET_AFTER}

    def corrected(self, game_id: int) -> None:
        _at, up = self._begun[game_id]
        self._begun[game_id] = time.time() - uptime() + up, up
