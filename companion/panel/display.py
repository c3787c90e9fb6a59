"""The OLED, through luma.oled. It may be unplugged and plugged in again at any time."""

import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from PIL import Image

from companion.settings import Settings

_RETRY = 2.0
RENEW = 10.0
"""A wire that comes loose for a moment resets the chip without any error, so it is set up again this often."""
_BRIGHT, _DIM = 0xCF, 0x01
_DISPLAY_OFF, _NO_OPERATION = 0xAE, 0xE3


def display_errors() -> tuple[type[Exception], ...]:
    """Unplugging raises luma's error during a command, but a bare `OSError` during pixels."""
    from luma.core.error import Error

    return Error, OSError, ImportError


class Oled:
    """Every method but `close` raises one of `display_errors()`.

    luma holds each device that it has begun to make until the program ends, with 300 kB of tables. So this
    makes one, only once a chip answers, and keeps its set-up commands for a chip that has lost power.
    """

    def __init__(self, wire: Any, driver: str) -> None:
        from luma.oled import device

        wire.command(_NO_OPERATION)
        self._wire, recorder = wire, _Recorder(wire)
        self._device = getattr(device, driver)(recorder)
        self._set_up = recorder.first[recorder.first[0] == _DISPLAY_OFF :]  # or the screen would blink

    def set_up(self) -> None:
        self._wire.command(*self._set_up)
        self._device.show()

    def dim(self, dim: bool) -> None:
        self._device.contrast(_DIM if dim else _BRIGHT)

    def show(self, picture: Image.Image) -> None:
        self._device.display(picture)

    def close(self, *, darken: bool = True) -> None:
        if darken:
            with suppress(*display_errors()):
                self._device.hide()
        self._device.persist = True  # leaves luma's exit hook nothing to send
        self._wire.cleanup()


class _Recorder:
    """A serial interface of luma's that remembers the first command."""

    def __init__(self, wire: Any) -> None:
        self._wire = wire
        self.data, self.cleanup = wire.data, wire.cleanup
        self.first: tuple[int, ...] = ()

    def command(self, *command: int) -> None:
        self.first = self.first or command
        self._wire.command(*command)


def open_display(settings: Settings, bus: Any = None) -> Oled:
    """`bus` stands in for the I2C bus."""
    from luma.core.interface.serial import i2c

    wire = i2c(bus=bus, port=settings.i2c_bus, address=settings.i2c_address)
    try:
        return Oled(wire, settings.display)
    except BaseException:
        wire.cleanup()
        raise


class Display:
    """Sending a picture blocks for 25 ms or more, so `run` does it on its own thread, newest picture only."""

    def __init__(
        self,
        opener: Callable[[], Oled],
        report: Callable[[Exception | None], None],
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self._opener = opener
        self._report = report
        self._clock = clock
        self._oled: Oled | None = None
        self._wanted: tuple[Image.Image, bool] | None = None
        self._shown: Image.Image | None = None
        self._set_up_at = 0.0
        self._failing = False
        self._wake = threading.Event()

    def show(self, picture: Image.Image, *, dim: bool = False) -> None:
        if (picture, dim) != self._wanted:
            self._wanted = (picture, dim)
            self.wake()

    def wake(self) -> None:
        self._wake.set()

    def run(self, stopped: threading.Event) -> None:
        while not stopped.is_set():
            self.flush()
            self._wake.wait(_RETRY)
            self._wake.clear()

    def flush(self) -> None:
        if self._wanted is None:
            return
        try:
            self._send(*self._wanted)
        except display_errors() as error:
            self._shown = None
            if not self._failing:
                self._report(error)
            self._failing = True
        else:
            if self._failing:
                self._report(None)
            self._failing = False

    def _send(self, picture: Image.Image, dim: bool) -> None:
        oled = self._oled = self._oled or self._opener()
        if self._shown is None or self._clock() - self._set_up_at > RENEW:
            oled.set_up()
            self._shown, self._set_up_at = None, self._clock()
        oled.dim(dim)  # sent even when nothing has changed, since only a write shows that the display is gone
        if picture != self._shown:
            oled.show(picture)
            self._shown = picture

    def close(self, *, darken: bool = True) -> None:
        oled, self._oled = self._oled, None
        if oled:
            oled.close(darken=darken)
