"""The picture by which the camera finds a game's board."""

import json
from dataclasses import dataclass
from pathlib import Path

from companion.errors import Refusal
from companion.games.comet_race.boards.photos import photo_size
from companion.games.comet_race.boards.shelf import Boards
from companion.games.comet_race.rules.board_format import read_draft


@dataclass(frozen=True)
class Likeness:
    """Called in the camera's process, since drawing a board would hold the table up for seconds."""

    data: Path
    document: str
    """The game's own copy of the map, as JSON."""

    def __call__(self) -> bytes:
        """A JPEG: the photo that the map was made on or, without one, the board as it is printed."""
        from companion.games.comet_race.boards.art import drawn_jpeg  # Pillow is slow to import

        board = read_draft(json.loads(self.document))
        try:
            photo = Boards(self.data).photo_for(board.name, board.photo)
            return photo if photo and photo_size(photo) == board.size else drawn_jpeg(board)
        except Refusal as refusal:
            raise ValueError(f"{board.name}: {refusal.code}") from refusal
