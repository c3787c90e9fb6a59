"""Reads the cards of a taught deck in a frame."""

from vision.scenes.observations import CardReading, Frame, SeenCard
from vision.taught.deck import BACK, Deck
from vision.taught.doubts import doubts
from vision.taught.geometry import Pyramid
from vision.taught.looking import survey
from vision.taught.references import References
from vision.taught.spread import Spread


class TaughtReader:
    """Making one prepares the deck's pictures, so keep it for as long as the deck stays the same."""

    def __init__(self, deck: Deck) -> None:
        self._references = References(deck)

    def read(self, frame: Frame) -> CardReading:
        pyramid = Pyramid(frame)
        found = survey(pyramid)
        spread = Spread(pyramid, found, self._references)
        faces = [card for card in spread.named() if card.label != BACK]
        cards = tuple(SeenCard(card.label, card.confidence, card.outline.box) for card in faces)
        return CardReading(cards, tuple(doubts(pyramid, found, spread)))
