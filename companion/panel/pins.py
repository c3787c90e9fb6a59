"""The buttons and the buzzer, through gpiozero."""

import errno
import logging
import os
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from companion.panel.sounds import PATTERNS
from companion.settings import Settings

log = logging.getLogger(__name__)

DEVICES = Path("/dev")
_BOUNCE = 0.02
"""lgpio reports a level only once it has lasted this long, so more would lose quick taps."""
_STALL = (0.1, 60.0)
"""An edge whose age is within this waited for a stalled process. Beyond it, lgpio counts by another clock."""
_HEADER_CHIPS = ("pinctrl-rp1", "pinctrl-bcm2711", "pinctrl-bcm2835")


def header_factory() -> Any:
    """The pins of the 40-pin header, found by label: on a Pi 5 the chip's number varies with the kernel."""
    import lgpio
    from gpiozero.pins.lgpio import LGPIOFactory

    chips = sorted(DEVICES.glob("gpiochip*"))
    usable = [chip for chip in chips if os.access(chip, os.R_OK | os.W_OK)]
    for number in (int(chip.name.removeprefix("gpiochip")) for chip in usable):
        handle = lgpio.gpiochip_open(number)
        try:
            label = lgpio.gpio_get_chip_info(handle)[3]
        finally:
            lgpio.gpiochip_close(handle)
        if label in _HEADER_CHIPS:
            return LGPIOFactory(chip=number)
    if locked := [chip for chip in chips if chip not in usable]:
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), str(locked[0]))
    raise OSError("no GPIO header was found")


class _Key:
    """One button. It listens to the pin itself, since gpiozero's `Button` hides an edge's time, and a repeated edge."""

    def __init__(self, pin: int, factory: Any, edge: Callable[[bool, float], None]) -> None:
        from gpiozero import InputDevice

        self._factory = factory
        self._edge = edge
        self.device = InputDevice(pin, pull_up=True, pin_factory=factory)
        self.device.pin.bounce = _BOUNCE
        self.device.pin.edges = "both"
        self.device.pin.when_changed = self._changed

    def _changed(self, ticks: float, level: int) -> None:
        age = self._factory.ticks_diff(self._factory.ticks(), ticks)
        self._edge(not level, age if _STALL[0] < age < _STALL[1] else 0.0)


class Pins:
    def __init__(self, settings: Settings, factory: Any, edge: Callable[[int, bool, float], None]) -> None:
        """`edge` gets the key, whether it went down, and how many seconds ago.

        It runs on gpiozero's one callback thread, which an exception would end. It must only queue.
        """
        from gpiozero import Buzzer

        self._keys: list[_Key] = []
        self._buzzer: Any = None
        try:
            for key, pin in enumerate(settings.buttons):
                self._keys.append(_Key(pin, factory, partial(edge, key)))
        except BaseException:
            self.close()
            raise
        if settings.buzzer is not None:
            try:
                self._buzzer = Buzzer(settings.buzzer, pin_factory=factory)
            except Exception as error:  # the buttons must not go with it
                log.warning("The buzzer on GPIO %s does not work: %s", settings.buzzer, error)

    def down(self) -> list[int]:
        """The keys that are pressed now."""
        return [key for key, button in enumerate(self._keys) if button.device.is_active]

    def sound(self, name: str) -> None:
        if self._buzzer:
            on, off, times = PATTERNS[name]
            self._buzzer.beep(on, off, times)

    def close(self) -> None:
        for device in filter(None, [*(key.device for key in self._keys), self._buzzer]):
            device.close()
