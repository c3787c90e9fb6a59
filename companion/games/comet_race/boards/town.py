"""The scenery of our own board, Comet Town: its buildings, parks and title."""

from companion.games.comet_race.boards.canvas import INK, WHITE, Canvas
from companion.games.comet_race.boards.icons import BROWN, CRATE, GREEN, ICONS, ORANGE, SKY, YELLOW, paint
from companion.games.comet_race.boards.track import shop_colour, shop_title
from companion.games.comet_race.rules.board import Board
from companion.games.comet_race.rules.shops import SHOPS

_BLOCKS = {
    1: ". spices vegetables . fish meat rice . bakery fruit",
    3: ". ice_cream drinks boardgames . . supermarket park sauces park",
    5: ". fabric park plastic ore . paper glass park paint",
    7: "park park glue . . . . . electronics park wood",
}
"""What stands between the streets, by row and column of the board's grid."""


PLOTS = [
    (block, 130 + 184 * column, 118 + 178 * row, column + row)
    for row, blocks in _BLOCKS.items()
    for column, block in enumerate(blocks.split())
]
SHOP_PLOTS = {block: (x, y) for block, x, y, _variant in PLOTS if block in SHOPS}
"""Where each shop's crates lie."""


def draw_town(canvas: Canvas, board: Board) -> None:
    for block, x, y, variant in PLOTS:
        if block == "park":
            _park(canvas.at(x, y), variant)
        elif block != ".":
            for door in (board.cells[name] for name in board.cells_of(block)):
                canvas.line((x, y, door.x, door.y), _colour(block), 44)
            _building(canvas.at(x, y), block)
    school = board.cells[board.school]
    canvas.at(school.x, school.y + 88).shape((-26, -18, 26, -18, 0, 18), YELLOW)
    _title(canvas.at(1050, 1366))


def _colour(block: str) -> str:
    return shop_colour(block) if block in SHOPS else "#d9453b"


def _building(plot: Canvas, block: str) -> None:
    colour = _colour(block)
    plot.box((-80, -72, 80, 84), "#e9dcc3", 8)
    plot.box((-80, 74, 80, 86), colour, 4)
    for stripe in range(7):
        left, fill = -87.5 + 25 * stripe, WHITE if stripe % 2 else colour
        plot.box((left, -56, left + 25, -34), fill)
        plot.pie((left, -46, left + 25, -22), 0, 180, fill)
    plot.box((-88, -88, 88, -52), colour, 7)
    plot.text(0, -70, shop_title(block).upper(), 23, WHITE, fit=160)
    if block not in SHOPS:
        paint(plot.at(0, 26, 0.9), ICONS[block])
        return
    paint(plot.at(-32, 26, 0.8), ICONS[block])
    plot.box((14, -14, 72, 66), WHITE, 8)
    paint(plot.at(43, 10, 0.5), CRATE)
    plot.text(43, 47, str(SHOPS[block]), 30)


def _park(plot: Canvas, variant: int) -> None:
    plot = plot.at(0, 8)
    plot.oval((-80, 20, 80, 70), "#2c6b57")
    side = 1 if variant % 4 < 2 else -1
    for x, y, size in ((-38 * side, -4, 24 + variant % 5), (28 * side, -18, 36 - variant % 7)):
        plot.line((x, y, x, 44), BROWN, 9)
        plot.dot(x, y, size, GREEN)
        plot.dot(x - size / 4, y - size / 4, size / 1.8, "#62b96f")
        plot.dot(x + size / 2.5, y + size / 4, 4, ORANGE if variant % 3 else YELLOW)


def _title(plot: Canvas) -> None:
    plot.shape((-376, 44, -446, -72, -404, -48, -408, -84, -326, 0), "#f08a2e90")
    plot.shape((-372, 36, -408, -44, -332, 4), YELLOW)
    plot.dot(-350, 22, 34, ORANGE)
    plot.dot(-350, 22, 25, WHITE)
    plot.text(74, -6, "COMET TOWN", 104, INK)
    plot.text(70, -12, "COMET TOWN", 104, YELLOW)
    plot.text(70, 62, "Table Companion's own board for Comet Race, not the one in the box", 22, SKY)
