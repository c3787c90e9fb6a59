"""Reads a board file as people write it: JSON, with comments, a title line and any letter case."""

import json
import re
from typing import Any

from companion.errors import Malformed
from companion.games.comet_race.rules.board_format import MOST_CELLS
from companion.storage.textfiles import decode_text

LARGEST_FILE = 12_000_000

_MOST_MARKS = 150_000
"""Strings, comments and punctuation. A board of 400 cells has a tenth of this, and memory grows with it."""
# No pattern fails after a long match, or repeats a group: so time is linear, and nothing is kept to go back to.
_STRING = r'"[^"\n]*"?'
_COMMENT = re.compile(rf"({_STRING})|/\*.*?(?:\*/|\Z)|(?:#|//)[^\n]*", re.DOTALL)
_LOOSE = re.compile(rf"({_STRING})|([,，](?=\s*[\]}}]))|(\b(?i:true|false|null)\b)|[,\[{{！-～　]")
_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | {0x3000: 0x20}


def read_map(data: bytes) -> dict[str, Any]:
    """The file's JSON object, with its keys in lower case. Whether it is a board is not checked here."""
    if len(data) > LARGEST_FILE:
        raise Malformed("file_too_long", most=LARGEST_FILE // 1000)
    # With these two escapes spelt out, a string ends at its next quotation mark.
    text = decode_text(data).replace(r"\\", r"\u005c").replace(r"\"", r"\u0022")
    for pattern, replacement in ((_COMMENT, _uncommented), (_LOOSE, _tidy)):
        text, marks = pattern.subn(replacement, text, _MOST_MARKS)
        if marks == _MOST_MARKS:
            raise Malformed("board_cells", most=MOST_CELLS)
    text = re.sub(r"\A(\s*)[^\s{\[\"][^\n{]*", r"\1", text)
    try:
        document = json.loads(text, object_pairs_hook=_lower_keys)
    except json.JSONDecodeError as error:
        raise Malformed("board_not_json", line=error.lineno, cause=error.msg) from error
    except (RecursionError, ValueError) as error:
        raise Malformed("board_not_object") from error
    if not isinstance(document, dict):
        raise Malformed("board_not_object")
    return document


def write_map(document: dict[str, Any]) -> bytes:
    """JSON with one cell a line, which is easy to edit."""

    def written(key: str, value: Any) -> str:
        if key == "cells" and value:
            return "[\n" + ",\n".join(f"    {json.dumps(cell)}" for cell in value) + "\n  ]"
        return json.dumps(value, ensure_ascii=False)

    lines = (f'  "{key}": {written(key, value)}' for key, value in document.items())
    return ("{\n" + ",\n".join(lines) + "\n}\n").encode()


def _uncommented(found: re.Match[str]) -> str:
    """A comment leaves its line breaks, so that an error names the line as the user sees it."""
    return found[1] or "\n" * found[0].count("\n")


def _tidy(found: re.Match[str]) -> str:
    string, trailing_comma, constant = found.groups()
    if string or trailing_comma:
        return string or ""
    return constant.lower() if constant else found[0].translate(_FULL_WIDTH)


def _lower_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    lowered: dict[str, Any] = {}
    for key, value in pairs:
        if (name := key.strip().lower()) in lowered:
            raise Malformed("board_key_twice", name=name[:40])
        lowered[name] = value
    return lowered
