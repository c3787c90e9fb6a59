"""Reads poker cards by their indices, and doubts whatever else looks like a card."""

import numpy as np

from vision.imaging.boxes import centre, contains
from vision.indices.crops import Pyramid
from vision.indices.describer import TEXTS, describe
from vision.indices.joining import Card
from vision.indices.reader import IndexReader
from vision.poker.classifier import FACES, JOKER, RANKS, SUITS, Classifier
from vision.poker.jokers import look
from vision.poker.shapes import unexplained_shapes
from vision.scenes.observations import CardReading, Doubt, Frame, SeenCard

_CLEAR_SUIT = 0.93
_STEEP_SIZES = 1.7
"""The indices of one deck differ this much in size only when the camera looks along the table."""
_NO_RANK = [place for place, text in enumerate(TEXTS) if text not in RANKS]
_SURELY_FOREIGN = 0.8


class PokerReader:
    """Loads its nets once, and is quickest on frames of one size. Not for several threads at once.

    An `incremental` reader, for a fixed camera, does not name again an index that has not changed.
    """

    def __init__(self, incremental: bool = False) -> None:
        self._indices = IndexReader(Classifier(), incremental, proofreading=True)

    def read(self, frame: Frame) -> CardReading:
        pyramid = Pyramid(frame)
        found = self._indices.read(pyramid)
        outlines = [card.outline for card in found.read + found.unread]
        shapes = unexplained_shapes(pyramid, outlines, _is_steep(found.read))
        shapes += [box for box in found.leftovers if not any(contains(s, centre(box)) for s in shapes)]
        doubts = *(_doubt(card, pyramid) for card in found.unread), *map(Doubt, shapes)
        return CardReading(tuple(_seen(card, pyramid) for card in found.read), doubts)

    def card_lengths(self, frame: Frame) -> list[float]:
        """The estimated long side, in pixels, of each card that can be read."""
        return [card.length for card in self._indices.read(Pyramid(frame)).read]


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
    foreign = bool(describe(pyramid, np.array([pose])).labels[0, _NO_RANK].sum() > _SURELY_FOREIGN)
    guesses = () if foreign else card.guesses(FACES)
    return Doubt(card.box(pyramid.level(0)), guesses, look(pyramid, pose), card.angle, foreign)
