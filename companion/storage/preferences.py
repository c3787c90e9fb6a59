"""What a table chose on the panel or a phone, kept in the data folder."""

import json
import logging
import threading
from pathlib import Path
from typing import Any

from companion.i18n import LANGUAGES
from companion.storage.disk import write_atomically

log = logging.getLogger(__name__)

POKER = "poker"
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


class Preferences:
    """Keys that this version does not know are kept as they are."""

    def __init__(self, data: Path, default_language: str = "en") -> None:
        self.path = data / "preferences.json"
        self._default_language = default_language
        self._lock = threading.Lock()
        self.values: dict[str, Any] = {}
        try:
            self.values = dict(json.loads(self.path.read_bytes()))
        except (FileNotFoundError, NotADirectoryError):
            pass
        except (OSError, ValueError, TypeError) as error:
            log.warning("Using default preferences, because %s cannot be read: %s", self.path, error)

    def change(self, /, **values: Any) -> None:
        with self._lock:
            changed = self.values | values
            write_atomically(self.path, json.dumps(changed, ensure_ascii=False, indent=1).encode())
            self.values = changed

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
