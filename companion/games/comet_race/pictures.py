"""What `companion see --board` reads a picture with."""

from pathlib import Path

from companion.games.comet_race.boards import Boards
from vision.board import BoardReader
from vision.imaging.pictures import decode_picture


def board_reader(data: Path, name: str) -> BoardReader:
    boards = Boards(data)
    empty = decode_picture(boards.picture(name))
    cells = boards.board(name).cells.items()
    return BoardReader(
        empty.frame, {key: (cell.x / empty.scale, cell.y / empty.scale) for key, cell in cells}
    )
