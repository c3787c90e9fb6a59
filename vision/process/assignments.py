"""Things that the camera's process can be told to look for. Importing this does not load OpenCV."""

from dataclasses import dataclass
from pathlib import Path

from vision.board.colours import TokenColour
from vision.process.messages import Area, CameraFault, SceneReader


@dataclass(frozen=True)
class Cards:
    """Its scenes are `CardReading`s."""

    deck: Path | None = None
    """A taught deck's file, or None for any poker deck."""
    version: int = 0
    """Changes when the file does."""
    numbered: bool = False
    """Whether to read corner numerals in place of poker indices. A taught deck's file wins over this."""
    remembered: tuple[tuple[str, tuple[float, ...]], ...] = ()
    """For numbered cards: labels, each with the `look` of a doubt that the table gave that name."""

    def reader(self) -> SceneReader:
        from vision.scenes.card_scene import CardScene

        if self.deck is not None:
            from vision.taught import DeckError, open_reader

            try:
                return CardScene(open_reader(self.deck, incremental=True))
            except DeckError as error:
                raise CameraFault("bad_deck", error.code) from error
        if self.numbered:
            from vision.numbered import NumberedReader

            return CardScene(NumberedReader(self.remembered, incremental=True))
        from vision.poker import PokerReader

        return CardScene(PokerReader(incremental=True))


@dataclass(frozen=True)
class BoardGame:
    """Tokens on a board, a die, and cards on one spot. Its scenes are `BoardGameReading`s."""

    picture: Path | None
    """A JPEG of the board, which never changes under that name. None to look for no board."""
    cells: tuple[tuple[str, tuple[float, float]], ...]
    """Each cell's name, and its centre in the picture."""
    tokens: tuple[tuple[str, TokenColour], ...]
    """A key and a look for each token in play. With none, every token is reported."""
    dice: bool
    spot: Area
    deck: Path
    """A taught deck's file. It need not exist, and is read again whenever it changes."""

    def reader(self) -> SceneReader:
        from vision.scenes.board_game import BoardGameReader
        from vision.scenes.card_spot import CardSpot

        spot = CardSpot(self.spot, self.deck)
        return BoardGameReader(self.picture, self.cells, dict(self.tokens), self.dice, spot)
