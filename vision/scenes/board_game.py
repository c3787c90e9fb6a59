"""Reads a board's tokens, from a second frame if the first leaves a doubt, and the die and the card spot."""

from collections.abc import Callable, Mapping
from functools import cache, lru_cache
from pathlib import Path

import cv2

from vision.board.colours import TokenColour
from vision.board.reader import BoardReader
from vision.board.readings import BoardReading
from vision.dice.reader import DiceReader
from vision.dice.readings import DiceReading
from vision.imaging.boxes import centre
from vision.imaging.pictures import decode_picture
from vision.process.messages import Area
from vision.scenes.board_game_reading import SHRINK, BoardGameReading, on_board
from vision.scenes.card_spot import CardSpot
from vision.scenes.die_search import DieSearch
from vision.scenes.observations import Frame

_NARROWEST = 32
"""In pixels. A narrower picture shows nothing, and cannot be shrunk."""

Cells = tuple[tuple[str, tuple[float, float]], ...]


class BoardGameReader:
    """The camera process's reader for a `BoardGame` assignment, which says what the arguments are."""

    def __init__(
        self, picture: Path | None, cells: Cells, known: Mapping[str, TokenColour], dice: bool, spot: CardSpot
    ) -> None:
        self._board = _board(picture, cells) if picture else None
        self._known = known
        self._dice = DieSearch(_dice()) if dice else None
        self._spot = spot

    def look(self, grab: Callable[[], Frame], area: Area) -> tuple[BoardGameReading, Frame]:
        """The die counts wherever it has rolled to, so all of the frame is read whatever the area."""
        frame = grab()
        if min(frame.shape[:2]) < _NARROWEST:
            return BoardGameReading(size=(frame.shape[1], frame.shape[0])), frame
        board, dice = BoardReading(), DiceReading()
        if self._dice:
            dice = self._dice.read(frame, self._spot.box(frame))
        if self._board:
            board, dice = self._board.read_with_dice(frame, dice, self._known)
            if board.doubts and (second := grab()) is not frame:
                board = _surer(board, self._board.read_with_dice(second, dice, self._known)[0])
        cards = tuple(card for card in self._spot.read(frame) if not on_board(board, centre(card.box)))
        small = cv2.resize(frame, None, fx=1 / SHRINK, fy=1 / SHRINK, interpolation=cv2.INTER_AREA)
        return BoardGameReading(board, dice, cards, (frame.shape[1], frame.shape[0]), small), frame


def _surer(first: BoardReading, second: BoardReading) -> BoardReading:
    """A doubt is settled by a frame that has none, and neither loses a token nor puts it elsewhere."""
    places = [{(token.known, token.cell) for token in reading.tokens} for reading in (first, second)]
    return second if second.found and not second.doubts and places[0] <= places[1] else first


@lru_cache(1)
def _board(picture: Path, cells: Cells) -> BoardReader:
    """Kept when the tokens in play change, so that the board need not be searched for again."""
    return BoardReader(decode_picture(picture.read_bytes()).frame, dict(cells))


_dice = cache(DiceReader)
