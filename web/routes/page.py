"""The page itself, joining, and what it needs for any game."""

from typing import Any

import segno
from flask import Blueprint, Response, jsonify, make_response, redirect, render_template, request

from companion.errors import Refusal
from companion.games import GAMES, rules_for
from companion.games.base import Option
from companion.games.options import option_values
from companion.i18n import LANGUAGES, _, language
from companion.table.history import recent_players
from companion.wording import wording_for
from web.context import parts, station
from web.games import page_of
from web.guards import guests_only, has_joined, join
from web.inputs import field
from web.strings import page_strings
from web.table_json import table_json

routes = Blueprint("page", __name__)


@routes.get("/")
def index() -> Response:
    if code := request.args.get("code"):
        # The code leaves the address bar at once, so that it is not in a screenshot or the history.
        onward = make_response(redirect("/"))
        try:
            return onward if has_joined() else join(code, onward)
        except Refusal:
            return onward
    return make_response(render_template("index.html", language=language().replace("_", "-")))


@routes.get("/page/strings.js")
def strings() -> Response:
    return Response(f"export default {page_strings(language())};", mimetype="text/javascript")


@routes.get("/page/about")
def about() -> dict[str, Any]:
    return {
        "joined": has_joined(),
        "language": language(),
        "languages": list(LANGUAGES.items()),
        "panel": parts().panel is not None,
        "games": [_game_json(game) for game in GAMES],
        "screens": [
            {"route": screen.route, "label": _(screen.label), "script": f"./games/{game}/{screen.script}"}
            for game in GAMES
            for screen in getattr(page_of(game), "SCREENS", ())
        ],
        "players": recent_players(station().table.journal),
    }


@routes.post("/page/join")
def join_table() -> Response:
    return join(field("code", str), jsonify(joined=True))


@routes.get("/page/invite")
@guests_only
def invite() -> dict[str, Any]:
    url = station().join_url
    qr = segno.make(url, micro=False).svg_data_uri(light="white", border=3) if url else None
    return {"code": station().access.code, "address": station().address(), "qr": qr}


@routes.post("/page/answer")
@guests_only
def answer() -> dict[str, Any]:
    return table_json(station(), station().table.answer(field("id", int), field("choice", int)))


@routes.get("/page/prompt.jpg")
@guests_only
def prompt_picture() -> Response:
    prompt = station().table.now.prompt
    if prompt is None or prompt.picture is None:
        raise Refusal("not_found")
    return Response(prompt.picture, mimetype="image/jpeg")


def _game_json(game: str) -> dict[str, Any]:
    rules, wording = rules_for(game), wording_for(game)

    def option_json(option: Option) -> dict[str, Any]:
        values = option_values(option, station().table.shelves)
        described: dict[str, Any] = {
            "name": option.name,
            "label": wording.option(option),
            "default": option.default,
        }
        if option.usual:
            described["range"] = [option.choices[0], option.choices[-1]]
        return described | {"choices": [[value, wording.choice(option, value)] for value in values]}

    options = list(map(option_json, rules.options))
    return {"id": game, "title": wording.title(), "seats": list(rules.seats), "options": options}
