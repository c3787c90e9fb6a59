"""Choosing among things whose names are too long for a key: each gets a row, and its key a short sign."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from companion.i18n import _
from companion.panel import font
from companion.panel.drawing import KEY_ROOM
from companion.panel.panel import Panel
from companion.panel.screen import KEYS, WIDTH, Key, Screen

_ROWS = KEYS - 1
_GAP = 4
_LETTERS = "ABCD"


@dataclass(frozen=True)
class Item:
    label: str
    act: Callable[[], object]
    sign: str = ""


def leaf_through(panel: Panel, title: str, items: Sequence[Item]) -> None:
    """Three to a page, for items that have no signs."""
    page, pages = 0, max(1, -(-len(items) // _ROWS))

    def turn() -> None:
        nonlocal page
        page = (page + 1) % pages

    def screen() -> Screen:
        shown = items[page * _ROWS : (page + 1) * _ROWS]
        if pages == 1:
            return _rows(title, "", shown, Key(_("Back"), panel.back))
        return _rows(title, f"{page + 1}/{pages}", shown, Key("▼", turn))

    panel.open(screen)


def narrow_down(panel: Panel, title: str, items: Sequence[Item]) -> None:
    """By their signs. Sixteen items take two presses."""
    back = Key(_("Back"), panel.back) if len(items) <= _ROWS else None
    screen = narrowing(panel, title, "", items, back)
    panel.open(lambda: screen)


def narrowing(panel: Panel, title: str, corner: str, items: Sequence[Item], last: Key | None) -> Screen:
    """The first screen of `narrow_down`. `last` takes the fourth key, unless that would cost a press."""
    if len(items) <= KEYS:
        return _rows(title, corner, items, last)
    columns = _ROWS if last and len(items) <= _ROWS * KEYS else KEYS
    edges = [-(-len(items) * column // columns) for column in range(columns + 1)]
    groups = [items[edges[column] : edges[column + 1]] for column in range(columns)]
    keys: list[Key | None] = [
        Key(_sign(group[0]), group[0].act)
        if len(group) == 1
        else Key("▲", partial(narrow_down, panel, title, group))
        for group in groups
    ]
    signs = [_column(group) for group in groups]
    roomy = max(map(len, signs)) <= _ROWS
    return Screen(title if roomy else "", keys=[*keys, last][:KEYS], corner=corner, columns=signs)


def _column(group: Sequence[Item]) -> list[str]:
    if len(group) > KEYS:
        return [_sign(group[0]), "…", _sign(group[-1])]
    signs = [_sign(item) for item in group]
    pairs = [" ".join(signs[:2]), " ".join(signs[2:])]
    if len(signs) > _ROWS and all(font.width(pair) <= KEY_ROOM - _GAP for pair in pairs):
        return pairs
    return signs if len(signs) > 1 else []


def _sign(item: Item) -> str:
    return font.fit(item.sign, KEY_ROOM, "")


def _rows(title: str, corner: str, items: Sequence[Item], last: Key | None) -> Screen:
    """Four rows leave no room for the title, nor for `last`."""
    signs, labels = [_sign(item) for item in items], [item.label for item in items]
    if len(set(filter(None, signs))) < len(items):
        signs = list(_LETTERS[: len(items)])
        labels = [f"{sign}: {label}" for sign, label in zip(signs, labels, strict=True)]
    keys: list[Key | None] = [Key(sign, item.act) for sign, item in zip(signs, items, strict=True)]
    lines = [font.fit(label, WIDTH) for label in labels] or [_("Nothing here")]
    if len(items) == KEYS:
        return Screen(lines=lines, keys=keys)
    return Screen(title, lines, [*keys, *[None] * (_ROWS - len(keys)), last], corner)
