"""Who may change things: the table code, the phones that gave it, and the owner's PIN."""

import hashlib
import hmac
import json
import logging
import math
import re
import secrets
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from companion.errors import Malformed, Refusal
from companion.storage.disk import write_atomically
from companion.storage.textfiles import folded

log = logging.getLogger(__name__)

_MOST_GUESTS = 500
_FREE_CODES, _FREE_PINS = 10, 5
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


class Access:
    def __init__(
        self, data: Path, fixed_code: str | None = None, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._path = data / "access.json"
        self._fixed_code = fixed_code
        self._clock = clock
        self._codes, self._pins = Throttle(_FREE_CODES, clock), Throttle(_FREE_PINS, clock)
        self._lock = threading.RLock()
        self._kept: dict[str, Any] = {}
        try:
            self._kept = dict(json.loads(self._path.read_bytes()))
        except (FileNotFoundError, NotADirectoryError):
            pass
        except (OSError, ValueError, TypeError) as error:
            log.warning("Making a new table code, because %s cannot be read: %s", self._path, error)
        match self._kept.get("pin"):
            case None | [str(), str()]:
                pass
            case _:
                log.warning("There is no owner's PIN now, because the one in %s is damaged", self._path)
                del self._kept["pin"]
        if not isinstance(self._kept.get("code"), str) or not isinstance(self._kept.get("guests"), list):
            self.renew()

    @property
    def code(self) -> str:
        return self._fixed_code or str(self._kept["code"])

    @property
    def has_pin(self) -> bool:
        return bool(self._kept.get("pin"))

    def renew(self) -> None:
        """New guests: a new code, and every phone has to give it."""
        self._keep(code=f"{secrets.randbelow(10**6):06}", guests=[])
        if not self._fixed_code:
            self._codes = Throttle(_FREE_CODES, self._clock)  # old guesses say nothing about the new code

    def check_code(self, guess: str, address: str) -> None:
        if not self._codes.attempt(address, guess, lambda text: _equal(folded(text), folded(self.code))):
            raise Refusal("wrong_code")

    def admit(self, guess: str, address: str) -> str:
        """Returns the token for a phone's cookie."""
        with self._lock:
            self.check_code(guess, address)
            return self.new_token()

    def new_token(self) -> str:
        """For a phone that has already shown its right to be at the table."""
        token = secrets.token_urlsafe(24)
        with self._lock:
            self._keep(guests=[*self._kept["guests"][1 - _MOST_GUESTS :], self._digest(token)])
        return token

    def knows(self, token: str) -> bool:
        return self._digest(token) in self._kept["guests"]

    def check_pin(self, guess: str | None, address: str) -> None:
        """Anything passes while there is no PIN."""
        if self.has_pin:
            salt, expected = self._kept["pin"]
            if not guess or not self._pins.attempt(
                address, guess, lambda text: _equal(_stretched(text, salt), expected)
            ):
                raise Refusal("owner_only")

    def set_pin(self, pin: str) -> None:
        """An empty one removes it."""
        if pin and not re.fullmatch("[0-9]{4,8}", pin):
            raise Malformed("bad_pin")
        salt = secrets.token_hex(8)
        self._keep(must_last=True, pin=[salt, _stretched(pin, salt)] if pin else None)

    def _digest(self, token: str) -> str:
        return hashlib.sha256(f"{self.code}/{token}".encode(errors="replace")).hexdigest()

    def _keep(self, *, must_last: bool = False, **values: Any) -> None:
        with self._lock:
            changed = self._kept | values
            try:
                write_atomically(self._path, json.dumps(changed).encode(), 0o600)
            except Refusal:
                if must_last:
                    raise
                log.warning(
                    "Phones will have to join again after a restart: %s cannot be written", self._path
                )
            self._kept = changed


def _equal(one: str, other: str) -> bool:
    return hmac.compare_digest(one.encode(errors="replace"), other.encode(errors="replace"))


def _stretched(pin: str, salt: str) -> str:
    return hashlib.pbkdf2_hmac("sha256", pin.encode(errors="replace"), salt.encode(), 20_000).hex()
