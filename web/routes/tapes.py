"""The tapes of the last few watched games, for the owner to download. They hold no pictures."""

from typing import Any

from flask import Blueprint, Response

from companion.errors import Refusal
from companion.watch.tape import write_tape
from web.context import station
from web.guards import owner_only
from web.inputs import download

routes = Blueprint("tapes", __name__, url_prefix="/page")


@routes.get("/tapes")
@owner_only
def tapes() -> dict[str, Any]:
    journal = station().table.journal
    taped = journal.taped_games()
    found = journal.summaries(only=taped)
    return {
        "tapes": [
            {"id": one.id, "game": one.game, "players": one.names, "started": one.started} for one in found
        ]
    }


@routes.get("/tapes/<int:game_id>")
@owner_only
def tape(game_id: int) -> Response:
    journal = station().table.journal
    if game_id not in journal.taped_games():
        raise Refusal("not_found")
    text = write_tape(journal.load(game_id).header.lineup, journal.tape(game_id))
    return download(text.encode(), f"game-{game_id}.tape", "application/x-ndjson")
