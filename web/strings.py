"""The page's own messages, found where they stand in its scripts."""

import json
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from companion.i18n import translations

_WEB = Path(__file__).parent
_CALL = re.compile(r'\b_\(\s*("(?:[^"\\]|\\.)*")')


def script_messages() -> Iterator[tuple[Path, str]]:
    for path in sorted(_WEB.rglob("*.js")):
        if path.parent.name != "vendor":
            yield from ((path, json.loads(text)) for text in _CALL.findall(path.read_text(encoding="utf-8")))


@cache
def page_messages() -> list[str]:
    return list(dict.fromkeys(message for _path, message in script_messages()))


@cache
def page_strings(language: str) -> str:
    gettext = translations(language).gettext
    strings = {message: text for message in page_messages() if (text := gettext(message)) != message}
    return json.dumps(strings, ensure_ascii=False, separators=(",", ":"))
