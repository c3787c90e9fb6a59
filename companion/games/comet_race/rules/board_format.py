"""Reads a board's JSON document and names what is wrong with it. `docs/board-files.md` has the format."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

from companion.errors import Refusal
from companion.games.comet_race.rules.board import KINDS, LANDMARKS, Board, Cell, unmapped_board
from companion.games.comet_race.rules.shops import SHOPS
from companion.text import folded

FORMAT = 1
MOST_CELLS = 400
LONGEST_SIDE = 20_000


def read_board(document: Any) -> Board:
    """The board of a document. Raises the first of its problems."""
    board = read_draft(document)
    for problem in problems(board):
        raise problem
    return board


def read_draft(document: Any) -> Board:
    """A board that is well formed, but may be unfinished."""
    if not isinstance(document, Mapping):
        raise Refusal("board_not_object")
    if (written := str(document.get("format", FORMAT)).strip()) not in (f"{FORMAT}", f"{FORMAT}.0"):
        raise Refusal("board_format", format=written[:20])
    name = str(document.get("name", ""))
    if document.get("mapped") is False:
        return unmapped_board(name)
    sides, entries = document.get("size"), document.get("cells")
    if not isinstance(sides, list) or len(sides) != 2:
        raise Refusal("board_size")
    size = [_read_number(side, 1, LONGEST_SIDE, Refusal("board_size")) for side in sides]
    if not isinstance(entries, list) or len(entries) > MOST_CELLS:
        raise Refusal("board_cells", most=MOST_CELLS)
    cells: dict[str, Cell] = {}
    for number, entry in enumerate(entries, 1):
        cell_id = read_id(entry.get("id")) if isinstance(entry, Mapping) else None
        if cell_id is None:
            raise Refusal("board_cell_id", number=number)
        if cell_id in cells:
            raise Refusal("board_cell_twice", cell=cell_id)
        cells[cell_id] = _read_cell(cell_id, entry, size)
    return Board(name, cells, (round(size[0]), round(size[1])), read_id(document.get("photo")) or "")


def write_board(board: Board) -> dict[str, Any]:
    """The document that reads back as this board."""
    head = {"format": FORMAT, "name": board.name}
    if board.size is None:
        return {**head, "mapped": False}
    cells = [
        {"id": name, "kind": cell.kind, "x": cell.x, "y": cell.y, "links": list(cell.links)}
        for name, cell in board.cells.items()
    ]
    photo = {"photo": board.photo} if board.photo else {}
    return {**head, "size": list(board.size), **photo, "cells": cells}


def problems(board: Board) -> list[Refusal]:
    """Everything that keeps a board from being played on."""
    if not board.mapped:
        return []
    if not board.cells:
        return [Refusal("board_empty")]
    found = [*landmark_problems(board), *_link_problems(board)]
    if missing := [shop for shop in SHOPS if not board.cells_of(shop)]:
        found.append(Refusal("board_missing_shops", shops=missing))
    if cut_off := _unreachable(board):
        found.append(Refusal("board_unreachable", cells=cut_off))
    return found


def landmark_problems(board: Board) -> list[Refusal]:
    counts = Counter(cell.kind for cell in board.cells.values())
    return [
        Refusal("board_landmark", kind=kind, count=counts[kind]) for kind in LANDMARKS if counts[kind] != 1
    ]


def _read_number(value: Any, low: float, high: float, refusal: Refusal) -> float:
    """It may be written as text, as a spreadsheet gives it."""
    if isinstance(value, str):
        with suppress(ValueError):
            value = float(folded(value))
    if type(value) not in (int, float) or not low <= value <= high:
        raise refusal
    number: float = value
    return number


def read_id(value: Any) -> str | None:
    text = folded(str(value)) if type(value) in (str, int) else ""
    return text if re.fullmatch(r"[a-z0-9_]{1,20}", text) else None


def _read_cell(cell_id: str, entry: Mapping[str, Any], size: list[float]) -> Cell:
    kind = re.sub(r"[ -]", "_", str(entry.get("kind", "plain")).strip().lower())
    if kind not in KINDS:
        raise Refusal("board_kind", cell=cell_id, word=kind)
    misplaced = Refusal("board_position", cell=cell_id)
    x, y = (_read_number(entry.get(axis), 0, side, misplaced) for axis, side in zip("xy", size, strict=True))
    links = entry.get("links", [])
    if not isinstance(links, list) or not all(map(read_id, links)):
        raise Refusal("board_links", cell=cell_id)
    return Cell(kind, tuple(dict.fromkeys(filter(None, map(read_id, links)))), x, y)


def _link_problems(board: Board) -> Iterator[Refusal]:
    for name, cell in board.cells.items():
        for other in cell.links:
            if other == name:
                yield Refusal("board_self_link", cell=name)
            elif other not in board.cells:
                yield Refusal("board_unknown_link", cell=name, other=other)
            elif name not in board.cells[other].links:
                yield Refusal("board_one_way", cell=name, other=other)


def _unreachable(board: Board) -> list[str]:
    frontier = board.cells_of("start")
    if not frontier:
        return []
    seen = {*frontier, *board.cells_of("school")}
    while frontier:
        fresh = {near for near in board.cells[frontier.pop()].links if near in board.cells} - seen
        seen |= fresh
        frontier.extend(fresh)
    return [name for name in board.cells if name not in seen]
