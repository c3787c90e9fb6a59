"""Reads the cards on the spot where they are played, and only when that spot has changed."""

from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np

from vision.imaging.boxes import centre, contains, shift
from vision.imaging.changes import changes, log_light
from vision.imaging.pictures import to_jpeg
from vision.process.messages import Area
from vision.scenes.board_game_reading import SpotCard, box_gap
from vision.scenes.observations import Box, Frame
from vision.taught import DeckError, Outline, TaughtReader, card_outlines, open_reader

_MARGIN = 0.12
"""In heights of the frame. A card counts if its middle is on the spot, so it may stick out by this."""
_PRINT = (16, 24)
_GLANCE, _CHANGED_SHARE = (64, 64), 0.004
_SAME_CARD, _APART = 0.06, 0.55
"""In card lengths."""
_SMALLER = 0.68


class CardSpot:
    """Reads the cards on one part of the frame, with the deck as its file now is."""

    def __init__(self, spot: Area, deck: Path) -> None:
        self._spot = spot
        self._deck = deck
        self._taught: tuple[int, TaughtReader] | None = None
        self._last: tuple[Frame, tuple[SpotCard, ...]] | None = None

    def box(self, frame: Frame) -> Box:
        height, width = frame.shape[:2]
        left, top, right, bottom = (round(edge) for edge in np.multiply(self._spot, (width, height) * 2))
        return left, top, max(1, right - left), max(1, bottom - top)

    def read(self, frame: Frame) -> tuple[SpotCard, ...]:
        left, top, width, height = spot = self.box(frame)
        margin = round(_MARGIN * frame.shape[0])
        x, y = max(0, left - margin), max(0, top - margin)
        part = frame[top : top + height, left : left + width]
        light = log_light(cv2.resize(part, _GLANCE, interpolation=cv2.INTER_AREA))
        if self._last is None or _has_changed(light, self._last[0]):
            found = self._cards_in(frame[y : top + height + margin, x : left + width + margin])
            cards = (replace(card, box=(card.box[0] + x, card.box[1] + y, *card.box[2:])) for card in found)
            self._last = light, tuple(card for card in cards if contains(spot, centre(card.box)))
        return self._last[1]

    def _cards_in(self, part: Frame) -> list[SpotCard]:
        outlines = card_outlines(part)
        if outlines and (reader := self._reader()):
            reading = reader.read(part)
            cards = [SpotCard(card.face, card.box, card.confidence) for card in reading.cards]
            cards += [SpotCard(None, doubt.box, guesses=doubt.guesses) for doubt in reading.doubts]
        else:
            cards = [SpotCard(None, outline.box) for outline in outlines]
        tops = _uppermost(outlines)
        cards = [card for card in cards if not any(_is_printed_on(card.box, top.box) for top in tops)]
        shown = []
        for top in tops:
            near = [card for card in cards if box_gap(card.box, top.box) < _SAME_CARD]
            card = min(near, key=lambda card: box_gap(card.box, top.box), default=SpotCard(None, top.box))
            cards = [other for other in cards if other is not card]
            shown.append(_portrayed(card, top, part))
        return cards + shown

    def _reader(self) -> TaughtReader | None:
        """None if nothing is taught. A damaged deck counts as that, and is reported when it is added to."""
        try:
            version = self._deck.stat().st_mtime_ns
            if self._taught is None or self._taught[0] != version:
                self._taught = version, open_reader(self._deck)
        except (OSError, DeckError):
            return None
        return self._taught[1]


def _has_changed(light: Frame, last: Frame) -> bool:
    """Lone pixels are noise."""
    changed = changes(light, last).astype(np.uint8)
    among_others = cv2.boxFilter(changed, -1, (3, 3), normalize=False) > 2
    return bool((changed * among_others).mean() > _CHANGED_SHARE)


def _is_printed_on(inner: Box, card: Box) -> bool:
    """The frame round a card's picture can pass for a smaller card."""
    return contains(card, centre(inner)) and inner[2] * inner[3] < _SMALLER * card[2] * card[3]


def _uppermost(outlines: list[Outline]) -> list[Outline]:
    """The cards that nothing covers. Of two that overlap, it is the one whose corners were seen better."""
    whole = [outline for outline in outlines if outline.whole]
    tops: list[Outline] = []
    for outline in sorted(whole, key=lambda outline: -outline.seen.min()):
        printed = any(_is_printed_on(outline.box, other.box) for other in whole)
        if not printed and all(shift(outline.box, top.box) > _APART for top in tops):
            tops.append(outline)
    return tops


def _portrayed(card: SpotCard, outline: Outline, part: Frame) -> SpotCard:
    quad = outline.quad.astype(np.float32)
    width, length = round(float(np.linalg.norm(quad[1] - quad[0]))), round(outline.length)
    upright = np.array([(0, 0), (width, 0), (width, length), (0, length)], np.float32) - 0.5
    picture = cv2.warpPerspective(part, cv2.getPerspectiveTransform(quad, upright), (width, length))
    miniature = cv2.resize(picture, _PRINT, interpolation=cv2.INTER_AREA)
    return replace(card, box=outline.box, picture=to_jpeg(picture, quality=95), print=miniature)
