"""Choosing with four keys among things whose names are too long for a key."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import pairwise

from companion.i18n import _
from companion.panel import font
from companion.panel.drawing import KEY_ROOM, body_rows
from companion.panel.host import PageHost
from companion.panel.screen import KEYS, WIDTH, Key, Screen
from companion.wording import Voice

_ROWS = KEYS - 1
_GAP = 4
_SHORTEST_NAME = 18


@dataclass(frozen=True)
class Item:
    label: str
    """For a row."""
    act: Callable[[], object]
    sign: str = ""
    """For a key."""
    above: Sequence[str] = ()
    """What stands above its key where there is no room for rows."""


def addressed(names: Sequence[str], seat: int, text: str) -> str:
    """A title such as “An: roll”. The name gives way to the text."""
    room = max(_SHORTEST_NAME, WIDTH - font.width(f": {text}") - 2)
    return f"{font.short_names(names, room)[seat]}: {text}"


def short_voice(voice: Voice) -> Voice:
    """With names that leave room for the rest of a row."""
    return Voice(font.short_names(voice.names, WIDTH // 3), voice.options)


def player_items(names: Sequence[str], seats: Sequence[int], act: Callable[[int], object]) -> list[Item]:
    signs = font.short_names(names, KEY_ROOM)
    return [Item(names[seat], partial(act, seat), signs[seat]) for seat in seats]


def numbered(panel: PageHost, title: str, items: Sequence[Item]) -> None:
    """Up to four rows, each with its key's number."""
    screen = _rows(title, items, Key(_("Back"), panel.back))
    panel.open(lambda: screen)


def narrow_down(panel: PageHost, title: str, items: Sequence[Item]) -> None:
    """By their signs. Sixteen items take two presses."""
    screen = narrowing(panel, title, items, Key(_("Back"), panel.back) if len(items) <= _ROWS else None)
    panel.open(lambda: screen)


def narrowing(panel: PageHost, title: str, items: Sequence[Item], last: Key | None) -> Screen:
    """The first screen of `narrow_down`. `last` takes the fourth key, unless the items need its column."""
    if len(items) <= _ROWS:
        return _rows(title, items, last)
    columns = _ROWS if last and len(items) <= _ROWS * _ROWS else KEYS
    groups = [items[start:end] for start, end in _spans(len(items), columns)]
    keys: list[Key | None] = [
        Key(_sign(group[0]), group[0].act)
        if len(group) == 1
        else Key("▲", partial(narrow_down, panel, title, group))
        for group in groups
    ]
    return Screen(title, keys=[*keys, last][:KEYS], columns=[_column(group) for group in groups])


def name_screen(
    panel: PageHost, title: str, lines: Sequence[str], players: Sequence[Item], last: Key
) -> Screen:
    """Asks for a player. Up to four are on the keys, which leaves room for `lines`."""
    if len(players) > KEYS:
        return narrowing(panel, title, players, last)
    keys: list[Key | None] = [Key(player.sign, player.act) for player in players]
    return Screen(title, lines, [*keys, *[None] * (_ROWS - len(keys)), last][:KEYS])


def read(panel: PageHost, title: str, lines: Sequence[str], action: Key | None = None) -> None:
    """A text that is leafed through at the reader's own pace."""
    rows, room = body_rows(Screen(title, lines))
    pages, page = [rows[start : start + room] for start in range(0, len(rows), room)], 0

    def turn() -> None:
        nonlocal page
        page = (page + 1) % len(pages)

    def screen() -> Screen:
        more = Key("▼", turn) if len(pages) > 1 else None
        corner = f"{page + 1}/{len(pages)}" if more else ""
        return Screen(title, pages[page], [Key(_("Back"), panel.back), None, more, action], corner)

    panel.open(screen)


def _spans(count: int, columns: int) -> list[tuple[int, int]]:
    """Shares out the items so that as many as can be take one press, and the first ones do."""
    size = KEYS
    while size * columns < count:
        size *= KEYS
    if size == KEYS and count <= columns * _ROWS:
        size = _ROWS  # three can be listed above a key
    edges = [count]
    for column in reversed(range(columns)):
        edges.insert(0, max(column, edges[0] - size))
    return list(pairwise(edges))


def _column(group: Sequence[Item]) -> list[str]:
    signs = [_sign(item) for item in group]
    if len(group) == 1:
        return [*group[0].above]
    if len(group) <= _ROWS:
        return signs
    pairs = [" ".join(signs[:2]), " ".join(signs[2:])]
    if len(group) == KEYS and all(font.width(pair) <= KEY_ROOM - _GAP for pair in pairs):
        return pairs
    return [signs[0], "…", signs[-1]]


def _sign(item: Item) -> str:
    return font.fit(item.sign, KEY_ROOM, "")


def _rows(title: str, items: Sequence[Item], last: Key | None) -> Screen:
    """Four rows leave no room for the title, nor for `last`."""
    signs, labels = [_sign(item) for item in items], [item.label for item in items]
    if len(set(filter(None, signs))) < len(items):
        signs = [str(number) for number in range(1, len(items) + 1)]
        labels = [f"{sign} {label}" for sign, label in zip(signs, labels, strict=True)]
    keys: list[Key | None] = [Key(sign, item.act) for sign, item in zip(signs, items, strict=True)]
    lines = [font.fit(label, WIDTH) for label in labels] or [_("Nothing here")]
    if len(items) == KEYS:
        return Screen(lines=lines, keys=keys)
    return Screen(title, lines, [*keys, *[None] * (_ROWS - len(keys)), last])
