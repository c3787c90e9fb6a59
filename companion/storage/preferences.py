"""What a table chose on the panel or a phone, kept in the data folder."""

import json
import logging
import threading
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from companion.games import game_modules
from companion.games.options import shallow
from companion.i18n import LANGUAGES
from companion.storage.disk import write_atomically

log = logging.getLogger(__name__)

POKER = "poker"
Check = Callable[[Any], bool]
Area = tuple[float, float, float, float]
"""Left, top, right and bottom, as shares of the frame."""
DEFAULT_AREA: Area = (0.15, 0.12, 0.85, 0.88)
WHOLE_FRAME: Area = (0.0, 0.0, 1.0, 1.0)


def valid_area(value: Any) -> bool:
    if not isinstance(value, list | tuple) or len(value) != 4:
        return False
    if not all(isinstance(edge, int | float) and 0 <= edge <= 1 for edge in value):
        return False
    return bool(value[2] - value[0] >= 0.1 and value[3] - value[1] >= 0.1)


def _is(kind: type) -> Check:
    return lambda value: isinstance(value, kind)


def _are_corners(value: Any) -> bool:
    return isinstance(value, list) and all(
        isinstance(label, str) and all(isinstance(number, int | float) for number in look)
        for label, look in value
    )


_CHECKS: dict[str, Check] = {
    "language": _is(str),
    "deck": _is(str),
    "table_name": _is(str),
    "camera_source": _is(str),
    "area": lambda value: value is None or valid_area(value),
    "corners": _are_corners,
}
_LOCAL = ("camera_source", "camera_on", "sound", "home", "guided_game")
"""About this device or its present guests. From a backup, they could open a camera or show History to guests."""


def is_portable(key: str) -> bool:
    return key not in _LOCAL


def is_valid(key: str, value: Any) -> bool:
    """Whether its reader can take it. A game checks its own keys, by the `CHECKS` of its `preferences.py`."""
    checks = [_CHECKS, *(part.CHECKS for part in game_modules("preferences"))]
    try:
        json.dumps([key, value], ensure_ascii=False, allow_nan=False).encode()
        return shallow(value) == value and all(known[key](value) for known in checks if key in known)
    except (LookupError, TypeError, ValueError, RecursionError):
        return False


class Preferences:
    """A stored value of the wrong shape counts as not chosen. A key that nothing here knows is kept as it is."""

    def __init__(self, data: Path, default_language: str = "en") -> None:
        self.path = data / "preferences.json"
        self._default_language = default_language
        self._lock = threading.RLock()
        self.values: dict[str, Any] = {}
        try:
            stored = dict(json.loads(self.path.read_bytes()))
            self.values = {key: value for key, value in stored.items() if is_valid(key, value)}
        except (FileNotFoundError, NotADirectoryError):
            pass
        except (OSError, ValueError, TypeError, RecursionError) as error:
            log.warning("Using default preferences, because %s cannot be read: %s", self.path, error)

    def change(self, /, **values: Any) -> None:
        with self._lock:
            changed = self.values | values
            write_atomically(self.path, json.dumps(changed, ensure_ascii=False, indent=1).encode())
            self.values = changed

    def add_missing(self, values: Mapping[str, Any]) -> None:
        with self._lock:
            if values.keys() - self.values.keys():
                self.change(**{**values, **self.values})

    def portable(self) -> dict[str, Any]:
        """What a backup holds."""
        return {key: value for key, value in self.values.items() if is_portable(key) and is_valid(key, value)}

    @property
    def language(self) -> str:
        chosen = str(self.values.get("language"))
        return chosen if chosen in LANGUAGES else self._default_language

    @property
    def deck(self) -> str:
        return str(self.values.get("deck", POKER))

    @property
    def area(self) -> Area | None:
        """The play area, if the table has set one."""
        chosen = self.values.get("area")
        return (chosen[0], chosen[1], chosen[2], chosen[3]) if chosen and valid_area(chosen) else None
