"""The buttons and the buzzer, through gpiozero."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from companion.panel.sounds import PATTERNS
from companion.settings import Settings

_BOUNCE = 0.02
"""lgpio reports a level only once it has lasted this long, so more would lose quick taps."""
_HEADER_CHIPS = ("pinctrl-rp1", "pinctrl-bcm2711", "pinctrl-bcm2835")


def header_factory() -> Any:
    """The pins of the 40-pin header, found by label: on a Pi 5 the chip's number varies with the kernel."""
    import lgpio
    from gpiozero.pins.lgpio import LGPIOFactory

    for number in sorted(int(path.name.removeprefix("gpiochip")) for path in Path("/dev").glob("gpiochip*")):
        handle = lgpio.gpiochip_open(number)
        try:
            label = lgpio.gpio_get_chip_info(handle)[3]
        finally:
            lgpio.gpiochip_close(handle)
        if label in _HEADER_CHIPS:
            return LGPIOFactory(chip=number)
    raise OSError("no GPIO header was found")


class Pins:
    def __init__(self, settings: Settings, factory: Any, edge: Callable[[int, bool], None]) -> None:
        """`edge` runs on gpiozero's one callback thread, which an exception would end. It must only queue."""
        from gpiozero import Button, Buzzer

        self._devices: list[Any] = []
        self._buzzer: Any = None
        try:
            for key, pin in enumerate(settings.buttons):
                button = Button(pin, bounce_time=_BOUNCE, pin_factory=factory)
                self._devices.append(button)
                button.when_pressed = partial(edge, key, True)
                button.when_released = partial(edge, key, False)
            if settings.buzzer is not None:
                self._buzzer = Buzzer(settings.buzzer, pin_factory=factory)
                self._devices.append(self._buzzer)
        except BaseException:
            self.close()
            raise

    def down(self) -> list[int]:
        """The keys that are pressed now."""
        return [key for key, device in enumerate(self._devices) if getattr(device, "is_pressed", False)]

    def sound(self, name: str) -> None:
        if self._buzzer:
            on, off, times = PATTERNS[name]
            self._buzzer.beep(on, off, times)

    def close(self) -> None:
        for device in self._devices:
            device.close()
