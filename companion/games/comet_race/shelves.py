"""The documents that Comet Race's options can name."""

from pathlib import Path

from companion.games.comet_race.boards import Boards
from companion.games.options import Shelves


def shelves(data: Path) -> Shelves:
    return {"board": Boards(data)}
