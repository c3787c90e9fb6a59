"""Prepares a photo of a board for the shelf, and fits a map to it."""

import io
from dataclasses import replace

from companion.errors import Refusal
from companion.games.comet_race.rules.board import Board

SHAPE_TOLERANCE = 0.02


def prepare_photo(data: bytes) -> tuple[bytes, tuple[int, int]]:
    """An upright JPEG of bounded size, without the original's metadata, and its width and height."""
    from vision.imaging.pictures import PictureError, decode_picture, to_jpeg  # OpenCV is slow to import

    try:
        frame = decode_picture(data).frame
    except PictureError as error:
        raise Refusal(f"picture_{error.code}") from error
    return to_jpeg(frame, quality=92), (frame.shape[1], frame.shape[0])


def photo_size(jpeg: bytes) -> tuple[int, int]:
    """Reads only the header, since the map editor saves after every tap."""
    from PIL import Image  # slow to import

    try:
        return Image.open(io.BytesIO(jpeg)).size
    except OSError as error:
        raise Refusal("picture_not_a_picture") from error


def fit_map(board: Board, size: tuple[int, int]) -> Board:
    """Scales the cells' positions to a picture of the same shape."""
    if board.size is None:
        raise Refusal("board_empty")
    across, down = size[0] / board.size[0], size[1] / board.size[1]
    if abs(across / down - 1) > SHAPE_TOLERANCE:
        raise Refusal("board_other_shape", map="{}×{}".format(*board.size), picture="{}×{}".format(*size))
    cells = {
        name: cell._replace(x=round(cell.x * across), y=round(cell.y * down))
        for name, cell in board.cells.items()
    }
    return replace(board, cells=cells, size=size)
