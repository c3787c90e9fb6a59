"""Reads the cards on the spot where they are played, and only when that spot has changed."""

from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np

from vision.board_sight import SpotCard
from vision.boxes import centre, contains, shift
from vision.messages import Area
from vision.observations import Box, Frame
from vision.pictures import to_jpeg
from vision.taught import Deck, DeckError, TaughtReader, card_outlines, cut_cards

_MARGIN = 0.12
"""In heights of the frame. A card counts if its middle is on the spot, so it may stick out by this."""
_PRINT = (16, 24)
_CHANGE, _CHANGED_SHARE = 0.12, 0.004
_SAME_CARD, _SMALLER = 0.1, 0.68


class CardSpot:
    def __init__(self, spot: Area, deck: Path) -> None:
        self._spot = spot
        self._deck = deck
        self._taught: tuple[int, TaughtReader] | None = None
        self._last: tuple[Frame, tuple[SpotCard, ...]] | None = None

    def read(self, frame: Frame) -> tuple[SpotCard, ...]:
        height, width = frame.shape[:2]
        left, top, right, bottom = (round(edge) for edge in np.multiply(self._spot, (width, height) * 2))
        margin = round(_MARGIN * height)
        x, y = max(0, left - margin), max(0, top - margin)
        light = _light(frame[top:bottom, left:right])
        if self._last is None or _differs(light, self._last[0]):
            found = self._cards_in(frame[y : bottom + margin, x : right + margin])
            cards = (replace(card, box=(card.box[0] + x, card.box[1] + y, *card.box[2:])) for card in found)
            spot = (left, top, right - left, bottom - top)
            self._last = light, tuple(card for card in cards if contains(spot, centre(card.box)))
        return self._last[1]

    def _cards_in(self, part: Frame) -> list[SpotCard]:
        outlines = card_outlines(part)
        if not outlines:
            return []
        cards = []
        if reader := self._reader():
            reading = reader.read(part)
            cards += [SpotCard(card.face, card.box, card.confidence) for card in reading.cards]
            cards += [SpotCard(None, doubt.box, guesses=doubt.guesses) for doubt in reading.doubts]
        else:
            cards += [SpotCard(None, outline.box) for outline in outlines]
        whole = sorted((outline for outline in outlines if outline.whole), key=lambda one: one.seen.sum())
        cards = [card for card in cards if not any(_is_printed_on(card.box, one.box) for one in whole)]
        for outline in whole:
            card = min(cards, key=lambda card: shift(card.box, outline.box), default=None)
            if card and shift(card.box, outline.box) < _SAME_CARD:
                cards.remove(card)
                cards.append(_portrayed(card, part))
        return cards

    def _reader(self) -> TaughtReader | None:
        try:
            version = self._deck.stat().st_mtime_ns
        except FileNotFoundError:
            return None
        if self._taught is None or self._taught[0] != version:
            self._taught = version, TaughtReader(Deck.from_bytes(self._deck.read_bytes()))
        return self._taught[1]


def _is_printed_on(inner: Box, card: Box) -> bool:
    """The frame round a card's picture can pass for a smaller card."""
    return contains(card, centre(inner)) and inner[2] * inner[3] < _SMALLER * card[2] * card[3]


def _portrayed(card: SpotCard, part: Frame) -> SpotCard:
    x, y, width, height = card.box
    margin = max(width, height) // 6
    try:
        cut = cut_cards(
            part[max(0, y - margin) : y + height + margin, max(0, x - margin) : x + width + margin]
        )
    except DeckError:
        return card
    if len(cut) > 1:
        return card
    miniature = cv2.resize(cut[0], _PRINT, interpolation=cv2.INTER_AREA)
    return replace(card, picture=to_jpeg(cut[0], quality=95), print=miniature)


def _light(spot: Frame) -> Frame:
    small = cv2.resize(spot, (64, 64), interpolation=cv2.INTER_AREA)
    light: Frame = np.log(small.astype(np.float32) + 24)
    return light


def _differs(light: Frame, other: Frame) -> bool:
    """In local contrast, which a change of light leaves as it is."""
    difference = light - other
    changed = np.abs(difference - cv2.blur(difference, (9, 9))).max(axis=2) > _CHANGE
    return bool(changed.mean() > _CHANGED_SHARE)
