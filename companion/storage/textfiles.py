"""Reads text files as people, editors and Windows save them."""

import codecs
import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from companion.errors import Malformed


def decode_text(data: bytes) -> str:
    """Reads UTF-8 or UTF-16, with or without a BOM. Returns NFC text whose lines end in a line feed."""
    encoding = "utf-8-sig"
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encoding = "utf-16"
    elif data[:200].count(0) > len(data[:200]) // 4:
        encoding = "utf-16-le" if data[1:200:2].count(0) > data[0:200:2].count(0) else "utf-16-be"
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        # A legacy code page cannot be told from another, and a guess would change people's names.
        raise Malformed("bad_encoding", line=data.count(b"\n", 0, error.start) + 1) from error
    return unicodedata.normalize("NFC", text).replace("\r\n", "\n").replace("\r", "\n")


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


class Line(NamedTuple):
    number: int
    key: str
    value: str | None
    """None if the line has no separator."""


def keyed_lines(text: str, separators: str = ":：") -> Iterator[Line]:
    """The `key: value` lines of a text, without blank lines and `#` comments."""
    for number, raw in enumerate(text.split("\n"), 1):
        line = raw.strip().lstrip("\ufeff")
        if not line or line.startswith(("#", "//")):
            continue
        key, *rest = (part.strip() for part in re.split(f"[{separators}]", line, maxsplit=1))
        value = rest[0] if rest else None
        if value and not value.startswith("{"):
            value = re.sub(r"(^|\s)#.*", "", value).strip()
        yield Line(number, key, value)


def caseless(text: str) -> str:
    """Equal for spellings that differ only in case, width, spacing or Unicode form.

    Format 1 told names apart by this, and named files after it, so it never changes.
    """
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def folded(text: str) -> str:
    """Equal for all ways of typing the same text."""
    return caseless(text)
