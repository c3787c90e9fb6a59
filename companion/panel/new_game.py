"""Setting a game up on the panel: which game, what is on the table, who plays, and by which rules."""

from collections.abc import Callable
from functools import partial
from typing import Any

from companion.actions.dispatch import Action
from companion.actions.games import GAME_RUNNING, SetUpGame, running_game
from companion.errors import Refusal
from companion.games import GAMES, rules_for
from companion.games.base import Option
from companion.games.setup import Opening, Preset, setup_for
from companion.games.suggestions import (
    first_options,
    further_options,
    last_players,
    openings,
    preset_values,
    seat_names,
)
from companion.i18n import _
from companion.panel import font, widgets
from companion.panel.camera import check_my_table
from companion.panel.choosing import choose_name, choose_value, option_label
from companion.panel.host import PageHost
from companion.panel.screen import WIDTH, Key, Screen
from companion.table.lineup import clean_name
from companion.wording import explain, wording_for
from companion.wording.common import listed


def new_game(panel: PageHost) -> None:
    items = [Key(wording_for(game).title(), partial(_begin, panel, game)) for game in GAMES]
    items.append(Key(_("Check my table"), partial(check_my_table, panel), panel.station.watch.working))
    widgets.menu(panel, _("Which game?"), lambda: items)


def after_pausing(panel: PageHost, action_pausing: Callable[[int | None], Action[Any]]) -> None:
    """Does an action that takes the table, having asked first if a game is running on it."""
    running = running_game(panel.station)
    act = partial(panel.do, action_pausing(running))
    if running is None:
        act()
    else:
        widgets.confirm(panel, explain(Refusal(GAME_RUNNING)), act)


def _begin(panel: PageHost, game: str) -> None:
    _Draft(panel, game).ask_opening()


class _Draft:
    """A game that is being set up."""

    def __init__(self, panel: PageHost, game: str) -> None:
        self._panel = panel
        self._game = game
        self._rules = rules_for(game)
        self._setup = setup_for(game)
        self._openings = openings(panel.station, game)
        self._opening: Opening | None = None
        self._names = last_players(panel.station, game)
        self._options = first_options(panel.station, game)

    def ask_opening(self) -> None:
        if not self._openings:
            self._opened(None)
            return
        items = [Key(opening.label, partial(self._opened, opening)) for opening in self._openings]
        widgets.menu(self._panel, _(self._setup.question), lambda: items)

    def _opened(self, opening: Opening | None) -> None:
        """Where the number of players is open, they are asked for. Otherwise the seats need no press."""
        self._opening = opening
        self._panel.open(self._summary)
        if not self._names:
            self._names = seat_names(self._game)[: self._rules.seats[0]]
            if len(self._rules.seats) > 1:
                self._ask_name([])

    def _summary(self) -> Screen:
        keys = [
            Key(_("Back"), self._panel.back),
            Key(_("Who"), partial(self._ask_name, [])),
            Key(_("Rules"), partial(widgets.menu, self._panel, _("House rules"), self._rule_items)),
            Key(_("Start"), partial(after_pausing, self._panel, self._action)),
        ]
        names = font.short_names(self._names, 2 * WIDTH // len(self._names) - 12)
        rules = [self._label(option) for option in self._upfront()]
        rules += [_(preset.label) for preset in self._setup.presets if self._follows(preset)]
        rows = [*font.wrap(listed(names), WIDTH), *(font.fit(rule, WIDTH) for rule in rules)]
        return Screen(wording_for(self._game).title(), rows[:3], keys)

    def _action(self, pausing: int | None) -> SetUpGame:
        opening = self._opening.id if self._opening else None
        return SetUpGame(self._game, self._names, self._options, opening, pausing=pausing)

    def _ask_name(self, names: list[str]) -> None:
        """Seats the players one by one, clockwise, until the table is full or they say that it is."""

        def finish() -> None:
            self._names = names

        if len(names) == self._rules.seats[-1]:
            finish()
            return
        seats = self._rules.seats
        enough = [Key(_("OK"), finish, len(names) in seats)] if len(seats) > 1 else []
        title = _("Player {number}, clockwise").format(number=len(names) + 1)
        choose_name(
            self._panel,
            title,
            self._game,
            names,
            lambda name: self._ask_name([*names, clean_name(name)]),
            *enough,
        )

    def _upfront(self) -> list[Option]:
        return [option for option in self._rules.options if option.name in self._setup.upfront]

    def _rule_items(self) -> list[Key]:
        further = further_options(self._game, self._openings)
        more = partial(
            widgets.menu, self._panel, _("More options"), lambda: list(map(self._option_key, further))
        )
        return [
            *(
                Key(widgets.ticked(_(preset.label), self._follows(preset)), partial(self._adopt, preset))
                for preset in self._setup.presets
            ),
            *map(self._option_key, self._upfront()),
            Key(_("More options"), more, bool(further)),
        ]

    def _follows(self, preset: Preset) -> bool:
        chosen = {option.name: self._value(option) for option in self._rules.options}
        return preset_values(self._game, preset).items() <= chosen.items()

    def _adopt(self, preset: Preset) -> None:
        self._options.update(preset_values(self._game, preset))

    def _value(self, option: Option) -> Any:
        return self._options.get(option.name, option.default)

    def _label(self, option: Option) -> str:
        return option_label(self._game, option, self._value(option))

    def _option_key(self, option: Option) -> Key:
        keep = partial(self._options.__setitem__, option.name)
        return Key(
            self._label(option),
            partial(choose_value, self._panel, self._game, option, self._value(option), keep),
        )
