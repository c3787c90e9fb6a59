"""Draws any board's roads and cells."""

import math
from statistics import median

from companion.games.comet_race.boards.canvas import INK, WHITE, Canvas
from companion.games.comet_race.boards.icons import ICONS, paint
from companion.games.comet_race.rules.board import Board, Cell
from companion.games.comet_race.rules.shops import FARM, SHOPS

PITCH = 180
"""The distance between neighbours that the sizes here suit. A board with another is drawn to scale."""
ROAD = "#8f8cc4"

_GOOD, _BAD, _PLACE = "#cdeecb", "#fbd0c8", "#ffe596"
_LOOKS = {
    "plain": (WHITE, ""),
    "supermarket": (_PLACE, "Any crate"),
    "to_school": (_BAD, "To School"),
    "shop_blast": (_BAD, "Shop blast"),
    "lose_crate": (_BAD, "Lose a crate"),
    "gain_equipment": (_GOOD, "Draw a card"),
    "lose_equipment": (_BAD, "Discard"),
    "restore_skill": (_GOOD, "Skill back"),
    "stop": (_BAD, "Stop"),
    "bus": ("#cfe6fb", "Bus"),
    "start": (_PLACE, "START"),
    "school": (_PLACE, "SCHOOL"),
    "graduation": (_PLACE, "Graduation"),
}


def shop_title(shop: str) -> str:
    return shop.replace("_", " ").capitalize()


def shop_colour(shop: str) -> str:
    return "#3f9b54" if shop in FARM else "#e57c25"


def zoom_of(board: Board) -> float:
    lengths = [math.dist((a.x, a.y), (b.x, b.y)) for a, b in _links(board)]
    return max(median(lengths), 20) / PITCH if lengths else max(board.size or (0,)) / PITCH / 12


def draw_roads(canvas: Canvas, board: Board, zoom: float) -> None:
    for colour, width in ((WHITE, 58), (ROAD, 48)):
        for one, other in _links(board):
            canvas.line((one.x, one.y, other.x, other.y), colour, width * zoom)


def draw_cells(canvas: Canvas, board: Board, zoom: float) -> None:
    for name, cell in board.cells.items():
        tile = canvas.at(cell.x, cell.y, zoom)
        fill, label = _LOOKS.get(cell.kind) or (WHITE, shop_title(cell.kind))
        tile.box((-72, -66, 76, 78), "#0d0b2690", 26)
        tile.box((-74, -72, 74, 72), shop_colour(cell.kind) if cell.kind in SHOPS else WHITE, 26)
        tile.box((-67, -65, 67, 65), fill, 20)
        paint(tile.at(0, -8, 0.8), ICONS[cell.kind])
        if label:
            tile.text(0, 47, label, 22, fit=118)
        if name != cell.kind:
            tile.dot(-55, -53, 20, INK)
            tile.text(-55, -53, name, 22, WHITE, fit=32)


def _links(board: Board) -> list[tuple[Cell, Cell]]:
    cells = board.cells
    return [(cell, cells[other]) for cell in cells.values() for other in cell.links if other in cells]
