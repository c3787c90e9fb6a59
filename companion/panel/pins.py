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


class Pins:
    def __init__(self, settings: Settings, factory: Any, edge: Callable[[int, bool], None]) -> None:
        """`edge` runs on gpiozero's one callback thread, which an exception would end. It must only queue."""
        from gpiozero import Button, Buzzer

        self._buttons: list[Any] = []
        self._buzzer: Any = None
        try:
            for key, pin in enumerate(settings.buttons):
                button = Button(pin, bounce_time=_BOUNCE, pin_factory=factory)
                self._buttons.append(button)
                button.when_pressed = partial(edge, key, True)
                button.when_released = partial(edge, key, False)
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
        return [key for key, button in enumerate(self._buttons) if button.is_pressed]

    def sound(self, name: str) -> None:
        if self._buzzer:
            on, off, times = PATTERNS[name]
            self._buzzer.beep(on, off, times)

    def close(self) -> None:
        for device in filter(None, [*self._buttons, self._buzzer]):
            device.close()
