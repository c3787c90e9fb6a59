"""From a frame to its cards: find the indices, join them into cards, and doubt what is left."""

from pathlib import Path

import numpy as np

from vision.imaging.boxes import centre, contains
from vision.poker.classifier import FACES, JOKER, SUITS
from vision.poker.crops import Pyramid
from vision.poker.joining import Card, joined
from vision.poker.jokers import look
from vision.poker.search import Search
from vision.poker.shapes import unexplained_shapes
from vision.poker.verdicts import judged
from vision.scenes.observations import Box, CardReading, Doubt, Frame, SeenCard

MODELS = Path(__file__).parents[1] / "models" / "poker"

_CLEAR_SUIT = 0.93
_STEEP_SIZES = 1.7
"""The indices of one deck differ this much in size only when the camera looks along the table."""


class PokerReader:
    """Loads its nets once, and is quickest on frames of one size. Not for several threads at once."""

    def __init__(self, models: Path = MODELS) -> None:
        self._search = Search(models)

    def read(self, frame: Frame) -> CardReading:
        pyramid = Pyramid(frame)
        findings = self._search.run(pyramid)
        read, unread = judged(joined(findings.corners), findings.faces)
        cards = sorted((_seen(card, pyramid) for card in read), key=lambda card: card.box)
        doubts = [
            Doubt(_box(card, frame), _guesses(card), look(pyramid, card.corners[0].pose)) for card in unread
        ]
        outlines = [card.outline for card in read + unread]
        shapes = unexplained_shapes(pyramid, outlines, _is_steep(read))
        leftovers = findings.faces.leftovers(outlines)
        doubts += map(
            Doubt, shapes + [box for box in leftovers if not any(contains(s, centre(box)) for s in shapes)]
        )
        return CardReading(tuple(cards), tuple(doubts))

    def card_lengths(self, frame: Frame) -> list[float]:
        """The estimated long side, in pixels, of each card that can be read."""
        findings = self._search.run(Pyramid(frame))
        read, _ = judged(joined(findings.corners), findings.faces)
        return [float(np.linalg.norm(card.outline[2] - card.outline[1])) for card in read]


def _is_steep(cards: list[Card]) -> bool:
    sizes = [
        corner.size for card in cards if card.face != JOKER for corner in card.corners if corner.real > 0.8
    ]
    return bool(sizes) and max(sizes) > _STEEP_SIZES * min(sizes)


def _seen(card: Card, pyramid: Pyramid) -> SeenCard:
    box = _box(card, pyramid.level(0))
    if card.face == JOKER:
        red = card.suits[1] + card.suits[2]
        colour = "red" if red > _CLEAR_SUIT else "black" if red < 1 - _CLEAR_SUIT else None
        return SeenCard(FACES[JOKER], card.confidence, box, colour, look(pyramid, card.corners[0].pose))
    suit = int(card.suits.argmax())
    return SeenCard(
        FACES[card.face], card.confidence, box, SUITS[suit] if card.suits[suit] > _CLEAR_SUIT else None
    )


def _guesses(card: Card) -> tuple[str, ...]:
    return tuple(FACES[i] for i in np.argsort(-card.faces)[:3] if card.faces[i] > 0.1)


def _box(card: Card, frame: Frame) -> Box:
    """Cut to the frame, and never empty."""
    height, width = frame.shape[:2]
    xs, ys = card.outline.astype(int).T.tolist()
    left, top = min(max(min(xs), 0), width - 1), min(max(min(ys), 0), height - 1)
    return left, top, max(min(max(xs), width) - left, 1), max(min(max(ys), height) - top, 1)
