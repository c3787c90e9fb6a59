"""Finds a board from its picture, and the tokens and crates on it. docs/vision-board.md explains how.

Only `BoardReader` loads OpenCV, when it is first asked for, so that readings can be unpickled without it.
"""

from typing import TYPE_CHECKING

from vision.board.colours import SAME_COLOUR, TokenColour, colour_distance
from vision.board.readings import BoardReading, SeenCrate, SeenToken, TokenDoubt
from vision.board.shops import ShopLayout, ShopStock

__all__ = [
    "SAME_COLOUR",
    "BoardReader",
    "BoardReading",
    "SeenCrate",
    "SeenToken",
    "ShopLayout",
    "ShopStock",
    "TokenColour",
    "TokenDoubt",
    "colour_distance",
]

if TYPE_CHECKING:
    from vision.board.reader import BoardReader
else:

    def __getattr__(name: str) -> type:
        if name != "BoardReader":
            raise AttributeError(name)
        from vision.board.reader import BoardReader

        return BoardReader
