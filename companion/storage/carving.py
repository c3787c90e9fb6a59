"""Finds the rows in an SQLite file that SQLite itself refuses, and never writes to it.

Each leaf page is read by itself, so a lost header, a lost inner page or a short file costs only the rows that
lay there. The layout is that of "Database File Format" in SQLite's documentation.
"""

import struct
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

PAGE = 4096
_TABLE_LEAF = 0x0D
_LOG_HEADER, _FRAME_HEADER = 32, 24
_INTEGER_SIZES = (0, 1, 2, 3, 4, 6, 8)

Row = tuple[int | str | None, ...]
_Pages = dict[int, memoryview]


def carve_rows(path: Path) -> Iterator[Row]:
    """The rowid and values of the rows of every table, in no order and perhaps more than once."""
    file, log = (memoryview(part.read_bytes() if part.is_file() else b"") for part in (path, log_of(path)))
    pages = {number: file[at : at + PAGE] for number, at in enumerate(range(0, len(file), PAGE), 1)}
    logged = _logged_pages(log)
    for version, among in ((pages, pages), (logged, pages | logged)):
        for page in version.values():
            if len(page) == PAGE and page[0] == _TABLE_LEAF:
                yield from _leaf_rows(page, among)


def log_of(path: Path) -> Path:
    return path.with_name(f"{path.name}-wal")


def _logged_pages(log: memoryview) -> _Pages:
    """The last committed version of each page. A frame with another salt is left from an earlier log."""
    committed: _Pages = {}
    pending: _Pages = {}
    for at in range(_LOG_HEADER, len(log) - _FRAME_HEADER - PAGE + 1, _FRAME_HEADER + PAGE):
        number, commits, salt = struct.unpack_from(">II8s", log, at)
        if salt == log[16:24]:
            pending[number] = log[at + _FRAME_HEADER : at + _FRAME_HEADER + PAGE]
            if commits:
                committed |= pending
                pending = {}
    return committed


def _leaf_rows(page: memoryview, pages: _Pages) -> Iterator[Row]:
    cells = min(int.from_bytes(page[3:5]), PAGE // 6)
    for at in struct.unpack_from(f">{cells}H", page, 8):
        with suppress(LookupError, ValueError):
            size, at = _varint(page, at)
            rowid, at = _varint(page, at)
            yield (rowid, *_values(_payload(page[at:], size, pages)))


def _payload(cell: memoryview, size: int, pages: _Pages) -> bytes:
    """A long row goes on in a chain of overflow pages."""
    most, least = PAGE - 35, (PAGE - 12) * 32 // 255 - 23
    if size <= most:
        return bytes(cell[:size])
    if size > len(pages) * PAGE:
        raise ValueError("longer than the file")
    local = least + (size - least) % (PAGE - 4)
    local = local if local <= most else least
    parts, link = [cell[:local]], cell[local : local + 4]
    for _rest in range(local, size, PAGE - 4):
        page = pages[int.from_bytes(link)]
        link = page[:4]
        parts.append(page[4:])
    return b"".join(parts)[:size]


def _values(record: bytes) -> list[int | str | None]:
    """The journal holds only nulls, integers and text."""
    body, at = _varint(record, 0)
    header_end = body
    values: list[int | str | None] = []
    while at < header_end:
        kind, at = _varint(record, at)
        if kind in (8, 9):
            values.append(kind - 8)
            continue
        text = kind >= 13 and kind % 2
        size = (kind - 13) // 2 if text else _INTEGER_SIZES[kind]
        field, body = record[body : body + size], body + size
        values.append(field.decode() if text else int.from_bytes(field, signed=True) if kind else None)
    if body != len(record):
        raise ValueError("the values do not fill the row")
    return values


def _varint(data: bytes | memoryview, at: int) -> tuple[int, int]:
    """A number, and where the next thing starts. The journal's never need the ninth byte."""
    value = 0
    for end in range(at, at + 8):
        value = value << 7 | data[end] & 0x7F
        if data[end] < 0x80:
            return value, end + 1
    raise ValueError("too long a number")
