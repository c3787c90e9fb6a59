"""The OLED, through luma.oled. It may be unplugged and plugged in again at any time."""

import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from PIL import Image

from companion.settings import Settings

_RETRY = 2.0
_BRIGHT, _DIM = 0xCF, 0x01


def open_display(settings: Settings, bus: Any = None) -> Any:
    """The luma device. `bus` stands in for the I2C bus. Raises one of `display_errors()`."""
    from luma.core.interface.serial import i2c
    from luma.oled import device

    serial = i2c(bus=bus, port=settings.i2c_bus, address=settings.i2c_address)
    try:
        return getattr(device, settings.display)(serial)
    except BaseException:
        serial.cleanup()
        raise


def display_errors() -> tuple[type[Exception], ...]:
    """Unplugging raises luma's error during a command, but a bare `OSError` during pixels."""
    from luma.core.error import Error

    return Error, OSError, ImportError


class Display:
    """Sending a picture blocks for 25 ms or more, so `run` does it on its own thread, newest picture only."""

    def __init__(self, opener: Callable[[], Any], report: Callable[[Exception | None], None]) -> None:
        self._opener = opener
        self._report = report
        self._device: Any = None
        self._wanted: tuple[Image.Image, bool] | None = None
        self._shown: tuple[Image.Image, bool] | None = None
        self._failing = False
        self._wake = threading.Event()

    def show(self, picture: Image.Image, *, dim: bool = False) -> None:
        if (picture, dim) != self._wanted:
            self._wanted = (picture, dim)
            self._wake.set()

    def run(self, stopped: threading.Event) -> None:
        while not stopped.is_set():
            self._wake.clear()
            self.flush()
            self._wake.wait(_RETRY)

    def flush(self) -> None:
        wanted = self._wanted
        if wanted is None:
            return
        try:
            if self._device is None:
                self._device, self._shown = self._opener(), None  # only a new device sets the chip up
            # Sent even when nothing has changed, since only a write shows that the display is gone.
            self._device.contrast(_DIM if wanted[1] else _BRIGHT)
            if wanted != self._shown:
                self._device.display(wanted[0])
                self._shown = wanted
        except display_errors() as error:
            self.close()
            if not self._failing:
                self._report(error)
            self._failing = True
        else:
            if self._failing:
                self._report(None)
            self._failing = False

    def close(self) -> None:
        device, self._device = self._device, None
        if device:
            with suppress(*display_errors()):
                device.cleanup()
