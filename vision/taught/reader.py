"""Reads the cards of a taught deck: by their indices first, and as whole cards where those leave a doubt."""

from dataclasses import replace
from functools import cached_property
from pathlib import Path

import numpy as np

from vision.imaging.boxes import centre
from vision.indices.crops import Pyramid
from vision.indices.joining import Card
from vision.indices.reader import IndexReader, IndexReading
from vision.outlines.geometry import Array, depth, norm
from vision.outlines.quads import Outline
from vision.scenes.observations import CardReading, Doubt, Frame, SeenCard
from vision.taught.deck import BACK, Deck
from vision.taught.fit import Fit, fitted, store, stored
from vision.taught.naming import Naming
from vision.taught.templates import Templates
from vision.taught.whole_cards import WholeCardReader, WholeCards

_LEEWAY = 1.3
"""In log odds: a patch of face that is too faint to be a doubt is still worth a look for an outline."""
_ROOM = 0.35
"""How much is looked at round the doubts, as a share of the largest one's size."""
_AGREEMENT = 0.5
_AT_A_CORNER = 0.2
"""An index is within this share of its card's length from a corner of the card."""


class TaughtReader:
    """Names the cards that a deck was taught, and doubts any other. Not for several threads at once.

    Making one fits the deck unless it is given the `fit`, so keep it for as long as the deck stays the same.
    An `incremental` reader, for a fixed camera, does not name again an index that has not changed.
    """

    def __init__(self, deck: Deck, fit: Fit | None = None, incremental: bool = False) -> None:
        self._deck = deck
        templates = Templates(deck, fitted(deck, {}) if fit is None else fit)
        self._faces = templates.faces
        self._indexed = {templates.faces[kind] for kind in templates.kinds}
        self._indices = IndexReader(templates, incremental) if templates.tell_cards_apart() else None

    @property
    def reads_indices(self) -> bool:
        """False if the deck's corners do not tell its cards apart. Its cards must then lie apart."""
        return self._indices is not None

    def read(self, frame: Frame) -> CardReading:
        if self._indices is None:
            whole = self._whole_cards.read(frame)
            nameless = *map(_doubt, whole.unread), *map(Doubt, whole.loose_faces)
            return CardReading(tuple(map(_seen, whole.named)), nameless)
        found = self._indices.read(Pyramid(frame))
        cards = [SeenCard(self._faces[c.face], c.confidence, c.box(frame), angle=c.angle) for c in found.read]
        whole = self._second_opinion(found, frame)
        named, unread, leftovers = _settled(found, whole)
        doubts = [
            Doubt(c.box(frame), c.guesses(self._faces), angle=c.angle, foreign=c.is_foreign(self._faces))
            for c in unread
        ]
        return CardReading((*cards, *map(_seen, named)), (*doubts, *leftovers))

    @cached_property
    def _whole_cards(self) -> WholeCardReader:
        return WholeCardReader(self._deck)

    def _second_opinion(self, found: IndexReading, frame: Frame) -> WholeCards:
        """The whole cards, backs and nameless outlines that lie where the indices left something open."""
        patches = found.faces.leftovers(found.read + found.unread, _LEEWAY)
        if not (boxes := [card.box(frame) for card in found.unread] + patches):
            return WholeCards([], [], [], [])
        starts, sizes = np.hsplit(np.array(boxes), 2)
        room = round(_ROOM * sizes.max())
        (left, top), (right, bottom) = np.maximum(starts.min(0) - room, 0), (starts + sizes).max(0) + room
        read, unread = _places(found.read), _places(found.unread)
        middles = np.reshape([centre(box) for box in patches], (-1, 2))

        def placed(outline: Outline) -> Outline:
            return replace(outline, quad=outline.quad + np.array([left, top]))

        def is_open(outline: Outline) -> bool:
            on_a_patch = bool((depth(outline.quad, middles) > 0).any())
            return (on_a_patch or _has_index(outline, unread)) and not _has_index(outline, read)

        whole = self._whole_cards.read(
            frame[top:bottom, left:right], lambda outline: is_open(placed(outline))
        )
        named, nameless = (
            [replace(card, outline=placed(card.outline)) for card in cards]
            for cards in (whole.named, whole.unread)
        )
        new = [card for card in named if not _has_index(card.outline, read)]
        nameless += [card for card in new if not self._is_confirmed(card, found)]
        return WholeCards(
            [card for card in new if self._is_confirmed(card, found)],
            [card for card in nameless if is_open(card.outline) and not _has_index(card.outline, unread)],
            [placed(outline) for outline in whole.backs],
            [],
        )

    def _is_confirmed(self, whole: Naming, found: IndexReading) -> bool:
        """A whole card passes for its twin more easily than an index does, so its index must agree, if it has one."""
        return whole.label not in self._indexed or any(
            card.faces[self._faces.index(whole.label)] > _AGREEMENT
            for card in found.unread
            if _has_index(whole.outline, _places([card]))
        )


def open_reader(path: Path, incremental: bool = False) -> TaughtReader:
    """A reader for a deck's file. The deck's fit is kept beside it, so only new pictures are ever fitted."""
    deck, beside = Deck.from_bytes(path.read_bytes()), path.with_suffix(".fit")
    known = stored(beside)
    fit = fitted(deck, known)
    if fit.keys() != known.keys():
        store(fit, beside)
    return TaughtReader(deck, fit, incremental)


def _settled(found: IndexReading, whole: WholeCards) -> tuple[list[Naming], list[Card], list[Doubt]]:
    """The cards that were named whole, the indices that are still in doubt, and the other doubts."""
    known = [card.outline for card in whole.named] + whole.backs
    unread = [
        card
        for card in found.unread
        if not any(_has_index(other.outline, _places([card])) for other in whole.named)
        and not _lie_on(whole.backs, _places([card]))
    ]
    outlines = known + [card.outline for card in whole.unread]
    leftovers = [Doubt(box) for box in found.leftovers if not _lie_on(outlines, np.array([centre(box)]))]
    return whole.named, unread, [*map(_doubt, whole.unread), *leftovers]


def _lie_on(outlines: list[Outline], points: Array) -> bool:
    return any((depth(outline.quad, points) > 0).all() for outline in outlines)


def _has_index(outline: Outline, places: Array) -> bool:
    """Whether one of the places lies in a corner of the outline."""
    at_a_corner = norm(places[:, None] - outline.quad).min(1) < _AT_A_CORNER * outline.length
    return bool((at_a_corner & (depth(outline.quad, places) > 0)).any())


def _places(cards: list[Card]) -> Array:
    """Of their best indices, and of any other that was read."""
    corners = [c for card in cards for c in card.corners if c is card.corners[0] or c.legible > 0.5]
    return np.reshape([corner.pose[:2] for corner in corners], (-1, 2))


def _seen(card: Naming) -> SeenCard:
    return SeenCard(card.label, card.confidence, card.outline.box, angle=card.angle)


def _doubt(card: Naming) -> Doubt:
    return Doubt(card.outline.box, tuple(guess for guess in card.guesses if guess != BACK))
