"""Builds the Flask app around a running table. Each module of `web.routes` adds its `routes`."""

import pkgutil
from contextlib import ExitStack
from importlib import import_module
from importlib.util import find_spec

from flask import Blueprint, Flask, Response, g, jsonify, request
from werkzeug.exceptions import HTTPException, RequestEntityTooLarge

from companion.errors import Malformed, Refusal
from companion.games import GAMES
from companion.i18n import match_language, speaking
from companion.panel import Panel
from companion.station import Station
from companion.wording import explain
from web.context import EXTENSION, Parts, station
from web.games import page_of
from web.origins import refuse_other_hosts, refuse_other_sites
from web.streams import Streams

LARGEST_REQUEST = 256_000

_STATUS = {
    "no_code": 401,
    "wrong_code": 401,
    "owner_only": 403,
    "wrong_pin": 403,
    "no_pin": 403,
    "other_site": 403,
    "other_host": 403,
    "not_found": 404,
    "no_such_game": 404,
    "stale": 409,
    "deck_exists": 409,
    "too_large": 413,
    "picture_too_large": 413,
    "too_many_guesses": 429,
    "too_busy": 503,
    "camera_hung": 503,
    "storage_failed": 507,
}
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data: blob:; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def create_app(table_station: Station, panel: Panel | None) -> Flask:
    app = Flask(__name__)
    app.config["MAX_CONTENT_LENGTH"] = LARGEST_REQUEST
    app.extensions[EXTENSION] = Parts(table_station, panel, Streams(table_station))
    app.before_request(_speak_phones_language)
    app.before_request(refuse_other_hosts)
    app.before_request(refuse_other_sites)
    app.before_request(lambda: station().party.tick())
    app.after_request(_add_headers)
    app.teardown_request(lambda error: g.pop("cleanup", ExitStack()).close())
    app.register_error_handler(Refusal, _refused)
    app.register_error_handler(HTTPException, _failed)
    _add_routes(app, "web.routes")
    for game in GAMES:
        package = page_of(game).__name__
        app.register_blueprint(
            Blueprint(
                f"{game} files", package, static_folder="static", static_url_path=f"/static/games/{game}"
            )
        )
        if find_spec(f"{package}.routes"):
            _add_routes(app, f"{package}.routes")
    return app


def _add_routes(app: Flask, package: str) -> None:
    for module in pkgutil.iter_modules(import_module(package).__path__):
        app.register_blueprint(import_module(f"{package}.{module.name}").routes)


def _speak_phones_language() -> None:
    wishes = [
        request.args.get("lang", ""),
        request.cookies.get("lang", ""),
        *request.accept_languages.values(),
    ]
    language = next(filter(None, map(match_language, wishes)), station().preferences.language)
    g.cleanup = ExitStack()
    g.cleanup.enter_context(speaking(language))


def _add_headers(response: Response) -> Response:
    response.headers.update(_HEADERS)
    response.headers.setdefault("Cache-Control", "no-store")
    return response


def _refused(refusal: Refusal) -> Response:
    game = station().table.now.game
    message = (
        explain(refusal, game.lineup.game, game.lineup.voice)
        if game and not game.read_only
        else explain(refusal)
    )
    response = jsonify(
        error=refusal.code, message=message, **({"can_stand": True} if refusal.can_stand else {})
    )
    response.status_code = _STATUS.get(refusal.code, 400 if isinstance(refusal, Malformed) else 422)
    if response.status_code in (429, 503):
        response.headers["Retry-After"] = str(refusal.facts.get("seconds", 5))
    if response.status_code == 401:
        response.headers["WWW-Authenticate"] = "Bearer"
    return response


def _failed(error: HTTPException) -> Response:
    if isinstance(error, RequestEntityTooLarge):
        return _refused(Refusal("too_large", most=(request.max_content_length or 0) // 1000))
    if error.code == 404:
        return _refused(Refusal("not_found"))
    response = jsonify(error=error.name.lower().replace(" ", "_"), message=error.description)
    response.status_code = error.code or 500
    return response
