"""The shelf of boards and the map editor. Guests may look and print; changes are the owner's."""

import hashlib
import threading
from typing import Any, cast

from flask import Blueprint, Response, request

from companion.errors import Malformed, Refusal
from companion.games.comet_race.boards import Boards
from companion.games.comet_race.boards.amending import amendments
from companion.games.comet_race.boards.mapfile import LARGEST_FILE, write_map
from companion.games.comet_race.boards.shelf import BUILT_IN, LONGEST_NAME, MOST_BOARDS
from companion.games.comet_race.rules import RULES
from companion.games.comet_race.rules.board_format import MOST_CELLS, problems, read_draft
from companion.wording import explain
from web.context import station
from web.guards import guests_only, owner_only
from web.inputs import LARGEST_PHOTO, download, field, upload
from web.table_json import table_json

routes = Blueprint("boards", __name__, url_prefix="/page/boards")

_LAYOUTS = {"a3": ("a3", None), "a4": ("a4", None), "tiles": ("a4", 2)}
_editing = threading.Lock()
_printing = threading.Lock()


@routes.get("")
@guests_only
def shelf() -> dict[str, Any]:
    ready = [name for name in _boards().names() if name not in BUILT_IN]
    limits = {"boards": MOST_BOARDS, "cells": MOST_CELLS, "name": LONGEST_NAME}
    sizes = {"photo": LARGEST_PHOTO // 10**6, "file": LARGEST_FILE // 10**6}
    return {"ready": ready, "drafts": _boards().drafts(), "limits": limits | sizes}


@routes.get("/map")
@guests_only
def board_map() -> dict[str, Any]:
    return _map_json(_name())


@routes.get("/photo.jpg")
@guests_only
def photo() -> Response:
    jpeg = _boards().photo(_name())
    if jpeg is None:
        raise Refusal("not_found")
    response = Response(jpeg, mimetype="image/jpeg", headers={"Cache-Control": "private, no-cache"})
    response.add_etag()
    response.make_conditional(request)
    return response


@routes.get("/print.pdf")
@guests_only
def pdf() -> Response:
    """One at a time, since a sheet takes about 200 MB to draw."""
    layout = request.args.get("layout", "a3")
    if layout not in _LAYOUTS:
        raise Malformed("bad_request", field="layout", expected=" | ".join(_LAYOUTS))
    if not _printing.acquire(blocking=False):
        raise Refusal("too_busy")
    try:
        return download(_boards().pdf(_name(), *_LAYOUTS[layout]), "board.pdf", "application/pdf")
    finally:
        _printing.release()


@routes.get("/export")
@guests_only
def export() -> Response:
    return download(_boards().export(_name()), "board.json", "application/json")


@routes.post("/add")
@owner_only
def add() -> dict[str, Any]:
    with upload("photo", LARGEST_PHOTO) as data, _editing:
        _boards().add(_name(), data)
        return _map_json(_name())


@routes.post("/import")
@owner_only
def import_board() -> dict[str, Any]:
    with upload("board", LARGEST_FILE) as data, _editing:
        return _map_json(_boards().import_file(data, _name().strip() or None))


@routes.post("/save")
@owner_only
def save() -> dict[str, Any]:
    """`version` is that of the map which was edited, so that two phones cannot undo each other's work."""
    name = field("name", str)
    with _editing:
        stored = _boards().document(name)
        if field("version", str) != _version(stored):
            raise Refusal("board_changed")
        _boards().save(name, stored | {"cells": field("cells", list)})
        return _map_json(name)


@routes.post("/remove")
@owner_only
def remove() -> dict[str, Any]:
    with _editing:
        _boards().delete(field("name", str))
    return shelf()


@routes.post("/apply")
@guests_only
def apply() -> dict[str, Any]:
    """Corrects the game on the table to the stored map, in one step that one undo takes back."""
    table, edited = station().table, read_draft(_boards().load(field("name", str)))
    with table.lock:
        played = table.game.view.get("board", {})
        if played.get("name") != edited.name:
            raise Refusal("board_not_in_play", name=edited.name)
        if moves := amendments(read_draft(played), edited):
            table.moves([(0, words) for words in moves], "phone")
        return table_json(station(), table.now)


def _boards() -> Boards:
    return cast(Boards, station().table.shelves["board"])


def _name() -> str:
    return request.args.get("name", "")


def _version(document: dict[str, Any]) -> str:
    return hashlib.sha256(write_map(document)).hexdigest()[:16]


def _map_json(name: str) -> dict[str, Any]:
    document = _boards().document(name)
    found = [
        {
            "text": explain(Refusal(problem.code, **problem.facts, without_ids=True), RULES.id),
            "cells": problem.facts.get("cells", [problem.facts["cell"]] if "cell" in problem.facts else []),
        }
        for problem in problems(read_draft(document))
    ]
    photo = _boards().photo(name) is not None
    return {"board": document, "version": _version(document), "problems": found, "photo": photo}
