"""What a table need not spell out, alike on the panel and on a phone: names, colours and options."""

from collections.abc import Sequence
from functools import cache
from itertools import count
from typing import Any

from companion.access.rights import Actor
from companion.games import GAMES, rules_for
from companion.games.base import Option
from companion.games.setup import Opening, Preset, setup_for
from companion.i18n import LANGUAGES, _, translations
from companion.station import Station
from companion.table.game import Game
from companion.table.history import recent_players
from companion.table.lineup import Lineup

_GAMES_RECALLED = 20


def seat_names(game: str) -> list[str]:
    """A name for every seat that the game can have. They are numbers if the game has none of its own."""
    own = [_(name) for name in setup_for(game).seat_names]
    return own or [str(seat + 1) for seat in range(rules_for(game).seats[-1])]


def known_names(station: Station, actor: Actor) -> list[str]:
    """The names that people gave themselves in the games that `actor` may see, the latest first."""
    names = recent_players(station.table.journal, only=station.party.games_for(actor))
    return [name for name in names if name not in _every_seat_name()]


def last_players(station: Station, game: str) -> list[str]:
    """Those at the table, if they can play `game` under the same names."""
    last = station.table.now.game
    if last is None or len(last.lineup.names) not in rules_for(game).seats:
        return []
    if last.lineup.game != game and _every_seat_name().intersection(last.lineup.names):
        return []
    return list(last.lineup.names)


def openings(station: Station, game: str) -> list[Opening]:
    """What has been added since the last game comes first, such as a board just mapped, and then the last choice.

    Neither overrides a choice made elsewhere, such as of a deck, which the game's own first opening follows.
    """
    offered, recalled = (
        list(setup_for(game).openings(station)),
        station.preferences.values.get(f"{game} openings"),
    )
    if not offered or not isinstance(recalled, list) or not recalled:
        return offered
    alike = [opening for opening in offered if opening.action == offered[0].action]
    first = [opening for opening in alike if opening.id not in recalled]
    first += [opening for opening in alike if opening.id == recalled[0]]
    return [*first, *(opening for opening in offered if opening not in first)]


def remember_opening(station: Station, game: str, chosen: Opening) -> None:
    others = [opening.id for opening in setup_for(game).openings(station) if opening.id != chosen.id]
    station.preferences.change(**{f"{game} openings": [chosen.id, *others]})


def first_options(station: Station, game: str) -> dict[str, Any]:
    """The first preset, and the upfront options as the last such game had them."""
    setup, last = setup_for(game), _last_game(station, game)
    preset = setup.presets[0].options if setup.presets else {}
    recalled = {name: option_now(last, name) for name in setup.upfront} if last else {}
    return {**preset, **{name: value for name, value in recalled.items() if value is not None}}


def preset_values(game: str, preset: Preset) -> dict[str, Any]:
    """A preset settles every option that any of the game's presets names."""
    named = {name for other in setup_for(game).presets for name in other.options}
    options = (option for option in rules_for(game).options if option.name in named)
    return {option.name: preset.options.get(option.name, option.default) for option in options}


def option_now(game: Game, name: str) -> Any:
    """An option's value, after any move that changed it."""
    opened_with = game.lineup.options.get(name)
    return game.view.get(name, opened_with) if name in setup_for(game.lineup.game).changeable else opened_with


def further_options(game: str, offered: Sequence[Opening]) -> list[Option]:
    """The single switches behind More."""
    asked = {*setup_for(game).upfront, *(name for opening in offered for name in opening.options)}
    return [option for option in rules_for(game).options if option.name not in asked]


def seat_colours(lineup: Lineup) -> list[int]:
    """A different colour for each seat. Whoever has the game's nth ready-made name gets the nth, so Green is green."""
    in_english = all(name.isascii() for name in lineup.names)  # spares loading the catalogues
    messages = setup_for(lineup.game).seat_names
    named = {
        translations(language).gettext(message): colour
        for language in (["en"] if in_english else LANGUAGES)
        for colour, message in enumerate(messages)
    }
    owners = {named[name]: seat for seat, name in enumerate(lineup.names) if name in named}
    claimed = {seat: colour for colour, seat in owners.items()}
    free = (colour for colour in count() if colour not in owners)
    return [claimed[seat] if seat in claimed else next(free) for seat in range(len(lineup.names))]


def _last_game(station: Station, game: str) -> Game | None:
    table = station.table
    if table.now.game and table.now.game.lineup.game == game:
        return table.now.game
    for summary in table.journal.summaries(limit=_GAMES_RECALLED):
        if summary.game == game:
            return table.stored(summary.id)
    return None


@cache
def _every_seat_name() -> frozenset[str]:
    messages = [name for game in GAMES for name in setup_for(game).seat_names]
    return frozenset(translations(language).gettext(name) for language in LANGUAGES for name in messages)
