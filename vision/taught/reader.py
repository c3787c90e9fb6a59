"""Reads the cards of a taught deck in a frame."""

from vision.observations import CardReading, Doubt, Frame, SeenCard
from vision.taught.deck import BACK, Deck
from vision.taught.geometry import Pyramid
from vision.taught.leftovers import leftovers
from vision.taught.looking import survey
from vision.taught.references import References
from vision.taught.spread import Spread


class TaughtReader:
    """Making one prepares the deck's pictures, so keep it for as long as the deck stays the same."""

    def __init__(self, deck: Deck) -> None:
        self._references = References(deck)

    def read(self, frame: Frame) -> CardReading:
        pyramid = Pyramid(frame)
        return reading_of(Spread(pyramid, survey(pyramid), self._references))


def reading_of(spread: Spread) -> CardReading:
    named, unread = spread.named(), spread.unread()
    cards = [SeenCard(card.label, card.confidence, card.outline.box) for card in named if card.label != BACK]
    doubts = [
        Doubt(card.outline.box, tuple(face for face in card.guesses if face != BACK)) for card in unread
    ]
    known = [card.outline for card in (*named, *unread)]
    doubts += [
        Doubt(box) for box in leftovers(spread.found, known, () if unread else spread.foreign.values())
    ]
    return CardReading(tuple(cards), tuple(doubts))
