"""The owner's settings file: `name = value` lines, described in `firmware_config/settings.conf`."""

import difflib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from companion.games.base import Malformed, split_words
from companion.i18n import LANGUAGES, match_language
from companion.lineup import header_key
from companion.textfiles import folded, keyed_lines, read_text

SYSTEM_FILE = Path("/etc/table-companion/settings.conf")
PANELS = ("auto", "oled", "virtual", "none")


@dataclass(frozen=True)
class Settings:
    host: str = "0.0.0.0"
    port: int = 8080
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


def _camera(text: str) -> str:
    word = folded(text)
    return word if word in ("auto", "pi", "none") or word.startswith("usb:") else _filled(text)


_pin = _number(range(28))[0]


def _buttons(text: str) -> tuple[int, ...]:
    pins = tuple(map(_pin, split_words(text)))
    if len(pins) != 4 or len(set(pins)) != 4:
        raise ValueError(text)
    return pins


_PARSERS: dict[str, _Parser] = {
    "host": (_filled, "0.0.0.0, 127.0.0.1, …"),
    "port": _number(range(65536)),
    "language": (lambda text: _filled(match_language(text)), ", ".join(LANGUAGES)),
    "camera": (_camera, "auto, pi, usb:0, none, …"),
    "mains_hz": _number((50, 60), "50, 60"),
    "panel": _word(*PANELS),
    "display": _word("ssd1306", "sh1106"),
    "i2c_bus": _number(range(32)),
    "i2c_address": _number((0x3C, 0x3D), "0x3C, 0x3D"),
    "dim_after": _number(range(5, 86_401)),
    "buttons": (_buttons, "5, 6, 13, 16 (4 × 0–27)"),
    "buzzer": (lambda text: None if folded(text) == "none" else _pin(text), "0–27, none"),
}


def parse_settings(text: str, path: str) -> tuple[Settings, list[Malformed]]:
    """The settings, and a refusal for each line that was left out of them."""
    values: dict[str, Any] = {}
    faults = []
    for index, line in enumerate(keyed_lines(text, "=＝:：")):
        name = header_key(line.key)
        if line.value is None and index == 0 and name.split("_")[0] not in _PARSERS:
            continue  # a title
        if line.value is None or name in values:
            faults.append(Malformed("bad_setting_line", path=path, line=line.number))
        elif name not in _PARSERS:
            nearest = difflib.get_close_matches(name, _PARSERS, 1, 0)[0]
            faults.append(
                Malformed("unknown_setting", path=path, line=line.number, name=line.key, nearest=nearest)
            )
        else:
            parse, allowed = _PARSERS[name]
            try:
                values[name] = parse(line.value.strip("\"'"))
            except ValueError:
                faults.append(
                    Malformed(
                        "bad_setting",
                        path=path,
                        line=line.number,
                        name=name,
                        value=line.value,
                        allowed=allowed,
                    )
                )
    return Settings(**values), faults


def load_settings(path: Path | None) -> tuple[Settings, list[Malformed]]:
    """Reads this file, or else the system's if there is one."""
    if path is None and not SYSTEM_FILE.exists():
        return Settings(), []
    path = path or SYSTEM_FILE
    try:
        return parse_settings(read_text(path, 100_000), str(path))
    except Malformed as fault:
        return Settings(), [fault]
