"""Server-sent events. Each open stream holds one of waitress's threads, so their number and life are limited."""

import json
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from companion.errors import Refusal
from companion.i18n import speaking
from companion.station import Station
from companion.table.table import Snapshot
from web.table_json import table_json

MOST_STREAMS = 72
KEPT_FOR_GUESTS = 8
_REMEMBERED = 32
"""A phone that falls behind by no more changes than this is sent each of them."""
_LIFE = 600.0
_HEARTBEAT = 10.0
_CHECK = 1.0


@dataclass
class _Change:
    number: int
    snapshot: Snapshot
    events: dict[str, bytes] = field(default_factory=dict)
    """Worded once for all the phones of a language."""


class Streams:
    """Sends every change of the table to each open stream, in order and in its language. None holds the table up."""

    def __init__(self, station: Station) -> None:
        self._station = station
        self._changed = threading.Condition()
        self._encoding = threading.Lock()
        self._closed = False
        self.open = 0
        with station.table.lock:
            self._recent = deque([_Change(0, station.table.now)], _REMEMBERED)
            station.table.listen(self._note)

    def claim(self, *, joined: bool = False) -> None:
        """Takes a place, which `release` must give back. The last few are kept for phones that have joined."""
        with self._changed:
            if self.open >= MOST_STREAMS - (0 if joined else KEPT_FOR_GUESTS):
                raise Refusal("too_busy")
            self.open += 1

    def release(self) -> None:
        with self._changed:
            self.open -= 1

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify_all()

    def events(self, language: str, gone: Callable[[], bool]) -> Iterator[bytes]:
        started = sent_at = time.monotonic()
        with self._changed:
            seen, sent = self._recent[-1].number - 1, b""
        while not self._closed and not gone() and time.monotonic() - started < _LIFE:
            for change in self._after(seen):
                seen = change.number
                if (event := self._event(change, language)) != sent:
                    sent, sent_at = event, time.monotonic()
                    yield event
            if time.monotonic() - sent_at > _HEARTBEAT:
                sent_at = time.monotonic()
                yield b":\n\n"

    def _after(self, seen: int) -> list[_Change]:
        """Waits a moment if there is nothing new."""
        with self._changed:
            self._changed.wait_for(lambda: self._closed or self._recent[-1].number > seen, _CHECK)
            return [change for change in self._recent if change.number > seen]

    def _event(self, change: _Change, language: str) -> bytes:
        with self._encoding:
            if language not in change.events:
                with speaking(language):
                    text = json.dumps(table_json(self._station, change.snapshot), separators=(",", ":"))
                change.events[language] = f"data: {text}\n\n".encode()
            return change.events[language]

    def _note(self, now: Snapshot) -> None:
        with self._changed:
            self._recent.append(_Change(self._recent[-1].number + 1, now))
            self._changed.notify_all()
