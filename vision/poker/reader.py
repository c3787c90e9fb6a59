"""Reads poker cards by their indices, and doubts whatever else looks like a card."""

from dataclasses import replace
from functools import cached_property

from vision.imaging.boxes import centre, contains, shift
from vision.imaging.pyramid import Pyramid
from vision.indices.joining import Card
from vision.indices.reader import IndexReader
from vision.indices.search import FinderModel
from vision.net import MODELS
from vision.numbered import NumberedReader
from vision.poker.classifier import FACES, JOKER, SUITS, Classifier
from vision.poker.jokers import look
from vision.poker.shapes import unexplained_shapes
from vision.scenes.observations import CardReading, Doubt, Frame, SeenCard

_FINDER = FinderModel(MODELS / "poker" / "detector.onnx", -1.4, 0.35)
"""The finder as trained on poker decks alone, and for longer. It misses fewer of their indices."""
_CLEAR_SUIT = 0.93
_STEEP_SIZES = 1.7
"""The indices of one deck differ this much in size only when the camera looks along the table."""
_SAME_PLACE = 0.4
"""In card lengths."""


class PokerReader:
    """Loads its nets once, and is quickest on frames of one size. Not for several threads at once.

    An `incremental` reader, for a fixed camera, does not name again an index that has not changed.
    """

    def __init__(self, incremental: bool = False) -> None:
        self._indices = IndexReader(Classifier(), incremental, _FINDER)

    def read(self, frame: Frame) -> CardReading:
        pyramid = Pyramid(frame)
        found = self._indices.read(pyramid)
        outlines = [card.outline for card in found.read + found.unread]
        shapes = unexplained_shapes(pyramid, outlines, _is_steep(found.read))
        shapes += [box for box in found.leftovers if not any(contains(s, centre(box)) for s in shapes)]
        doubts = *(_doubt(card, pyramid) for card in found.unread), *map(Doubt, shapes)
        cards = tuple(_seen(card, pyramid) for card in found.read)
        if doubts:
            numerals = [
                other
                for other in self._numbered.read(frame).cards
                if not any(
                    card.face == other.face and shift(card.box, other.box) < _SAME_PLACE for card in cards
                )
            ]
            doubts = tuple(_marked(doubt, numerals) for doubt in doubts)
        return CardReading(cards, doubts)

    @cached_property
    def _numbered(self) -> NumberedReader:
        return NumberedReader()


def _is_steep(cards: list[Card]) -> bool:
    sizes = [
        corner.size for card in cards if card.face != JOKER for corner in card.corners if corner.real > 0.8
    ]
    return bool(sizes) and max(sizes) > _STEEP_SIZES * min(sizes)


def _seen(card: Card, pyramid: Pyramid) -> SeenCard:
    box, face = card.box(pyramid.level(0)), FACES[card.face]
    if card.face == JOKER:
        red = card.suits[1] + card.suits[2]
        colour = "red" if red > _CLEAR_SUIT else "black" if red < 1 - _CLEAR_SUIT else None
        return SeenCard(face, card.confidence, box, colour, look(pyramid, card.corners[0].pose), card.angle)
    suit = SUITS[card.suits.argmax()] if card.suits.max() > _CLEAR_SUIT else None
    return SeenCard(face, card.confidence, box, suit, angle=card.angle)


def _doubt(card: Card, pyramid: Pyramid) -> Doubt:
    pose = card.corners[0].pose
    return Doubt(card.box(pyramid.level(0)), card.guesses(FACES), look(pyramid, pose), card.angle)


def _marked(doubt: Doubt, numerals: list[SeenCard]) -> Doubt:
    """Foreign if a numeral that no poker card explains is read there, and is not simply its best guess."""
    near = [card.face for card in numerals if shift(card.box, doubt.box) < _SAME_PLACE]
    is_foreign = bool(near) and not any(face in doubt.guesses[:1] for face in near)
    return replace(doubt, guesses=(), foreign=True) if is_foreign else doubt
