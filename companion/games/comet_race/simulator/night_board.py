"""The simulator's board: Comet Town's map, drawn in the boxed game's style and kept as an owner's board would be.

It is near-black, with white rings joined by dashes, and busy shops between them. The art is our own. It shares
nothing with the made-up boards in that style that the nets were trained on, so a simulated race is a fair test.
"""

import cmath
import io
import math
import random
from functools import cache

from PIL import Image

from companion.games.comet_race.boards import Boards, icons
from companion.games.comet_race.boards.canvas import INK, WHITE, Canvas
from companion.games.comet_race.boards.shelf import built_in
from companion.games.comet_race.boards.town import PLOTS
from companion.games.comet_race.boards.track import shop_title
from companion.games.comet_race.rules.board import OUR_BOARD, Board, Cell
from companion.games.comet_race.rules.shops import SHOPS

NAME = "Simulated night town"

_GROUND, _BADGE = "#232326", "#cdc8cd"
_INKS = (icons.RED, icons.YELLOW, icons.GREEN, icons.BLUE, icons.SKY, icons.PURPLE, icons.PINK, icons.TAN)
_FACES = {"to_school": "#b02230", "graduation": "#2f7d4a"}
_RING, _PEN, _PLOT = 60, 5, 82
"""In pixels of the picture, whose cells are about 180 apart."""


def shelve(boards: Boards) -> None:
    if not boards.has(NAME):
        boards.add(NAME, _jpeg(), boards.document(OUR_BOARD))


@cache
def _jpeg() -> bytes:
    board, luck, file = built_in(OUR_BOARD), random.Random(2018), io.BytesIO()
    assert board.size
    canvas = Canvas(Image.new("RGB", board.size, _GROUND), 1)
    for shop, x, y, _variant in (plot for plot in PLOTS if plot[0] != "."):
        paving = luck.choice(_INKS)
        for door in (board.cells[name] for name in board.cells_of(shop)):
            canvas.line((x, y, door.x, door.y), WHITE, 24)
            canvas.line((x, y, door.x, door.y), paving, 16)
        _shop(canvas.at(x, y), shop, paving, luck)
    _dashes(canvas, board)
    for cell in board.cells.values():
        _cell(canvas.at(cell.x, cell.y), cell, luck)
    canvas.image.save(file, "JPEG", quality=90)
    return file.getvalue()


def _shop(plot: Canvas, shop: str, paving: str, luck: random.Random) -> None:
    """Houses and wares inside a wavy white line, with a badge for its stock."""
    rim = [cmath.rect(_PLOT * luck.uniform(0.96, 1.04), step * math.tau / 28) for step in range(28)]
    for zoom, ink in ((1, WHITE), (0.95, _GROUND), (0.88, paving)):
        plot.at(0, 0, zoom).shape([part for point in rim for part in (point.real, point.imag)], ink)
    for _thing in range(9):
        spot = plot.at(luck.uniform(-40, 40), luck.uniform(-40, 40), luck.uniform(0.35, 0.6))
        if shop in icons.ICONS and luck.random() < 0.5:
            icons.paint(spot, icons.ICONS[shop])
        else:
            spot.box((-36, -6, 36, 40), luck.choice(_INKS))
            spot.shape((-46, -4, 0, -42, 46, -4), luck.choice((*_INKS, icons.ORANGE)))
    plot.text(0, -52, shop_title(shop).upper(), 18, WHITE, fit=90)
    if shop in SHOPS:
        plot.dot(58, 58, 22, _BADGE)
        icons.paint(plot.at(58, 50, 0.28), icons.CRATE)
        plot.text(58, 69, f"x{SHOPS[shop]}", 15, INK)


def _dashes(canvas: Canvas, board: Board) -> None:
    for cell in board.cells.values():
        for other in (board.cells[name] for name in cell.links):
            across, down = other.x - cell.x, other.y - cell.y
            canvas.at(cell.x, cell.y).line(
                (0.39 * across, 0.39 * down, 0.45 * across, 0.45 * down), WHITE, _PEN
            )


def _cell(tile: Canvas, cell: Cell, luck: random.Random) -> None:
    tile.dot(0, 0, _RING, WHITE)
    tile.dot(0, 0, _RING - _PEN, _FACES.get(cell.kind, _GROUND))
    if cell.kind in _FACES:
        tile.text(0, 0, cell.kind.replace("_", " ").upper(), 22, WHITE, fit=96)
    else:
        tile.dot(0, 0, 0.75 * _RING, luck.choice(_INKS))
        icons.paint(tile.at(0, 0, 0.6), icons.ICONS[cell.kind])
