"""Checks the table code, the owner's PIN, and the tokens of the phones that gave them."""

import hashlib
import hmac
import re
import secrets
import time
from collections.abc import Callable
from pathlib import Path

from companion.access.access_file import AccessFile, AccessRecord, new_digits
from companion.access.rights import Right
from companion.access.throttle import Throttle
from companion.errors import Malformed, Refusal
from companion.text import folded

TOKEN_LIFE = 30 * 24 * 3600
_MOST_TOKENS = 500
_FREE_CODES, _FREE_PINS = 10, 5


class Access:
    """The table's secrets. Whatever goes wrong with them on disk, nobody gains a right by it."""

    def __init__(
        self,
        data: Path,
        fixed_code: str | None = None,
        fixed_pin: str | None = None,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self.fixed_code = fixed_code
        self.fixed_pin = fixed_pin
        self.file = AccessFile(data, AccessRecord(games=None if fixed_code else ()))
        self._clock = clock
        self._codes, self._pins = Throttle(_FREE_CODES, clock), Throttle(_FREE_PINS, clock)

    @property
    def code(self) -> str:
        return self.fixed_code or self.file.record.code

    @property
    def has_pin(self) -> bool:
        return bool(self.fixed_pin or self.file.record.pin)

    def renew(self, *, must_last: bool = True) -> None:
        """A new party: a new code that every guest has to give, and no games yet."""
        change = self.file.change if must_last else self.file.try_change
        change(code=new_digits(), guests={}, games=(), active_at=None)
        if not self.fixed_code:
            self._codes = Throttle(_FREE_CODES, self._clock)  # old guesses say nothing about the new code

    def check_code(self, guess: str, address: str) -> None:
        if not self._codes.attempt(address, guess, lambda text: _equal(_typed(text), _typed(self.code))):
            raise Refusal("wrong_code")

    def check_pin(self, guess: str, address: str) -> None:
        if not self.has_pin:
            raise Refusal("no_pin")
        if not self._pins.attempt(address, guess, lambda text: self._is_pin(_typed(text))):
            raise Refusal("wrong_pin")

    def set_pin(self, pin: str) -> None:
        """Signs the owner's phones out."""
        if self.fixed_pin:
            raise Refusal("pin_is_fixed")
        if not re.fullmatch("[0-9]{4,8}", pin := _typed(pin)):
            raise Malformed("bad_pin")
        salt = secrets.token_hex(8)
        self.file.change(pin=(salt, stretched(pin, salt)), pin_lost=False, owners={})

    def admit(self, guess: str, address: str) -> str:
        """Returns the token for a guest's cookie."""
        with self.file.lock:
            self.check_code(guess, address)
            return self.new_token(Right.GUEST)

    def new_token(self, right: Right) -> str:
        """For a phone that has already shown that it has this right."""
        token = secrets.token_urlsafe(24)
        with self.file.lock:
            others = list(self._tokens(right).items())[1 - _MOST_TOKENS :]
            self._keep_tokens(right, dict(others) | {self._digest(token, right): time.time()})
        return token

    def forget_token(self, token: str, right: Right) -> None:
        with self.file.lock:
            digest = self._digest(token, right)
            self._keep_tokens(right, {kept: at for kept, at in self._tokens(right).items() if kept != digest})

    def right_of(self, token: str) -> Right:
        for right in (Right.OWNER, Right.GUEST):
            given = self._tokens(right).get(self._digest(token, right))
            if given is not None and time.time() - given < TOKEN_LIFE:
                return right
        return Right.ANYONE

    def _is_pin(self, text: str) -> bool:
        if self.fixed_pin:
            return _equal(text, _typed(self.fixed_pin))
        kept = self.file.record.pin
        return kept is not None and _equal(stretched(text, kept[0]), kept[1])

    def _tokens(self, right: Right) -> dict[str, float]:
        return self.file.record.owners if right is Right.OWNER else self.file.record.guests

    def _keep_tokens(self, right: Right, tokens: dict[str, float]) -> None:
        self.file.try_change(**{"owners" if right is Right.OWNER else "guests": tokens})

    def _digest(self, token: str, right: Right) -> str:
        """Bound to what was given for it, so that fixing another code or PIN ends it."""
        secret = (self.fixed_pin or "") if right is Right.OWNER else self.code
        return hashlib.sha256(f"{secret}/{token}".encode(errors="replace")).hexdigest()


def _typed(text: str) -> str:
    return folded(text).replace(" ", "")


def _equal(one: str, other: str) -> bool:
    return hmac.compare_digest(one.encode(errors="replace"), other.encode(errors="replace"))


def stretched(pin: str, salt: str) -> str:
    return hashlib.pbkdf2_hmac("sha256", pin.encode(errors="replace"), salt.encode(), 20_000).hex()
