"""`access.json`: the code, the PIN, the phones that gave them, and the party's games."""

import json
import logging
import secrets
import threading
import time
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

from companion.errors import Refusal
from companion.storage.disk import write_atomically

log = logging.getLogger(__name__)


def new_digits() -> str:
    return f"{secrets.randbelow(10**6):06}"


@dataclass(frozen=True)
class AccessRecord:
    """What the file holds. The code is its only secret in the clear."""

    code: str = field(default_factory=new_digits)
    pin: tuple[str, str] | None = None
    """A salt and a hash. Without one, nobody is the owner."""
    pin_lost: bool = False
    """The file was damaged, so only a reset may make a new PIN."""
    boot_pin: str = ""
    """A hash of the PIN last taken from the boot partition, so that a file left there is used once."""
    guests: dict[str, float] = field(default_factory=dict)
    """The hash of each phone's token, and when it was given."""
    owners: dict[str, float] = field(default_factory=dict)
    games: tuple[int, ...] | None = ()
    """The games that have been on the table during this party. None for all."""
    active_at: float | None = None
    """When the party last did something. None until it does."""
    boot: str = ""
    """Tells one start of the appliance from the next."""

    @classmethod
    def from_json(cls, value: dict[str, Any]) -> "AccessRecord":
        if isinstance(value["guests"], list):  # format 1, which knew one endless party
            now = time.time()
            value = value | {"guests": dict.fromkeys(value["guests"], now), "games": None, "active_at": now}
        kept = asdict(cls()) | value
        if not isinstance(value["code"], str):
            raise TypeError("the code is not text")
        salt, hashed = kept["pin"] or ("", "")
        return cls(
            value["code"],
            None if kept["pin"] is None else (str(salt), str(hashed)),
            bool(kept["pin_lost"]),
            str(kept["boot_pin"]),
            {token: float(at) for token, at in kept["guests"].items()},
            {token: float(at) for token, at in kept["owners"].items()},
            None if kept["games"] is None else tuple(map(int, kept["games"])),
            None if kept["active_at"] is None else float(kept["active_at"]),
            str(kept["boot"]),
        )


class AccessFile:
    """Follows the file, since `companion pin` writes it from another process."""

    def __init__(self, data: Path, first: AccessRecord) -> None:
        """`first` is for a table that has no file yet."""
        self.lock = threading.RLock()
        self._path = data / "access.json"
        self._record = first
        self._stamp: tuple[int, int] | None = None
        if self._stamp_now() is None or self.record.pin_lost:
            self.try_change()

    @property
    def record(self) -> AccessRecord:
        with self.lock:
            stamp = self._stamp_now()
            if stamp not in (None, self._stamp):
                self._stamp, self._record = stamp, self._read()
            return self._record

    def change(self, **values: Any) -> None:
        """Raises `Refusal`, and changes nothing, if the disk does not take it."""
        with self.lock:
            record = replace(self.record, **values)
            write_atomically(self._path, json.dumps(asdict(record)).encode(), 0o600)
            self._stamp, self._record = self._stamp_now(), record

    def try_change(self, **values: Any) -> None:
        """For what may be forgotten in a restart, so that people can join and play on a disk that is full."""
        with self.lock:
            try:
                self.change(**values)
            except Refusal:
                log.warning(
                    "Phones will have to join again after a restart: %s cannot be written", self._path
                )
                self._record = replace(self._record, **values)

    def _read(self) -> AccessRecord:
        try:
            return AccessRecord.from_json(json.loads(self._path.read_bytes()))
        except (OSError, ValueError, TypeError, KeyError, AttributeError, RecursionError) as error:
            log.warning("The owner's rights are shut, because %s cannot be read: %r", self._path, error)
            return AccessRecord(pin_lost=True)

    def _stamp_now(self) -> tuple[int, int] | None:
        try:
            found = self._path.stat()
        except OSError:
            return None
        return found.st_ino, found.st_mtime_ns
