"""Reads text files as people, editors and Windows save them."""

import json
import re
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, NamedTuple

from companion.errors import Malformed
from companion.text import normalised


def decode_text(data: bytes) -> str:
    """Reads UTF-8 or UTF-16, with or without a BOM. Returns NFC text whose lines end in a line feed."""
    try:
        text = data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        # A legacy code page cannot be told from another, and a guess would change people's names.
        raise Malformed("bad_encoding", line=data.count(b"\n", 0, error.start) + 1) from error
    return normalised("NFC", text).replace("\r\n", "\n").replace("\r", "\n")


def read_text(path: Path, most: int) -> str:
    return decode_text(read_bytes(path, most))


def read_bytes(path: Path, most: int) -> bytes:
    """A file of at most `most` bytes."""
    try:
        with path.open("rb") as file:
            data = file.read(most + 1)
    except OSError as error:
        raise Malformed("unreadable_file", path=str(path), cause=error.strerror) from error
    if len(data) > most:
        raise Malformed("file_too_long", most=most // 1000)
    return data


def parse_json(text: str | bytes) -> Any:
    """Format 1 stored options nested as deeply as the stack allowed. A new thread has all of its stack."""
    try:
        return json.loads(text)
    except RecursionError:
        with ThreadPoolExecutor(1) as thread:
            return thread.submit(json.loads, text).result()


class Line(NamedTuple):
    number: int
    key: str
    value: str | None
    """None if the line has no separator."""


def keyed_lines(text: str, separators: str = ":：") -> Iterator[Line]:
    """The `key: value` lines of a text, without blank lines and `#` comments."""
    for number, raw in enumerate(re.split(r"\r\n?|\n", text), 1):
        line = raw.strip().lstrip("\ufeff")
        if not line or line.startswith(("#", "＃", "//")):
            continue
        key, *rest = (part.strip() for part in re.split(f"[{separators}]", line, maxsplit=1))
        value = rest[0] if rest else None
        if value and not value.startswith("{"):
            value = re.sub(r"(^|\s)[#＃].*", "", value).strip()
        yield Line(number, key, value)
