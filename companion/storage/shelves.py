"""The data folder, and the documents in it that a game's options can name."""

from pathlib import Path

from platformdirs import user_data_path

from companion.games import game_modules
from companion.games.options import Shelves


def default_data() -> Path:
    return user_data_path("table-companion")


def open_shelves(data: Path) -> Shelves:
    return {name: shelf for part in game_modules("shelves") for name, shelf in part.shelves(data).items()}
