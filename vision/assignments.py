"""Things that the camera's process can be told to look for. Importing this does not load OpenCV."""

from dataclasses import dataclass
from pathlib import Path

from vision.messages import SceneReader


@dataclass(frozen=True)
class Cards:
    """Its scenes are `CardReading`s."""

    deck: Path | None = None
    """A taught deck's file, or None for any poker deck."""
    version: int = 0
    """Changes when the file does."""

    def reader(self) -> SceneReader:
        from vision.card_scene import CardScene

        if self.deck is None:
            from vision.poker import PokerReader

            return CardScene(PokerReader())
        from vision.taught import Deck, TaughtReader

        return CardScene(TaughtReader(Deck.from_bytes(self.deck.read_bytes())))
