"""What the New game form and the Players sheet offer, and starting a game from that form."""

from typing import Any

from flask import Blueprint

from companion.actions.games import SetUpGame
from companion.games import GAMES, rules_for, suggestions
from companion.games.base import Option
from companion.games.options import option_values
from companion.games.setup import setup_for
from companion.i18n import _
from companion.wording import wording_for
from web.context import station
from web.guards import actor, do, guests_only
from web.inputs import body, field, strings
from web.table_json import table_json

routes = Blueprint("setup", __name__, url_prefix="/page")


@routes.get("/setup")
def setup() -> dict[str, Any]:
    return {"games": list(map(_game_json, GAMES)), "names": suggestions.known_names(station(), actor())}


@routes.post("/games")
@guests_only
def start() -> dict[str, Any]:
    action = SetUpGame(
        field("game", str),
        strings("players"),
        field("options", dict, {}),
        None if body().get("opening") is None else field("opening", str),
        field("guide", bool, False),
        field("pausing", int, 0) or None,
    )
    return table_json(station(), do(action))


def _game_json(game: str) -> dict[str, Any]:
    rules, declared = rules_for(game), setup_for(game)
    openings = suggestions.openings(station(), game)
    return {
        "id": game,
        "seats": list(rules.seats),
        "seat_names": suggestions.seat_names(game),
        "players": suggestions.last_players(station(), game),
        "question": _(declared.question) if openings else "",
        "openings": [[opening.id, opening.label] for opening in openings],
        "options": {option.name: _option_json(game, option) for option in rules.options},
        "first_options": suggestions.first_options(station(), game),
        "presets": [
            {"label": _(preset.label), "options": suggestions.preset_values(game, preset)}
            for preset in declared.presets
        ],
        "upfront": declared.upfront,
        "further": [option.name for option in suggestions.further_options(game, openings)],
        "changeable": declared.changeable,
        "player_moves": declared.player_moves,
    }


def _option_json(game: str, option: Option) -> dict[str, Any]:
    wording = wording_for(game)
    values = option_values(option, station().table.shelves)
    return {
        "name": option.name,
        "label": wording.option(option),
        "default": option.default,
        "choices": [[value, wording.choice(option, value)] for value in values],
        "range": [option.choices[0], option.choices[-1]] if option.usual else None,
    }
