"""The owner's settings file: `name = value` lines, described in `firmware_config/settings.conf`."""

import difflib
import ipaddress
import os
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from companion.errors import Malformed
from companion.games.base import split_words
from companion.i18n import LANGUAGES, match_language
from companion.storage.textfiles import Line, keyed_lines, read_text
from companion.table.lineup import header_key
from companion.text import folded

SYSTEM_FILE = Path("/etc/table-companion/settings.conf")
PANELS = ("auto", "oled", "virtual", "none")
_NAMED_CAMERA = re.compile("auto|pi|none|usb:[0-9]{1,3}")


@dataclass(frozen=True)
class Settings:
    host: str = "0.0.0.0"
    port: int = 8080
    names: tuple[str, ...] = ()
    hotspot: str = "auto"
    language: str = "en"
    camera: str = "auto"
    mains_hz: int = 50
    panel: str = "auto"
    display: str = "ssd1306"
    i2c_bus: int = 1
    i2c_address: int = 0x3C
    dim_after: int = 120
    buttons: tuple[int, ...] = (5, 6, 13, 16)
    buzzer: int | None = 12


_Parser = tuple[Callable[[str], Any], str]
"""Reads a value or raises `ValueError`; and what is allowed."""


def _number(allowed: Sequence[int], description: str = "") -> _Parser:
    def parse(text: str) -> int:
        return allowed[allowed.index(int(folded(text), 16 if "x" in folded(text) else 10))]

    return parse, description or f"{allowed[0]}–{allowed[-1]}"


def _word(*allowed: str) -> _Parser:
    return lambda text: allowed[allowed.index(folded(text))], ", ".join(allowed)


def _filled(text: str | None) -> str:
    if not text:
        raise ValueError(text)
    return text


def _host(text: str) -> str:
    word = folded(text)
    return word if word == "localhost" else str(ipaddress.ip_address(word))


def _names(text: str) -> tuple[str, ...]:
    if folded(text) == "none":
        return ()
    names = tuple(word.rstrip(".").encode("idna").decode() for word in split_words(folded(text)))
    if not all(re.fullmatch(r"[a-z0-9_.-]+", name) for name in names):
        raise ValueError(text)
    return names


def is_camera(source: str) -> bool:
    return bool(_NAMED_CAMERA.fullmatch(source) or re.match(r"\w+://.", source)) or os.access(source, os.R_OK)


def _camera(text: str) -> str:
    """A path need not exist yet, since it may be on a drive that is plugged in later."""
    if _NAMED_CAMERA.fullmatch(word := folded(text).replace(" ", "")):
        return word
    return _filled(text if is_camera(text) or "/" in text else None)


_pin = _number([0, 1, *range(4, 28)])[0]  # 2 and 3 are the display's


def _buttons(text: str) -> tuple[int, ...]:
    pins = tuple(map(_pin, split_words(text)))
    if len(pins) != 4 or len(set(pins)) != 4:
        raise ValueError(text)
    return pins


_PARSERS: dict[str, _Parser] = {
    "host": (_host, "0.0.0.0, 127.0.0.1, …"),
    "port": _number(range(65536)),
    "names": (_names, "table.example.org, none"),
    "hotspot": _word("auto", "always", "off"),
    "language": (lambda text: _filled(match_language(folded(text))), ", ".join(LANGUAGES)),
    "camera": (_camera, "auto, pi, usb:0, none, …"),
    "mains_hz": _number((50, 60), "50, 60"),
    "panel": _word(*PANELS),
    "display": _word("ssd1306", "sh1106"),
    "i2c_bus": _number(range(32)),
    "i2c_address": _number((0x3C, 0x3D), "0x3C, 0x3D"),
    "dim_after": _number(range(5, 86_401)),
    "buttons": (_buttons, "5, 6, 13, 16 (4 × 4–27)"),
    "buzzer": (lambda text: None if folded(text) == "none" else _pin(text), "4–27, none"),
}


def parse_settings(text: str, path: str) -> tuple[Settings, list[Malformed]]:
    """The settings, and a refusal for each line that was left out of them."""
    values: dict[str, Any] = {}
    lines: dict[str, Line] = {}
    faults = []

    def refuse(code: str, line: Line, **facts: Any) -> None:
        faults.append(Malformed(code, path=path, line=line.number, **facts))

    for index, line in enumerate(keyed_lines(text, "=＝:：")):
        name = header_key(line.key)
        if line.value is None and index == 0 and not name.startswith(tuple(_PARSERS)):
            continue  # a title
        if line.value is None or name in lines:
            refuse("bad_setting_line", line)
        elif name not in _PARSERS:
            nearest = difflib.get_close_matches(name, _PARSERS, 1, 0)[0]
            refuse("unknown_setting", line, name=line.key, nearest=nearest)
        else:
            lines[name], (parse, allowed) = line, _PARSERS[name]
            try:
                values[name] = parse(line.value.strip("\"'"))
            except ValueError:
                refuse("bad_setting", line, name=name, value=line.value, allowed=allowed)
    settings = Settings(**values)
    if settings.buzzer in settings.buttons:
        # Driving a pin that a button shorts to ground would harm it, so the buzzer gives way.
        if "buzzer" in values:
            free = ", ".join(str(pin) for pin in range(4, 28) if pin not in settings.buttons)
            refuse(
                "bad_setting", lines["buzzer"], name="buzzer", value=settings.buzzer, allowed=f"{free}, none"
            )
        settings = replace(settings, buzzer=None)
    return settings, faults


def load_settings(path: Path | None) -> tuple[Settings, list[Malformed]]:
    """Reads this file, or else the system's if there is one."""
    if path is None and not os.path.lexists(SYSTEM_FILE):
        return Settings(), []
    path = path or SYSTEM_FILE
    try:
        return parse_settings(read_text(path, 100_000), str(path))
    except Malformed as fault:
        return Settings(), [fault]
