"""Finds a board from its picture, and the tokens on it. docs/vision-board.md explains how.

Only `BoardReader` loads OpenCV, when it is first asked for, so that readings can be unpickled without it.
"""

from typing import TYPE_CHECKING

from vision.board.looks import SAME_LOOK, Look, look_distance
from vision.board.readings import BoardReading, SeenToken, TokenDoubt

__all__ = ["SAME_LOOK", "BoardReader", "BoardReading", "Look", "SeenToken", "TokenDoubt", "look_distance"]

if TYPE_CHECKING:
    from vision.board.reader import BoardReader
else:

    def __getattr__(name: str) -> type:
        if name != "BoardReader":
            raise AttributeError(name)
        from vision.board.reader import BoardReader

        return BoardReader
