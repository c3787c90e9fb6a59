"""From a frame to its cards: find the indices, name them, join them, and doubt the rest."""

from pathlib import Path

import cv2
import numpy as np

from vision.observations import Box, CardReading, Doubt, Frame, SeenCard
from vision.poker.classifier import FACES, SUITS, Classifier, Corner
from vision.poker.crops import Pyramid
from vision.poker.detector import CELL, Detections, Detector
from vision.poker.joining import Card, distinct, joined
from vision.poker.jokers import look
from vision.poker.leftovers import leftovers

MODELS = Path(__file__).parent / "models"

_SEARCHED_PIXELS = 960 * 540
_STEP = 3
"""Each search for larger indices sees the frame this much smaller than the one before."""
_HALF_PIXEL = np.array([0.5, 0.5, 0, 0])

_MIN_REAL = 0.25
_SETTLED = 0.97
_READ = 0.85
_CLEAR_SUIT = 0.9


class PokerReader:
    """Loads its nets once, and is quickest on frames of one size. Not for several threads at once."""

    def __init__(self, models: Path = MODELS) -> None:
        self._detectors = [Detector(models / "detector.onnx") for _ in range(3)]
        self._classifier = Classifier(models / "classifier.onnx")

    def read(self, frame: Frame) -> CardReading:
        pyramid = Pyramid(frame)
        searches = self._search(pyramid)
        found = joined(self._corners(pyramid, searches))
        cards = [_seen(card, pyramid) for card in found if _is_read(card)]
        doubtful = [card for card in found if not _is_read(card) and _is_card(card)]
        doubts = [Doubt(_box(card, frame), _guesses(card)) for card in doubtful]
        outlines = [card.outline for card in found if _is_read(card) or _is_card(card)]
        detections, scale = searches[0]
        doubts += map(Doubt, leftovers(detections.faces, CELL * scale, outlines))
        return CardReading(tuple(sorted(cards, key=lambda card: card.box)), tuple(doubts))

    def card_lengths(self, frame: Frame) -> list[float]:
        """The estimated long side, in pixels, of each card that can be read."""
        pyramid = Pyramid(frame)
        found = joined(self._corners(pyramid, self._search(pyramid)))
        return [float(np.linalg.norm(card.outline[2] - card.outline[1])) for card in found if _is_read(card)]

    def _search(self, pyramid: Pyramid) -> list[tuple[Detections, float]]:
        """What the detector finds at each scale, with the pixels of the frame to one of its own."""
        height, width = pyramid.level(0).shape[:2]
        scale = max(1.0, (height * width / _SEARCHED_PIXELS) ** 0.5)
        searches = []
        for detector in self._detectors:
            picture = pyramid.level(int(np.log2(1.2 * scale)))
            size = max(1, round(width / scale)), max(1, round(height / scale))
            if size != picture.shape[1::-1]:
                picture = cv2.resize(picture, size)
            searches.append((detector.find(picture), scale))
            scale *= _STEP
        return searches

    def _corners(self, pyramid: Pyramid, searches: list[tuple[Detections, float]]) -> list[Corner]:
        poses = np.vstack([(d.poses + _HALF_PIXEL) * scale - _HALF_PIXEL for d, scale in searches])
        heat = np.concatenate([d.heat for d, _ in searches])
        first = distinct([c for c in self._classifier.read(pyramid, poses, heat) if c.real > 0.05])
        # An unsettled corner is read again from its corrected pose, which frames it better.
        again = [corner for corner in first if corner.legible < _SETTLED]
        second = self._classifier.read(
            pyramid, np.array([c.pose for c in again]), np.array([c.heat for c in again])
        )
        settled = [corner for corner in first if corner.legible >= _SETTLED]
        return distinct([c for c in settled + second if c.real > _MIN_REAL])


def _is_read(card: Card) -> bool:
    return bool(card.faces.max() >= _READ) and _is_card(card)


def _is_card(card: Card) -> bool:
    return sum(corner.real * corner.heat for corner in card.corners) > 0.35


def _seen(card: Card, pyramid: Pyramid) -> SeenCard:
    face, confidence = FACES[card.faces.argmax()], float(card.faces.max())
    box = _box(card, pyramid.level(0))
    if card.is_joker:
        red = card.suits[1] + card.suits[2]
        colour = "red" if red > _CLEAR_SUIT else "black" if red < 1 - _CLEAR_SUIT else None
        return SeenCard(face, confidence, box, colour, look(pyramid, card.corners[0].pose))
    return SeenCard(
        face, confidence, box, SUITS[card.suits.argmax()] if card.suits.max() > _CLEAR_SUIT else None
    )


def _guesses(card: Card) -> tuple[str, ...]:
    return tuple(FACES[i] for i in np.argsort(-card.faces)[:3] if card.faces[i] > 0.1)


def _box(card: Card, frame: Frame) -> Box:
    """Cut to the frame, and never empty."""
    end = np.array(frame.shape[1::-1])
    low = np.clip(card.outline.min(0), 0, end - 1).astype(int)
    width, height = np.maximum(np.minimum(card.outline.max(0), end).astype(int) - low, 1)
    return int(low[0]), int(low[1]), int(width), int(height)
