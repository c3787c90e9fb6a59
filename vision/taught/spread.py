"""Names the outlines of one frame, each name helping with the cards around it."""

import numpy as np

from vision.taught.corners import Survey
from vision.taught.geometry import Array, Pyramid
from vision.taught.naming import Naming, name, rechecked
from vision.taught.outlines import FIRM, Outline, outlines
from vision.taught.references import References
from vision.taught.stacking import lying_on, visible_mask

SURELY_BACK = 0.6
OPEN = 0.4
"""A corner needs a name of its own when this much of it is a face that no named card accounts for."""
MOST_OUTLINES = 150
MOST_RETRIES = 12
"""Bounds the time spent on a frame full of cards that were never taught."""


class Spread:
    def __init__(self, pyramid: Pyramid, found: Survey, references: References) -> None:
        self._pyramid, self.found, self._references = pyramid, found, references
        self.cards = [Naming(outline) for outline in outlines(found, references.aspect)[:MOST_OUTLINES]]
        if not self.cards:
            return
        self._zones = np.array([card.outline.corner_zones() for card in self.cards])
        points = self._zones.reshape(len(self.cards), -1, 2)
        self._faces = found.at(found.face, points).reshape(self._zones.shape[:3])
        self._backs = found.at(found.back, points).reshape(self._zones.shape[:3])
        self._seen = np.array([card.outline.seen for card in self.cards])
        self._accounted: dict[int, Array] = {}
        self._covers: dict[int, set[int]] = {}
        self._dismissed: set[int] = set()
        self._on = lying_on([card.outline for card in self.cards], found)
        self._name_all()

    def named(self) -> list[Naming]:
        return [card for card in self.cards if card.label]

    def unread(self) -> list[Naming]:
        """What is surely a face-up card and has no name, each card once."""
        kept: list[Naming] = []
        for index, card in enumerate(self.cards):
            doubtful = self._is_firm(index) and self._is_open(index) and card.outline.back <= SURELY_BACK
            if doubtful and not any(card.outline.same_card(other.outline, 0.1) for other in kept):
                kept.append(card)
        return kept

    def _name_all(self) -> None:
        everything = range(len(self.cards))
        for index in filter(self._is_firm, everything):
            if self._is_open(index):
                self._try(index, self.cards[index].outline)
        self._settle()
        faint = [index for index in everything if not self._is_firm(index) and self._is_open(index)]
        for index in faint[:MOST_RETRIES]:
            if self._is_open(index):
                self._try(index, self.cards[index].outline)
        self._settle()
        for index in [n for n in everything if self._is_firm(n) and self._is_open(n)][:MOST_RETRIES]:
            if self._is_open(index) and self.cards[index].outline.back <= SURELY_BACK:
                self._retry(index)
        self._settle()

    def _try(self, index: int, outline: Outline, wide: bool = False, trusting: bool = True) -> bool:
        covers = self._covers_of(index, trusting)
        card = name(self._pyramid, outline, self._visible(outline, covers), self._references, wide)
        if card.label and any(one.label == card.label and card.outline.same_card(one.outline) for one in self.cards):
            self._dismissed.add(index)
        elif card.label:
            self._accept(index, card, covers)
        elif card.score >= self.cards[index].score:
            self.cards[index] = Naming(self.cards[index].outline, guesses=card.guesses, score=card.score)
        return bool(card.label)

    def _retry(self, index: int) -> None:
        """With a looser pose; as if the nameless outlines on it were false; and turned crosswise."""
        outline = self.cards[index].outline
        if self._try(index, outline, wide=True):
            return
        if self._covers_of(index, True) != self._covers_of(index, False) and self._try(index, outline, True, False):
            return
        if np.count_nonzero(outline.seen) == 1:
            self._try(index, outline.crosswise())

    def _settle(self) -> None:
        """Looks again at named cards whose covers changed, and under nameless ones to see if they are real."""
        for index, before in list(self._covers.items()):
            if (covers := self._covers_of(index, trusting=False)) != before:
                card = self.cards[index]
                visible = self._visible(card.outline, covers)
                self._accept(index, rechecked(self._pyramid, card, visible, self._references), covers)

    def _accept(self, index: int, card: Naming, covers: set[int]) -> None:
        self.cards[index], self._covers[index] = card, covers
        self._accounted[index] = card.accounts_for(self._zones)

    def _covers_of(self, index: int, trusting: bool) -> set[int]:
        """The named cards that lie on this one and, if `trusting`, the firm outlines too."""
        above = np.flatnonzero(self._on[:, index]).tolist()
        return {
            other
            for other in above
            if self.cards[other].label
            or (self._is_firm(other) and (trusting or self.cards[other].outline.back > SURELY_BACK) and self._is_open(other))
        }

    def _visible(self, outline: Outline, covers: set[int]) -> Array:
        return visible_mask(outline.quad, [self.cards[other].outline.quad for other in covers], self._pyramid)

    def _is_firm(self, index: int) -> bool:
        return self.cards[index].outline.strength >= FIRM

    def _is_open(self, index: int) -> bool:
        if self.cards[index].label or index in self._dismissed:
            return False
        left = self._faces[index] + self._backs[index]
        if self._accounted:
            left = left * (1 - np.max([shares[index] for shares in self._accounted.values()], axis=0))
        seen = self._seen[index]
        return bool((left.mean(1) * seen**2).sum() > OPEN * (seen**2).sum())
