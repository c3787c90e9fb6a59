"""Comet Race boards: ours, and those that a table maps itself. `docs/board-files.md` describes them."""

from companion.games.comet_race.boards.shelf import Boards

__all__ = ["Boards"]
