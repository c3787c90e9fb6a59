"""Reads the top faces of six-sided dice. docs/vision-board.md explains how.

Only `DiceReader` loads OpenCV, when it is first asked for, so that readings can be unpickled without it.
"""

from typing import TYPE_CHECKING

from vision.dice.readings import DiceReading, SeenDie

__all__ = ["DiceReader", "DiceReading", "SeenDie"]

if TYPE_CHECKING:
    from vision.dice.reader import DiceReader
else:

    def __getattr__(name: str) -> type:
        if name != "DiceReader":
            raise AttributeError(name)
        from vision.dice.reader import DiceReader

        return DiceReader
