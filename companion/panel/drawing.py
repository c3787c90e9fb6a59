"""Draws a `Screen` on 128 by 64 pixels."""

from functools import lru_cache

import segno
from PIL import Image, ImageDraw

from companion.panel import font
from companion.panel.font import ROW
from companion.panel.screen import HEIGHT, KEYS, WIDTH, Screen

KEY_WIDTH = WIDTH // KEYS
KEY_ROOM = KEY_WIDTH - 1
_KEY_TOP = HEIGHT - ROW
_LIST_ROOM = WIDTH - 2
_ROW_TOPS = (-1, 13, 26, 38)


def body_rows(screen: Screen) -> tuple[list[str], int]:
    """The rows of text, and how many of them fit at once."""
    rows = [row for line in screen.lines for row in _rows_of(line, screen)]
    return rows, _room(screen)


def screenfuls(screen: Screen) -> list[list[str]]:
    """The rows that are shown together. A line is split between two turns only if one cannot hold it."""
    rows, room = body_rows(screen)
    if screen.selected is not None:
        return [rows]
    turns: list[list[str]] = [[]]
    for line in screen.lines:
        rows = _rows_of(line, screen)
        if turns[-1] and len(turns[-1]) + len(rows) > room:
            turns.append([])
        for row in rows:
            if len(turns[-1]) == room:
                turns.append([])
            turns[-1].append(row)
    return turns


def _rows_of(line: str, screen: Screen) -> list[str]:
    room = WIDTH - (HEIGHT + 1 if screen.qr else 0)
    return font.wrap(line, room) if screen.selected is None else [font.fit(line, _LIST_ROOM)]


def _room(screen: Screen) -> int:
    return len(_ROW_TOPS) - bool(screen.title) - bool(screen.cells)


def draw(screen: Screen, turn: int = 0) -> Image.Image:
    """`turn`: which screenful of a text that is too long."""
    image = Image.new("1", (WIDTH, HEIGHT))
    tops = list(_ROW_TOPS)
    if screen.title:
        _title(image, screen, tops.pop(0))
    if screen.cells:
        _cells(image, screen, tops.pop())
    if screen.selected is None:
        for top, row in zip(tops, screenfuls(screen)[turn], strict=False):
            font.write(image, HEIGHT + 2 if screen.qr else 0, top, row)
    else:
        _list(image, screen, screen.selected, tops)
    _columns(image, screen, tops)
    if screen.hints:
        _hints(image, *screen.hints)
    for index, key in enumerate(screen.keys):
        if key and key.enabled:
            left = index * KEY_WIDTH
            ImageDraw.Draw(image).rounded_rectangle(
                (left, _KEY_TOP, left + KEY_WIDTH - 2, HEIGHT + 2), 2, 255
            )
            _centred(image, index, _KEY_TOP, key.label, 0)
    if screen.qr:
        image.paste(_qr(screen.qr))
    if screen.art:
        image.paste(screen.art)
    return image


def _title(image: Image.Image, screen: Screen, top: int) -> None:
    right = WIDTH + 1
    if screen.marks:
        right -= font.width(screen.marks) + 4
        image.paste(255, (right + 1, 0, WIDTH, ROW - 2))
        font.write(image, right + 3, top, screen.marks, 0)
    corner = font.fit(screen.corner, WIDTH // 2)
    font.write(image, 0, top, font.fit(screen.title, right - 1 - font.width(corner) - 3 * bool(corner)))
    font.write(image, right - font.width(corner), top, corner)
    ImageDraw.Draw(image).point([(x, ROW - 1) for x in range(0, WIDTH, 2)], 255)


def _columns(image: Image.Image, screen: Screen, tops: list[int]) -> None:
    """Dotted rules keep the labels of neighbouring columns from reading as one."""
    for index, labels in enumerate(screen.columns):
        own_tops = tops[len(tops) - len(labels) :]
        for top, label in zip(own_tops, labels, strict=True):
            _centred(image, index, top, label, 1)
        if labels and index < KEYS - 1:
            x = (index + 1) * KEY_WIDTH - 1
            ImageDraw.Draw(image).point([(x, y) for y in range(own_tops[0] + 1, _KEY_TOP, 2)], 255)


def _hints(image: Image.Image, first: str, last: str) -> None:
    top = _ROW_TOPS[-1]
    image.paste(0, (0, top, WIDTH, _KEY_TOP))
    font.write(image, 0, top, first)
    font.write(image, WIDTH + 1 - font.width(last), top, last)


def _cells(image: Image.Image, screen: Screen, top: int) -> None:
    values = sum(font.width(value) + 2 for _, value in screen.cells)
    spare = (WIDTH + 4 - values) // len(screen.cells) - 4
    names = font.short_names([name for name, _ in screen.cells], spare)
    gap = (WIDTH + 1 - values - sum(map(font.width, names))) // max(1, len(names) - 1)
    left = 0
    for name, (_, value) in zip(names, screen.cells, strict=True):
        font.write(image, left, top, name)
        font.write(image, left + font.width(name) + 2, top, value)
        left += font.width(name + value) + 2 + gap


def _list(image: Image.Image, screen: Screen, selected: int, tops: list[int]) -> None:
    """The selected line takes the rows that it needs, and the others are cut short."""
    rows: list[tuple[str, bool]] = []
    for index, line in enumerate(screen.lines):
        label = f"({line})" if index in screen.unavailable else line
        own = (
            font.wrap(label, _LIST_ROOM)[: len(tops)] if index == selected else [font.fit(label, _LIST_ROOM)]
        )
        rows += [(row, index == selected) for row in own]
    end = selected + sum(chosen for _row, chosen in rows)
    first = max(0, end - len(tops), min(selected - 1, len(rows) - len(tops)))
    for top, (row, chosen) in zip(tops, rows[first:], strict=False):
        if chosen:
            image.paste(255, (0, top, WIDTH, top + ROW))
        font.write(image, 1, top, row, int(not chosen))


def _centred(image: Image.Image, column: int, top: int, label: str, ink: int) -> None:
    label = font.fit(label, KEY_ROOM, "")
    font.write(image, column * KEY_WIDTH + (KEY_WIDTH - font.width(label)) // 2, top, label, ink)


@lru_cache(maxsize=2)
def _qr(text: str) -> Image.Image:
    """Dark on lit, two pixels to a module where that fits."""
    modules = segno.make(text, error="l", micro=False).matrix
    scale = max(1, (HEIGHT - 4) // len(modules))
    margin = (HEIGHT - scale * len(modules)) // 2
    image = Image.new("1", (HEIGHT, HEIGHT), 255)
    for y, row in enumerate(modules):
        for x, dark in enumerate(row):
            if dark:
                left, top = margin + x * scale, margin + y * scale
                image.paste(0, (left, top, left + scale, top + scale))
    return image
