"""The data folder, and the documents in it that a game's options can name."""

from pathlib import Path

from platformdirs import user_data_path

from companion.games.options import Shelves


def default_data() -> Path:
    return user_data_path("table-companion")


def open_shelves(data: Path) -> Shelves:
    from companion.games.comet_race.boards import (
        Boards,  # not needed for Chimera's `check`, which must start quickly
    )

    return {"board": Boards(data)}
