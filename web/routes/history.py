"""Stored games and players. A guest sees those of their own party, and the owner all."""

from dataclasses import asdict
from typing import Any

from flask import Blueprint, Response, request

from companion.access.rights import Right
from companion.actions.games import Rematch, ResumeGame
from companion.actions.history import DeleteGame, MergeNames, SeparateName
from companion.storage.journal import Summary
from companion.table.game import Game
from companion.table.history import player_records, running_totals
from companion.table.news import told
from web.context import station
from web.guards import actor, do, guests_only, owner_only
from web.inputs import download, field
from web.table_json import table_json

routes = Blueprint("history", __name__, url_prefix="/page")

_PAGE = 20


@routes.get("/games")
@guests_only
def games() -> dict[str, Any]:
    offset = min(max(0, request.args.get("from", 0, type=int)), 10**9)
    visible = station().party.games_for(actor())
    found = station().table.journal.summaries(_PAGE + 1, offset, only=visible)
    return {
        "games": list(map(_summary_json, found[:_PAGE])),
        "more": len(found) > _PAGE,
        "all": visible is None,
    }


@routes.get("/players")
@guests_only
def players() -> dict[str, Any]:
    journal, sender = station().table.journal, actor()
    records = player_records(journal, only=station().party.games_for(sender))
    merged = journal.merged_names() if sender.right is Right.OWNER else {}
    return {"players": [asdict(record) for record in records], "merged": list(merged.items())}


@routes.post("/players/merge")
@owner_only
def merge() -> dict[str, Any]:
    do(MergeNames(field("old", str), field("new", str)))
    return players()


@routes.post("/players/separate")
@owner_only
def separate() -> dict[str, Any]:
    do(SeparateName(field("old", str)))
    return players()


@routes.get("/games/<int:number>")
def game(number: int) -> dict[str, Any]:
    stored = _load(number)
    summary = Summary(
        stored.id, stored.lineup.game, stored.lineup.names, stored.header.started, stored.status
    )
    return _summary_json(summary) | {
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
    return table_json(station(), do(ResumeGame(number, _pausing())))


@routes.post("/games/<int:number>/again")
@guests_only
def again(number: int) -> dict[str, Any]:
    return table_json(station(), do(Rematch(number, _pausing())))


@routes.post("/games/<int:number>/delete")
@owner_only
def delete(number: int) -> dict[str, Any]:
    return table_json(station(), do(DeleteGame(number)))


def _pausing() -> int | None:
    return (field("pausing", int, 0) or None) if request.get_data() else None


def _summary_json(summary: Summary) -> dict[str, Any]:
    return asdict(summary) | {"scores": summary.status.totals}


def _load(number: int) -> Game:
    station().party.require_game(actor(), number)
    return station().table.stored(number)
