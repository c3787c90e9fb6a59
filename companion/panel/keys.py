"""Makes taps and holds out of a button's edges, and ignores a button that bounces or sticks."""

from collections.abc import Callable

HOLD = 0.8
STUCK = 5.0
_SHORTEST = 0.015
_QUIET = 0.05
"""After a release, a new press must wait this long to be more than a bounce."""


class KeyReader:
    """A hold acts on release, so a key that never comes up again can never undo anything."""

    def __init__(self, act: Callable[[int, bool, float], None]) -> None:
        """`act` gets the key, whether it was held, and when it went down."""
        self._act = act
        self._down: dict[int, float] = {}
        self._released: dict[int, float] = {}

    def edge(self, key: int, pressed: bool, at: float) -> None:
        if pressed:
            self._down.setdefault(key, at)
            return
        since = self._down.pop(key, None)
        if since is None or at - since < _SHORTEST:
            return
        bounce = since - self._released.get(key, -STUCK) < _QUIET
        self._released[key] = at
        if not bounce and at - since < STUCK:
            self._act(key, at - since >= HOLD, since)

    @property
    def any_down(self) -> bool:
        return bool(self._down)

    def held(self, now: float) -> list[int]:
        return [key for key, since in self._down.items() if HOLD <= now - since < STUCK]

    def stuck(self, now: float) -> list[int]:
        return sorted(key for key, since in self._down.items() if now - since >= STUCK)
