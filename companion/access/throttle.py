"""Slows the guessing of a code or a PIN."""

import hashlib
import math
import threading
from collections.abc import Callable
from dataclasses import dataclass, field

from companion.errors import Refusal

_LONGEST_WAIT = 30.0
_FORGIVEN_AFTER = 600.0
_EVERYONE = "*"


@dataclass
class _Misses:
    guesses: set[bytes] = field(default_factory=set)
    last: float = 0.0


class Throttle:
    """Slows guessing, for each address and for all together. The same wrong answer again is no new guess."""

    def __init__(self, free: int, clock: Callable[[], float]) -> None:
        self._free = free
        self._clock = clock
        self._misses: dict[str, _Misses] = {}
        self._trusted: set[str] = set()
        self._lock = threading.Lock()

    def attempt(self, address: str, guess: str, is_right: Callable[[str], bool]) -> bool:
        with self._lock:
            now = self._clock()
            self._misses = {who: old for who, old in self._misses.items() if now - old.last < _FORGIVEN_AFTER}
            # An address that has been right before is held to its own count only, so a crowd cannot lock it out.
            limits = {address: self._free} | ({} if address in self._trusted else {_EVERYONE: 5 * self._free})
            wait = max(self._wait(who, free, now) for who, free in limits.items())
            if wait > 0:
                raise Refusal("too_many_guesses", seconds=math.ceil(wait))
            if is_right(guess):
                self._trusted.add(address)
                return True
            mark = hashlib.sha256(guess.encode(errors="replace")).digest()
            for who in (address, _EVERYONE):
                misses = self._misses.setdefault(who, _Misses())
                if mark not in misses.guesses:
                    misses.guesses.add(mark)
                    misses.last = now
            return False

    def _wait(self, who: str, free: int, now: float) -> float:
        misses = self._misses.get(who)
        if misses is None or len(misses.guesses) < free:
            return 0.0
        return misses.last + min(_LONGEST_WAIT, 2.0 ** min(10, len(misses.guesses) - free + 1)) - now
