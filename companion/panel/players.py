"""People come and go: names, seats, arrivals and departures in the game on the table."""

from collections.abc import Callable
from functools import partial

from companion.games.base import Option, Words, seat_word
from companion.games.options import find_option
from companion.games.setup import setup_for
from companion.games.suggestions import option_now
from companion.i18n import _
from companion.panel import widgets
from companion.panel.choosing import choose_name, choose_value, option_label
from companion.panel.host import PageHost
from companion.panel.screen import Key


def players_menu(panel: PageHost) -> None:
    widgets.menu(panel, _("Change players"), _Players(panel).items)


class _Players:
    def __init__(self, panel: PageHost) -> None:
        self._panel = panel
        self._table = panel.station.table
        self._lineup = self._table.game.lineup

    def items(self) -> list[Key]:
        lineup, setup = self._lineup, setup_for(self._lineup.game)
        optional = {
            "swap": Key(_("Swap seats"), partial(self._ask_who, _("Who moves?"), self._swap)),
            "join": Key(_("Someone joins"), self._join, len(lineup.names) + 1 in lineup.rules.seats),
            "leave": Key(_("Someone leaves"), partial(self._ask_who, _("Who leaves?"), self._leave)),
        }
        return [
            Key(_("Rename or replace"), partial(self._ask_who, _("Whose seat?"), self._rename)),
            *(optional[word] for word in setup.player_moves),
            *(self._option_key(find_option(lineup.rules, name)) for name in setup.changeable),
        ]

    def _move(self, words: Words) -> None:
        self._panel.move(self._table.game.status.turn or 0, words)

    def _ask_who(self, title: str, act: Callable[[int], object]) -> None:
        widgets.pick(self._panel, title, widgets.player_keys(self._lineup.names, act))

    def _ask_name(self, words: Words) -> None:
        lineup = self._lineup
        choose_name(
            self._panel,
            _("New name"),
            lineup.game,
            lineup.names,
            lambda name: self._move((*words, *name.split())),
        )

    def _rename(self, seat: int) -> None:
        self._ask_name(("set", "name", seat_word(seat)))

    def _join(self) -> None:
        self._ask_name(("join",))

    def _swap(self, seat: int) -> None:
        keys = widgets.player_keys(
            self._lineup.names, lambda other: self._move(("swap", seat_word(seat), seat_word(other)))
        )
        del keys[seat]
        widgets.pick(self._panel, _("{name} swaps with").format(name=self._lineup.names[seat]), keys)

    def _leave(self, seat: int) -> None:
        question = _("{name} leaves the game, and cannot win it?").format(name=self._lineup.names[seat])
        widgets.confirm(self._panel, question, partial(self._panel.move, seat, ("leave",)))

    def _option_key(self, option: Option) -> Key:
        game, value = self._lineup.game, option_now(self._table.game, option.name)

        def change(chosen: object) -> None:
            self._move(("set", option.name, str(chosen)))

        return Key(
            option_label(game, option, value), partial(choose_value, self._panel, game, option, value, change)
        )
