"""Setting a game up on the panel: the box, the players and the options."""

import string
from functools import partial
from typing import TYPE_CHECKING, Any

from companion.games import GAMES, rules_for
from companion.games.base import Option
from companion.games.options import option_values
from companion.i18n import _
from companion.panel import font, widgets
from companion.panel.screen import WIDTH, Key, Screen
from companion.table.history import recent_players
from companion.table.lineup import clean_name
from companion.wording import wording_for
from companion.wording.common import listed

if TYPE_CHECKING:
    from companion.panel.panel import Panel


def new_game(panel: "Panel") -> None:
    items = [Key(wording_for(game).title(), _Setup(panel, game).begin) for game in GAMES]
    widgets.menu(panel, _("New game"), lambda: items)


class _Setup:
    def __init__(self, panel: "Panel", game: str) -> None:
        self._panel = panel
        self._table = panel.station.table
        self._rules = rules_for(game)
        self._wording = wording_for(game)
        self._names: list[str] = []
        self._options: dict[str, Any] = {}

    def begin(self) -> None:
        """Starts from the last players, if the game takes that many."""
        seats, last = self._rules.seats, self._table.now.game
        known = last.lineup.names if last else ()
        self._names = list(known if len(known) in seats else string.ascii_uppercase[: seats[0]])
        self._panel.open(self._summary)

    def _summary(self) -> Screen:
        start = partial(self._table.start, self._rules.id, self._names, self._options)
        keys = [
            Key(_("Back"), self._panel.back),
            Key(_("Who"), self._count_players),
            Key(_("Rules"), partial(widgets.menu, self._panel, _("Rules"), self._option_items)),
            Key(_("Start"), start),
        ]
        return Screen(
            self._wording.title(), [_("Clockwise: {names}").format(names=listed(self._names))], keys
        )

    def _count_players(self) -> None:
        seats = self._rules.seats
        if len(seats) == 1:
            self._ask_name([], seats[0])
        else:
            widgets.pick(
                self._panel,
                _("How many players?"),
                [Key(str(n), partial(self._ask_name, [], n)) for n in seats],
            )

    def _ask_name(self, names: list[str], count: int) -> None:
        if len(names) == count:
            self._names = names
            return

        def seat(name: str) -> None:
            self._ask_name([*names, clean_name(name)], count)

        title = _("Player {number}").format(number=len(names) + 1)
        known = dict.fromkeys([*recent_players(self._table.journal), *string.ascii_uppercase[:count]])
        items = [Key(name, partial(seat, name)) for name in known if name not in names]
        widgets.choose(
            self._panel,
            title,
            [*items, Key(_("Spell a new name"), partial(widgets.spell, self._panel, ">", seat))],
        )

    def _option_items(self) -> list[Key]:
        return [Key(self._label(option), partial(self._change, option)) for option in self._rules.options]

    def _label(self, option: Option) -> str:
        value, name = self._options.get(option.name, option.default), self._wording.option(option)
        if isinstance(value, bool):
            return f"{'●' if value else '○'} {name}"
        choice = self._wording.choice(option, value)
        return choice if font.width(f"{name}: {choice}") > WIDTH else f"{name}: {choice}"

    def _change(self, option: Option) -> None:
        if isinstance(option.default, bool):
            self._options[option.name] = not self._options.get(option.name, option.default)
            return
        items = [
            Key(self._wording.choice(option, value), partial(self._options.__setitem__, option.name, value))
            for value in option_values(option, self._table.shelves)
        ]
        widgets.choose(self._panel, self._wording.option(option), items)
