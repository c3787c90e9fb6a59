"""The documented routes, which keep working in every later release."""

import re
from typing import Any

from flask import Blueprint, Response, request

from companion.actions.play import Answer, MakeMove, StartGame, Undo
from companion.errors import Malformed, Refusal
from companion.games.base import split_words
from companion.i18n import language
from companion.table.history import finished_games_csv
from companion.table.table import LONGEST_MOVE
from companion.watch.reading import read_for_game
from companion.watch.reading_json import see_json
from vision.process import jobs
from web.context import parts, station
from web.guards import actor, do, guests_only, has_joined
from web.inputs import LARGEST_PHOTO, download, field, strings, upload
from web.table_json import table_json

routes = Blueprint("api", __name__)


@routes.get("/api/table")
def table() -> dict[str, Any]:
    return table_json(station(), station().table.now)


@routes.get("/api/events")
def events() -> Response:
    streams = parts().streams
    streams.claim(joined=has_joined())
    gone = request.environ.get("waitress.client_disconnected", lambda: False)
    response = Response(streams.events(language(), gone), mimetype="text/event-stream")
    response.call_on_close(streams.release)
    return response


@routes.post("/api/games")
@guests_only
def new_game() -> tuple[dict[str, Any], int]:
    players = strings("players")
    try:
        now = do(StartGame(field("game", str), players, field("options", dict, {})))
    except Refusal as refusal:
        if refusal.code == "storage_failed":
            raise
        raise Malformed(refusal.code, **refusal.facts) from refusal
    return table_json(station(), now), 201


@routes.get("/api/offers")
def offers() -> dict[str, Any]:
    seat, after = request.args.get("seat", ""), request.args.get("after", "")
    if not re.fullmatch("[0-9]{1,3}", seat):
        raise Malformed("bad_request", field="seat", expected="integer")
    if len(after) > LONGEST_MOVE:
        raise Malformed("move_too_long", most=LONGEST_MOVE)
    game = station().table.now.game
    if game is None:
        return {"next": [], "complete": False}
    offered = game.offers(int(seat), split_words(after))
    return {"next": list(offered.next), "complete": offered.complete}


@routes.post("/api/moves")
@guests_only
def move() -> dict[str, Any]:
    seat, words, seq = field("seat", int), split_words(field("move", str)), field("seq", int)
    do(MakeMove(seat, words), seq)
    return table_json(station(), station().watch.settled())


@routes.post("/api/undo")
@guests_only
def undo() -> dict[str, Any]:
    do(Undo(), field("seq", int))
    return table_json(station(), station().watch.settled())


@routes.post("/api/answers")
@guests_only
def answer() -> dict[str, Any]:
    return table_json(station(), do(Answer(field("question", int), field("choice", int))))


@routes.post("/api/photos")
@guests_only
def photo() -> dict[str, Any]:
    with upload("photo", LARGEST_PHOTO) as data:
        seen, found = read_for_game(station().watch, jobs.read_photo, data)
    return see_json(request.files["photo"].filename or "", seen.ms, found)


@routes.get("/api/record")
def record() -> Response:
    game = station().table.now.game
    if game is None:
        raise Refusal("not_found")
    return Response(game.record(), mimetype="text/plain")


@routes.get("/api/history.csv")
@guests_only
def history() -> Response:
    return download(
        finished_games_csv(station().table.journal, only=station().party.games_for(actor())),
        "history.csv",
        "text/csv",
    )
