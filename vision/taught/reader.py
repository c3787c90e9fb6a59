"""Reads the cards of a taught deck: by their indices, and as whole cards where they have none."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from vision.imaging.boxes import centre
from vision.imaging.pyramid import Pyramid
from vision.indices.reader import IndexReader, IndexReading
from vision.outlines.geometry import depth
from vision.scenes.observations import BACK, Box, CardReading, Doubt, Frame, SeenCard
from vision.taught.deck import Deck
from vision.taught.fit import Fit, fitted, store, stored
from vision.taught.naming import Naming
from vision.taught.templates import Templates
from vision.taught.whole_cards import WholeCardReader

_LEEWAY = 1.3
"""In log odds: a patch of face that is too faint to be a doubt may still be a card with no index."""
_ROOM = 0.35
"""How much is looked at round the patches, as a share of the largest one's size."""


class TaughtReader:
    """Names the cards that a deck was taught, and doubts any other. Not for several threads at once.

    Making one fits the deck unless it is given the `fit`, so keep it for as long as the deck stays the same.
    An `incremental` reader, for a fixed camera, does not name again an index that has not changed.
    """

    def __init__(self, deck: Deck, fit: Fit | None = None, incremental: bool = False) -> None:
        templates = Templates(deck, fitted(deck, {}) if fit is None else fit)
        indexed = templates.told_apart()
        self._indices = IndexReader(templates, incremental) if indexed else None
        self._bare = Deck(tuple(card for card in deck.cards if card.label not in indexed))
        """The cards that have no index of their own."""
        self._whole_cards = WholeCardReader(self._bare)

    @property
    def reads_indices(self) -> bool:
        """False if the deck's corners do not tell its cards apart. Its cards must then lie apart."""
        return self._indices is not None

    def read(self, frame: Frame) -> CardReading:
        if self._indices is None:
            whole = self._whole_cards.read(frame)
            nameless = *map(_doubt, whole.unread), *map(Doubt, whole.loose_faces)
            return CardReading(tuple(map(_seen, whole.named)), nameless)
        found, faces = self._indices.read(Pyramid(frame)), self._indices.faces
        cards = [c for c in found.read if faces[c.face] not in self._bare.labels]
        doubts = [
            Doubt(c.box(frame), c.guesses(faces), angle=c.angle, foreign=c.is_foreign(faces))
            for c in found.read + found.unread
            if c not in cards
        ]
        reading = CardReading(
            tuple(SeenCard(faces[c.face], c.confidence, c.box(frame), angle=c.angle) for c in cards),
            (*doubts, *map(Doubt, found.leftovers)),
        )
        boxes = self._perhaps_bare(found, reading)
        return self._with_bare_cards(reading, frame, boxes) if boxes else reading

    def _perhaps_bare(self, found: IndexReading, reading: CardReading) -> list[Box]:
        """Where a card with no index may lie, or a back that passed for a face."""
        if not set(self._bare.labels) - {BACK}:
            return found.leftovers if self._bare.cards else []
        boxes = [doubt.box for doubt in reading.doubts if self._may_be_bare(doubt)]
        return boxes + found.faces.leftovers(found.read + found.unread, _LEEWAY)

    def _may_be_bare(self, doubt: Doubt) -> bool:
        return not doubt.guesses or doubt.guesses[0] in self._bare.labels

    def _with_bare_cards(self, reading: CardReading, frame: Frame, boxes: list[Box]) -> CardReading:
        """Each such card that is found in the boxes settles the doubts that lie on it."""
        starts, sizes = np.hsplit(np.array(boxes), 2)
        room = round(_ROOM * sizes.max())
        start, end = np.maximum(starts.min(0) - room, 0), (starts + sizes).max(0) + room
        whole = self._whole_cards.read(frame[start[1] : end[1], start[0] : end[0]])
        named = [replace(c, outline=replace(c.outline, quad=c.outline.quad + start)) for c in whole.named]
        quads = [card.outline.quad for card in named] + [back.quad + start for back in whole.backs]
        unsettled = filter(self._may_be_bare, reading.doubts)
        settled = [
            doubt for doubt in unsettled if any(depth(q, np.array(centre(doubt.box))) > 0 for q in quads)
        ]
        doubts = (doubt for doubt in reading.doubts if doubt not in settled)
        return CardReading((*reading.cards, *map(_seen, named)), tuple(doubts))


def open_reader(path: Path, incremental: bool = False) -> TaughtReader:
    """A reader for a deck's file. The deck's fit is kept beside it, so only new pictures are ever fitted."""
    deck, beside = Deck.from_bytes(path.read_bytes()), path.with_suffix(".fit")
    known = stored(beside)
    fit = fitted(deck, known)
    if fit.keys() != known.keys():
        store(fit, beside)
    return TaughtReader(deck, fit, incremental)


def _seen(card: Naming) -> SeenCard:
    return SeenCard(card.label, card.confidence, card.outline.box, angle=card.angle)


def _doubt(card: Naming) -> Doubt:
    return Doubt(card.outline.box, tuple(guess for guess in card.guesses if guess != BACK))
