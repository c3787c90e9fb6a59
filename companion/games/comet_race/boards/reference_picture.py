"""The picture by which the camera finds a game's board."""

import hashlib
from contextlib import suppress
from pathlib import Path

from companion.games.comet_race.boards.photos import photo_size
from companion.games.comet_race.boards.shelf import Boards
from companion.games.comet_race.rules.board import Board
from companion.storage.disk import write_atomically


def write_reference_picture(data: Path, board: Board) -> Path:
    """A JPEG of the photo that the map was made on or, without one, of the board as it is printed.

    Drawing takes seconds. The file is named by its content, and replaces that of any other board.
    """
    from companion.games.comet_race.boards.art import drawn_jpeg  # Pillow is slow to import

    photo = Boards(data).photo_for(board.name, board.photo)
    jpeg = photo if photo and photo_size(photo) == board.size else drawn_jpeg(board)
    path = data / "cache" / f"board-{hashlib.sha256(jpeg).hexdigest()[:16]}.jpg"
    if not path.exists():
        write_atomically(path, jpeg)
    for other in set(path.parent.glob("board-*.jpg")) - {path}:
        with suppress(OSError):
            other.unlink()
    return path
