"""Stored games and players."""

from dataclasses import asdict
from typing import Any

from flask import Blueprint, Response, request

from companion.table.game import Game
from companion.table.history import player_records, running_totals
from companion.table.news import told
from web.context import station
from web.guards import guests_only
from web.inputs import download
from web.table_json import table_json

routes = Blueprint("history", __name__, url_prefix="/page")

_PAGE = 20


@routes.get("/games")
def games() -> dict[str, Any]:
    offset = min(max(0, request.args.get("from", 0, type=int)), 10**9)
    found = station().table.journal.summaries(_PAGE + 1, offset)
    return {"games": [asdict(summary) for summary in found[:_PAGE]], "more": len(found) > _PAGE}


@routes.get("/players")
def players() -> dict[str, Any]:
    return {"players": [asdict(record) for record in player_records(station().table.journal)]}


@routes.get("/games/<int:number>")
def game(number: int) -> dict[str, Any]:
    stored = _load(number)
    return {
        "id": stored.id,
        "game": stored.lineup.game,
        "names": stored.lineup.names,
        "started": stored.header.started,
        "status": asdict(stored.status),
        "read_only": stored.read_only,
        "totals": running_totals(stored),
        "moves": [told(stored, entry) for entry in stored.moves],
    }


@routes.get("/games/<int:number>/record")
def record(number: int) -> Response:
    return download(_load(number).record().encode(), f"game-{number}.txt", "text/plain")


@routes.post("/games/<int:number>/resume")
@guests_only
def resume(number: int) -> dict[str, Any]:
    return table_json(station(), station().table.resume(number))


@routes.post("/games/<int:number>/again")
@guests_only
def again(number: int) -> dict[str, Any]:
    lineup = _load(number).lineup
    return table_json(station(), station().table.start(lineup.game, lineup.names, lineup.options))


def _load(number: int) -> Game:
    table = station().table
    current = table.now.game
    return current if current and current.id == number else Game.replayed(number, table.journal.load(number))
