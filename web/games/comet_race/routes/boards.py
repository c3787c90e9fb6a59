"""The shelf of boards and the map editor."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from flask import Blueprint, Response, request

from companion.errors import Malformed, Refusal
from companion.games.comet_race.boards import Boards
from companion.games.comet_race.boards.actions import (
    AddBoard,
    ApplyMap,
    BringBackBoard,
    ImportBoard,
    RemoveBoard,
    SaveMap,
    boards_of,
    map_version,
)
from companion.games.comet_race.boards.mapfile import LARGEST_FILE
from companion.games.comet_race.boards.photos import cells_in
from companion.games.comet_race.boards.shelf import BUILT_IN, LONGEST_NAME, MOST_BOARDS, photo_id
from companion.games.comet_race.rules import RULES
from companion.games.comet_race.rules.board import Board
from companion.games.comet_race.rules.board_format import MOST_CELLS, problems, read_draft, write_board
from companion.wording import explain
from web.context import station
from web.guards import do, guests_only, owner_only
from web.inputs import LARGEST_PHOTO, download, field, upload
from web.table_json import table_json

routes = Blueprint("boards", __name__, url_prefix="/page/boards")

_LAYOUTS = {"a3": ("a3", None), "a4": ("a4", None), "tiles": ("a4", 2)}
_heavy_work = threading.Lock()


@routes.get("")
@guests_only
def shelf() -> dict[str, Any]:
    ready = [name for name in _boards().names() if name not in BUILT_IN]
    limits = {"boards": MOST_BOARDS, "cells": MOST_CELLS, "name": LONGEST_NAME}
    sizes = {"photo": LARGEST_PHOTO // 10**6, "file": LARGEST_FILE // 10**6}
    binned = [{"id": each.id, "name": each.name, "at": each.at} for each in _boards().bin.contents()]
    return {"ready": ready, "drafts": _boards().drafts(), "bin": binned, "limits": limits | sizes}


@routes.get("/map")
@guests_only
def board_map() -> dict[str, Any]:
    return _map_json(_name())


@routes.get("/photo.jpg")
@guests_only
def photo() -> Response:
    """`photo` is the id in a game's copy of the map, which may be empty. Without it, the board's present photo."""
    wanted = request.args.get("photo")
    jpeg = _boards().photo(_name()) if wanted is None else _boards().photo_for(_name(), wanted)
    if jpeg is None:
        raise Refusal("not_found")
    response = Response(jpeg, mimetype="image/jpeg", headers={"Cache-Control": "private, no-cache"})
    response.add_etag()
    response.make_conditional(request)
    return response


@routes.get("/print.pdf")
@guests_only
def pdf() -> Response:
    layout = request.args.get("layout", "a3")
    if layout not in _LAYOUTS:
        raise Malformed("bad_request", field="layout", expected=" | ".join(_LAYOUTS))
    with _one_at_a_time():
        return download(_boards().pdf(_name(), *_LAYOUTS[layout]), "board.pdf", "application/pdf")


@routes.get("/cells")
@guests_only
def found_cells() -> dict[str, Any]:
    """The cells that the board's photo shows, for the editor to begin with. Nothing is stored."""
    board, jpeg = _boards().board(_name()), _boards().photo(_name())
    with _one_at_a_time():
        cells = cells_in(jpeg) if jpeg else {}
    return {"cells": write_board(Board(board.name, cells, board.size)).get("cells", [])}


@routes.get("/export")
@owner_only
def export() -> Response:
    return download(_boards().export(_name()), "board.json", "application/json")


@routes.post("/add")
@guests_only
def add() -> dict[str, Any]:
    with upload("photo", LARGEST_PHOTO) as data:
        return _map_json(do(AddBoard(_name(), data, _replace())))


@routes.post("/import")
@guests_only
def import_board() -> dict[str, Any]:
    with upload("board", LARGEST_FILE) as data:
        return _map_json(do(ImportBoard(_name().strip() or None, data, _replace())))


@routes.post("/save")
@guests_only
def save() -> dict[str, Any]:
    return _map_json(do(SaveMap(field("name", str), field("cells", list), field("version", str))))


@routes.post("/remove")
@guests_only
def remove() -> dict[str, Any]:
    do(RemoveBoard(field("name", str)))
    return shelf()


@routes.post("/bring-back")
@guests_only
def bring_back() -> dict[str, Any]:
    do(BringBackBoard(field("id", str)))
    return shelf()


@routes.post("/apply")
@guests_only
def apply() -> dict[str, Any]:
    return table_json(station(), do(ApplyMap(field("name", str))))


@contextmanager
def _one_at_a_time() -> Iterator[None]:
    """For work that takes seconds and much memory: a sheet takes about 200 MB to draw."""
    if not _heavy_work.acquire(blocking=False):
        raise Refusal("too_busy")
    try:
        yield
    finally:
        _heavy_work.release()


def _boards() -> Boards:
    return boards_of(station())


def _name() -> str:
    return request.args.get("name", "")


def _replace() -> bool:
    return request.args.get("replace", "").lower() in ("1", "true", "yes")


def _map_json(name: str) -> dict[str, Any]:
    document = _boards().document(name)
    found = [
        {
            "text": explain(Refusal(problem.code, **problem.facts, without_ids=True), RULES.id),
            "cells": problem.facts.get("cells", [problem.facts["cell"]] if "cell" in problem.facts else []),
        }
        for problem in problems(read_draft(document))
    ]
    jpeg = _boards().photo(name)
    photo = jpeg and photo_id(jpeg)
    return {"board": document, "version": map_version(_boards(), name), "problems": found, "photo": photo}
