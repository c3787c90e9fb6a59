"""Choosing a name or an option's value, for a new game or the one on the table."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from companion.access.rights import Actor, Right
from companion.games.base import Option
from companion.games.options import option_values
from companion.games.suggestions import known_names, seat_names
from companion.panel import font, widgets
from companion.panel.drawing import KEY_ROOM
from companion.panel.host import PageHost
from companion.panel.screen import WIDTH, Key
from companion.wording import wording_for

_MOST_NAMES = 10
"""With spelling and OK, they fill three rows above the keys."""


def choose_name(
    panel: PageHost, title: str, game: str, taken: Sequence[str], done: Callable[[str], object], *more: Key
) -> None:
    """Offers the party's own names, then the game's seats or colours, and spelling. A taken name keeps its place."""
    seats, known = seat_names(game), known_names(panel.station, Actor(Right.GUEST, "panel"))
    names = list(dict.fromkeys([*known[: max(0, _MOST_NAMES - len(seats))], *seats]))
    labels = font.short_names(names, KEY_ROOM)
    keys = [
        Key(label, partial(done, name), name not in taken) for label, name in zip(labels, names, strict=True)
    ]
    widgets.pick(panel, title, [*keys, Key("A–Z", partial(widgets.spell, panel, ">", done)), *more])


def option_label(game: str, option: Option, value: Any) -> str:
    wording = wording_for(game)
    if isinstance(value, bool):
        return widgets.ticked(wording.option(option), value)
    choice = wording.choice(option, value)
    whole = f"{wording.option(option)}: {choice}"
    return whole if font.width(whole) <= WIDTH else choice


def choose_value(
    panel: PageHost, game: str, option: Option, value: Any, done: Callable[[Any], object]
) -> None:
    """A switch is turned over at once."""
    if isinstance(value, bool):
        done(not value)
        return
    wording = wording_for(game)
    title = wording.option(option)
    items = [
        Key(wording.choice(option, choice), partial(done, choice))
        for choice in option_values(option, panel.station.table.shelves)
    ]
    if option.usual:
        steps = (-50, 10, 100) if max(option.usual) >= 100 else (-1, 1, 5)
        items.append(Key("+/-", partial(widgets.number, panel, title, value, steps, done)))
    widgets.choose(panel, title, items)
