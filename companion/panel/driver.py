"""Runs a panel on hardware: edges in from the pins, pictures out to the display."""

import logging
import queue
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import Any

from companion.i18n import N_, _, speaking
from companion.panel.display import Display, Oled
from companion.panel.drawing import draw
from companion.panel.keys import STUCK, KeyReader
from companion.panel.panel import MENU_KEY, UNDO_KEY, Panel
from companion.panel.pins import Pins
from companion.panel.screen import Screen

log = logging.getLogger(__name__)

_FRAME, _IDLE, _RETRY, _SILENT = 0.08, 1.0, 5.0, 10.0
_HINTS = {UNDO_KEY: N_("Let go to undo or go back"), MENU_KEY: N_("Let go for the menu")}


class Driver:
    """Joins a `Panel` to the real keys, buzzer and OLED. A part that is missing is reported, and tried again."""

    def __init__(
        self, panel: Panel, open_display: Callable[[], Oled], pin_factory: Callable[[], Any]
    ) -> None:
        self._panel = panel
        self._table = panel.station.table
        self._settings = panel.station.settings
        self._inbox: queue.SimpleQueue[tuple[int, bool, float] | str | None] = queue.SimpleQueue()
        self._keys = KeyReader(lambda key, held, at: panel.press(key, hold=held, at=at))
        self._pin_factory = cache(pin_factory)  # each factory keeps the GPIO chip open
        self._pins: Pins | None = None
        self._stuck: list[int] = []
        self._active_at = self._next_try = self._turned_at = panel.clock()
        self._stopped = threading.Event()
        self._threads: list[threading.Thread] = []
        self.farewell: Screen | None = None
        """What stays on the OLED once the program has ended. Without it, the OLED goes dark."""
        self.display = Display(open_display, self._report_display, panel.clock)
        panel.on_change = lambda: self._inbox.put(None)
        panel.on_sound = self._inbox.put

    def start(self) -> None:
        self._panel.greet()
        self._threads = [
            threading.Thread(target=self._run, name="panel", daemon=True),
            threading.Thread(target=self.display.run, args=(self._stopped,), name="display", daemon=True),
        ]
        for thread in self._threads:
            thread.start()

    def stop(self) -> None:
        self._stopped.set()
        self._inbox.put(None)
        self.display.wake()
        for thread in self._threads:
            thread.join(0.3)
        if self.farewell:
            self.display.show(draw(self.farewell))
            self.display.flush()
        self.display.close(darken=self.farewell is None)
        if self._pins:
            self._pins.close()

    def answers(self) -> bool:
        """Whether a key would be heard. Pins and a display that are merely missing do not count against it."""
        return self._panel.clock() - self._turned_at < _SILENT

    def pump(self, wait: float = 0.0) -> float:
        """Handles all that has happened, and draws. Returns how long it can be until the next call."""
        self._open_pins()
        with suppress(queue.Empty):
            self._handle(self._inbox.get(timeout=wait) if wait else self._inbox.get_nowait())
            while True:
                self._handle(self._inbox.get_nowait())
        now = self._panel.clock()
        self._panel.station.watch.tick()
        for key in self._keys.stuck(now):
            if self._pins and key not in self._pins.down():  # its release was lost
                self._keys.edge(key, False, now)
        self._report_stuck(self._keys.stuck(now))
        picture, moving = self._panel.picture()
        for key in set(self._keys.held(now)) & set(_HINTS):
            with speaking(self._panel.station.preferences.language):
                picture = draw(Screen(lines=["", _(_HINTS[key])]))
        dim = now - self._active_at > self._settings.dim_after
        self.display.show(picture, dim=dim)
        return _FRAME if (moving and not dim) or self._keys.busy(now) else _IDLE

    def _run(self) -> None:
        wait = 0.0
        while not self._stopped.is_set():
            self._turned_at = self._panel.clock()
            try:
                wait = self.pump(wait)
            except Exception:  # a fault in one screen must not take the keys with it
                log.exception("The panel failed to draw or to act")
                with self._table.lock:
                    self._panel.close_all()
                self._stopped.wait(_IDLE)

    def _handle(self, event: tuple[int, bool, float] | str | None) -> None:
        self._active_at = self._panel.clock()
        if isinstance(event, tuple):
            self._keys.edge(*event)
        elif event and self._pins:
            self._pins.sound(event)

    def _open_pins(self) -> None:
        clock = self._panel.clock
        if self._pins or clock() < self._next_try:
            return
        self._next_try = clock() + _RETRY
        try:
            self._pins = Pins(
                self._settings,
                self._pin_factory(),
                lambda key, down, age: self._inbox.put((key, down, clock() - age)),
            )
        except Exception as error:  # gpiozero and lgpio share no base class of errors
            cause = str(error)
            if "buttons" not in self._table.now.problems:
                self._table.report(
                    "buttons", lambda: _("The buttons do not work: {cause}").format(cause=cause)
                )
            return
        self._table.report("buttons", None)
        for key in self._pins.down():
            self._keys.edge(key, True, clock() - STUCK)

    def _report_stuck(self, stuck: list[int]) -> None:
        if stuck != self._stuck:
            self._stuck, numbers = stuck, ", ".join(str(key + 1) for key in stuck)
            self._table.report(
                "stuck", (lambda: _("Key {key} is stuck").format(key=numbers)) if stuck else None
            )

    def _report_display(self, error: Exception | None) -> None:
        self._table.report(
            "display", (lambda: _("The OLED does not answer. Check its four wires")) if error else None
        )
