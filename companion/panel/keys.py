"""Makes taps and holds out of a button's edges, and ignores a button that bounces or sticks."""

from collections.abc import Callable

HOLD = 0.8
STUCK = 5.0
_SHORTEST = 0.015
_QUIET = 0.05
"""After a release, a new press must wait this long to be more than a bounce."""
_HEALED = 1.0
"""A key that was stuck counts again once it has been up this long."""


class KeyReader:
    """A hold acts on release, so a key that never comes up again can never undo anything."""

    def __init__(self, act: Callable[[int, bool, float], None]) -> None:
        """`act` gets the key, whether it was held, and when it went down."""
        self._act = act
        self._down: dict[int, float] = {}
        self._deaf_until: dict[int, float] = {}
        self._suspect: set[int] = set()

    def edge(self, key: int, pressed: bool, at: float) -> None:
        if pressed:
            self._down[key] = at  # if it seemed to be down already, its release was lost
            return
        since = self._down.pop(key, None)
        if since is None or at - since < _SHORTEST:
            return
        heard = self._heard(key, since)
        if at - since >= STUCK:
            self._suspect.add(key)
        elif heard:
            self._suspect.discard(key)
        self._deaf_until[key] = at + (_HEALED if key in self._suspect else _QUIET)
        if heard and key not in self._suspect:
            self._act(key, at - since >= HOLD, since)

    def _heard(self, key: int, since: float) -> bool:
        return since >= self._deaf_until.get(key, since)

    def busy(self, now: float) -> bool:
        """Whether a key is down that may yet become a hold."""
        return any(now - since < STUCK for since in self._down.values())

    def held(self, now: float) -> list[int]:
        return [
            key
            for key, since in self._down.items()
            if HOLD <= now - since < STUCK and self._heard(key, since)
        ]

    def stuck(self, now: float) -> list[int]:
        return sorted(key for key, since in self._down.items() if now - since >= STUCK)
