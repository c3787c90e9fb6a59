"""Prepares a photo of a board for the shelf, finds its cells, and fits a map to it.

OpenCV and Pillow are slow to import, so that waits until they are needed.
"""

import io
from dataclasses import replace
from typing import TYPE_CHECKING

from companion.errors import Refusal
from companion.games.comet_race.rules.board import Board, Cell
from companion.games.comet_race.rules.board_format import MOST_CELLS

if TYPE_CHECKING:
    from vision.scenes.observations import Frame

SHAPE_TOLERANCE = 0.02
LONGEST_SIDE = 2600


def prepare_photo(data: bytes) -> bytes:
    """An upright JPEG of bounded size, without the original's metadata.

    One that is that already is kept as it is, so that a board's photo keeps its id through export and import.
    """
    from PIL import Image

    from vision.imaging.pictures import to_jpeg

    converted = to_jpeg(_decoded(data), quality=92)
    if not (data.startswith(b"\xff\xd8") and data.endswith(b"\xff\xd9") and len(data) < 1.2 * len(converted)):
        return converted
    header = Image.open(io.BytesIO(data))
    segments = [name for name, _content in getattr(header, "applist", ())]
    return (
        data
        if header.mode == "RGB" and segments == ["APP0"] and max(header.size) <= LONGEST_SIDE
        else converted
    )


def _decoded(data: bytes) -> "Frame":
    from vision.imaging.pictures import PictureError, decode_picture

    try:
        return decode_picture(data, LONGEST_SIDE).frame
    except PictureError as error:
        raise Refusal(f"picture_{error.code}") from error


def check_photo(jpeg: bytes) -> None:
    """Refuses a stored photo that the camera could not use."""
    if max(photo_size(jpeg)) > LONGEST_SIDE:
        raise Refusal("picture_too_large")
    _decoded(jpeg)


def photo_size(jpeg: bytes) -> tuple[int, int]:
    """Reads only the header, since the map editor saves after every tap."""
    from PIL import Image

    try:
        return Image.open(io.BytesIO(jpeg), formats=("JPEG",)).size
    except (OSError, Image.DecompressionBombError) as error:
        raise Refusal("picture_not_a_picture") from error


def cells_in(jpeg: bytes) -> dict[str, Cell]:
    """The ringed cells of a stored photo and the dashes between them, as plain cells numbered along the roads."""
    from vision.board.cell_finding import find_cells

    found = find_cells(_decoded(jpeg))
    width, height = photo_size(jpeg)
    return {
        str(number): Cell(
            "plain",
            tuple(str(other + 1) for other in cell.links),
            min(max(round(cell.x), 0), width),
            min(max(round(cell.y), 0), height),
        )
        for number, cell in enumerate(found if len(found) <= MOST_CELLS else (), 1)
    }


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
