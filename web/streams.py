"""Server-sent events. Each open stream holds one of waitress's threads, so their number and life are limited."""

import json
import threading
import time
from collections.abc import Callable, Iterator

from companion.games.base import Refusal
from companion.i18n import speaking
from companion.station import Station
from companion.table import Snapshot
from web.table_json import table_json

MOST_STREAMS = 64
_LIFE = 600.0
_HEARTBEAT = 10.0
_CHECK = 1.0


class Streams:
    def __init__(self, station: Station) -> None:
        self._station = station
        self._changed = threading.Condition()
        self._encoding = threading.Lock()
        self._encoded: dict[str, tuple[Snapshot, bytes]] = {}
        self._closed = False
        self.open = 0
        station.table.listen(lambda now: self._wake())

    def claim(self) -> None:
        """Takes a place, which `release` must give back."""
        with self._changed:
            if self.open >= MOST_STREAMS:
                raise Refusal("too_busy")
            self.open += 1

    def release(self) -> None:
        with self._changed:
            self.open -= 1

    def close(self) -> None:
        self._closed = True
        self._wake()

    def events(self, language: str, gone: Callable[[], bool]) -> Iterator[bytes]:
        table, started = self._station.table, time.monotonic()
        seen, sent, sent_at = None, b"", started
        while not self._closed and not gone() and time.monotonic() - started < _LIFE:
            if table.now is not seen:
                seen = table.now
                if (event := self._event(seen, language)) != sent:
                    sent, sent_at = event, time.monotonic()
                    yield event
            elif time.monotonic() - sent_at > _HEARTBEAT:
                sent_at = time.monotonic()
                yield b":\n\n"
            with self._changed:
                if table.now is seen and not self._closed:
                    self._changed.wait(_CHECK)

    def _event(self, now: Snapshot, language: str) -> bytes:
        """Worded once for all the phones of a language."""
        with self._encoding:
            if language not in self._encoded or self._encoded[language][0] is not now:
                with speaking(language):
                    text = json.dumps(table_json(self._station, now), separators=(",", ":"))
                self._encoded[language] = now, f"data: {text}\n\n".encode()
            return self._encoded[language][1]

    def _wake(self) -> None:
        with self._changed:
            self._changed.notify_all()
