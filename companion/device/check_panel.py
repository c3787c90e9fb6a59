"""Tries the OLED, the buttons and the buzzer."""

import queue
import tempfile
import time
from collections.abc import Callable
from contextlib import chdir, closing, suppress
from dataclasses import replace
from functools import partial

from PIL import Image, ImageDraw

from companion.device.findings import Finding
from companion.i18n import _
from companion.panel import font
from companion.panel.display import display_errors, open_display
from companion.panel.pins import Pins, header_factory
from companion.panel.screen import HEIGHT, KEYS, WIDTH
from companion.settings import Settings

PRESS_TIME = 20.0


def check_oled(settings: Settings, pause: float) -> Finding:
    """`pause`: how long the test pattern stays."""
    try:
        with closing(open_display(settings)) as oled:
            oled.show(_pattern(settings.display))
            time.sleep(pause)
    except display_errors() as error:
        return Finding("oled", False, *_oled_fault(settings, error))
    other = "sh1106" if settings.display == "ssd1306" else "ssd1306"
    return Finding(
        "oled",
        True,
        _("The OLED answers, and was sent a frame with its driver's name"),
        _("If it showed noise, set display = {driver}").format(driver=other),
    )


def _oled_fault(settings: Settings, error: Exception) -> tuple[str, str]:
    from luma.core.error import DevicePermissionError

    bus = f"/dev/i2c-{settings.i2c_bus}"
    if isinstance(error, DevicePermissionError):
        return _("This user may not use {device}").format(device=bus), join_group("i2c")
    if bus in str(error):
        return (
            _("I2C is off: there is no {device}").format(device=bus),
            _("Run sudo raspi-config nonint do_i2c 0, and restart the Pi"),
        )
    other = 0x3C + 0x3D - settings.i2c_address
    with suppress(*display_errors()):
        open_display(replace(settings, i2c_address=other)).close()
        return _("The OLED is at another address"), _("Set i2c_address = {address}").format(
            address=f"0x{other:X}"
        )
    return (
        _("No OLED answers on {device}").format(device=bus),
        _("Switch off, and check its wires: VCC to pin 1, SDA to 3, SCL to 5, GND to 6"),
    )


def _pattern(driver: str) -> Image.Image:
    picture = Image.new("1", (WIDTH, HEIGHT))
    ImageDraw.Draw(picture).rectangle((0, 0, WIDTH - 1, HEIGHT - 1), outline=255)
    font.write(picture, (WIDTH - font.width(driver)) // 2, (HEIGHT - font.ROW) // 2, driver)
    return picture


def join_group(group: str) -> str:
    return _("Run sudo adduser $USER {group}, and log in again").format(group=group)


def check_buttons(settings: Settings, ask: Callable[[str], None] | None) -> Finding:
    """`ask` shows a request to someone who can press the buttons, if anyone is there."""
    finding = partial(Finding, "buttons")
    presses: queue.SimpleQueue[int] = queue.SimpleQueue()
    # lgpio makes a pipe in the working directory, which may be one that this user cannot write.
    with tempfile.TemporaryDirectory() as scratch, chdir(scratch):
        try:
            pins = Pins(settings, header_factory(), lambda key, down, age: presses.put(key) if down else None)
        except ImportError:
            return finding(False, _("lgpio is not installed"), "sudo apt install python3-lgpio")
        except PermissionError as error:
            message = _("This user may not use {device}").format(device=error.filename)
            return finding(False, message, join_group("gpio"))
        except Exception as error:  # gpiozero and lgpio share no base class of errors
            return finding(
                False,
                _("The buttons do not work: {cause}").format(cause=error),
                _("Stop any other program that uses their pins, or name other pins in the settings"),
            )
        with closing(pins):
            return _try_keys(settings, pins, presses, ask)


def _try_keys(
    settings: Settings, pins: Pins, presses: queue.SimpleQueue[int], ask: Callable[[str], None] | None
) -> Finding:
    finding = partial(Finding, "buttons")
    if stuck := pins.down():
        return finding(
            False,
            _("Key {key} is stuck").format(key=", ".join(str(key + 1) for key in stuck)),
            _("A button with four legs joins them in pairs: wire two legs that are diagonally opposite"),
        )
    if ask is None:
        return finding(True, _("The four pins can be read, and no key is stuck"))
    ask(_("Press the four buttons, from left to right. Each should beep."))
    order: list[int] = []
    with suppress(queue.Empty):
        while len(order) < KEYS:
            if (key := presses.get(timeout=PRESS_TIME)) not in order:
                order.append(key)
                pins.sound("entered")
    if silent := [key for key in range(KEYS) if key not in order]:
        return finding(
            False,
            _("No press came from key {key}").format(key=", ".join(str(key + 1) for key in silent)),
            _("Check the wires to ground and to GPIO {pins}").format(
                pins=", ".join(str(settings.buttons[key]) for key in silent)
            ),
        )
    if order != sorted(order):
        wired = ", ".join(str(settings.buttons[key]) for key in order)
        return finding(
            False, _("The buttons are wired in another order"), _("Set buttons = {pins}").format(pins=wired)
        )
    return finding(True, _("All four buttons work"))
