"""A board as a picture: ours in full colour, any other as a plan of its track.

The camera finds a printed board by this picture, so a change to the drawing means that people have to print it again.
"""

import io
import random

from PIL import Image, ImageOps

from companion.errors import Refusal
from companion.games.comet_race.boards.canvas import Canvas
from companion.games.comet_race.boards.town import draw_town
from companion.games.comet_race.boards.track import draw_cells, draw_roads, zoom_of
from companion.games.comet_race.rules.board import OUR_BOARD, Board

PRINT_SIDE = 4200

_jpegs: dict[str, bytes] = {}


def draw(board: Board) -> Image.Image:
    """The board with its longer side `PRINT_SIDE` pixels long."""
    if board.size is None:
        raise Refusal("no_map")
    scale = PRINT_SIDE / max(board.size)
    size = (max(1, round(board.size[0] * scale)), max(1, round(board.size[1] * scale)))
    sky = ImageOps.colorize(Image.linear_gradient("L"), "#4a3f8f", "#1b1a47").resize(size)
    canvas, zoom = Canvas(sky, scale), zoom_of(board)
    _stars(canvas, board.size, zoom)
    draw_roads(canvas, board, zoom)
    if board.name == OUR_BOARD:
        draw_town(canvas, board)
    draw_cells(canvas, board, zoom)
    return sky


def drawn_jpeg(board: Board) -> bytes:
    """The drawing at the board's own size. Ours never changes, so it is drawn once."""
    if board.name in _jpegs:
        return _jpegs[board.name]
    drawing, file = draw(board), io.BytesIO()
    drawing.resize(board.size or drawing.size, Image.Resampling.BOX).save(file, "JPEG", quality=85)
    if board.name == OUR_BOARD:
        _jpegs[board.name] = file.getvalue()
    return file.getvalue()


def open_photo(jpeg: bytes) -> Image.Image:
    try:
        return Image.open(io.BytesIO(jpeg)).convert("RGB")
    except OSError as error:
        raise Refusal("picture_not_a_picture") from error


def _stars(canvas: Canvas, size: tuple[int, int], zoom: float) -> None:
    """Always the same stars, because the camera finds a printed board by its picture."""
    luck = random.Random(2018)
    for _ in range(700):
        star = canvas.at(luck.random() * size[0], luck.random() * size[1], zoom * (0.3 + luck.random()))
        if luck.random() < 0.25:
            star.shape((0, -10, 2, -2, 10, 0, 2, 2, 0, 10, -2, 2, -10, 0, -2, -2), "#ffe596")
        else:
            star.dot(0, 0, 2, "#ffffffb0")
