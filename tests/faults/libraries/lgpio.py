"""Stands in for lgpio 0.2.2.0 under gpiozero's real driver. `chips`, `taken` and `drive` are the test's side."""

import time
from types import SimpleNamespace

RISING_EDGE, FALLING_EDGE, BOTH_EDGES = 1, 2, 3
SET_PULL_UP, SET_PULL_DOWN, SET_PULL_NONE = 32, 64, 128
_OUTPUT = 2

chips = {}
"""Each chip's label, by number."""
taken = set()
"""The pins that another program has."""
handles, modes, levels, debounce, writes, _callbacks = {}, {}, {}, {}, [], {}


class error(Exception):
    pass


def gpiochip_open(number):
    if number not in chips:
        raise error("can not open gpiochip")
    handle = max(handles, default=0) + 1
    handles[handle] = number
    return handle


def gpiochip_close(handle):
    del handles[handle]


def gpio_get_chip_info(handle):
    return [0, 54, f"gpiochip{handles[handle]}", chips[handles[handle]]]


def gpio_claim_input(handle, pin, flags=0):
    assert chips[handles[handle]].startswith("pinctrl-"), "these are not the header's pins"
    if pin in taken:
        raise error("GPIO busy")
    modes[pin] = flags


def gpio_claim_output(handle, pin):
    gpio_claim_input(handle, pin, _OUTPUT)


def gpio_claim_alert(handle, pin, edges, flags):
    gpio_claim_input(handle, pin, flags)


def gpio_free(handle, pin):
    del modes[pin]


def gpio_get_mode(handle, pin):
    return modes[pin]


def gpio_set_debounce_micros(handle, pin, micros):
    debounce[pin] = micros


def gpio_read(handle, pin):
    return levels.get(pin, int(bool(modes[pin] & SET_PULL_UP)))


def gpio_write(handle, pin, level):
    writes.append((pin, int(level)))


def callback(handle, pin, edges, function):
    _callbacks[pin] = function
    return SimpleNamespace(cancel=lambda: _callbacks.pop(pin))


def drive(pin, level, age=0.0):
    """An exception here would end the real library's one callback thread."""
    levels[pin] = level
    if pin in _callbacks:
        _callbacks[pin](0, pin, level, time.monotonic_ns() - int(age * 1e9))
