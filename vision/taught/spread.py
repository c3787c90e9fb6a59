"""Names the outlines of one frame, each name helping with the cards around it."""

import cv2
import numpy as np

from vision.taught.compare import CELLS
from vision.taught.corners import Survey
from vision.taught.geometry import Array, Pyramid, depth, homography, mapped, rectangle
from vision.taught.naming import Naming, foreign_cells, name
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
        self.foreign: dict[int, Array] = {}
        """For named cards that were looked at again, the points where they show something else."""
        if not self.cards:
            return
        self._zones = np.array([card.outline.corner_zones() for card in self.cards])
        points = self._zones.reshape(len(self.cards), -1, 2)
        self._on_card = found.at(found.face + found.back, points).reshape(self._zones.shape[:3])
        self._seen = np.array([card.outline.seen for card in self.cards])
        self._accounted: dict[int, Array] = {}
        self._open = self._open_ones()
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
        card = name(self._pyramid, outline, self._quads(covers), self._references, wide)
        if card.label and any(
            one.label == card.label and card.outline.same_card(one.outline) for one in self.cards
        ):
            self._dismissed.add(index)
        elif card.label:
            self.cards[index] = card
            self._account(index, covers)
        elif card.score >= self.cards[index].score:
            self.cards[index] = Naming(self.cards[index].outline, guesses=card.guesses, score=card.score)
        return bool(card.label)

    def _retry(self, index: int) -> None:
        """With a looser pose; as if the nameless outlines on it were false; and turned crosswise."""
        outline = self.cards[index].outline
        if self._try(index, outline, wide=True):
            return
        if self._covers_of(index, True) != self._covers_of(index, False) and self._try(
            index, outline, True, False
        ):
            return
        if np.count_nonzero(outline.seen) == 1:
            self._try(index, outline.crosswise())

    def _settle(self) -> None:
        """Looks under the nameless outlines that lie on named cards, to see if they are real."""
        for index, before in list(self._covers.items()):
            if (covers := self._covers_of(index, trusting=False)) != before:
                card, foreign = self.cards[index], None
                if not covers >= before:
                    visible = visible_mask(card.outline.quad, self._quads(covers), self._pyramid)
                    foreign = foreign_cells(self._pyramid, card, visible, self._references)
                self._account(index, covers, foreign)

    def _account(self, index: int, covers: set[int], foreign: Array | None = None) -> None:
        """Notes in which corner zones of all the outlines a named card shows, looking as it was taught."""
        outline, points = self.cards[index].outline, self._zones.reshape(-1, 2)
        shows = depth(outline.quad, points) > 0
        for quad in self._quads(covers):
            shows[shows] = depth(quad, points[shows]) < 0
        if foreign is not None:
            to_frame = homography(rectangle(CELLS), outline.quad)
            self.foreign[index] = (
                mapped(to_frame, np.argwhere(foreign)[:, ::-1]) if foreign.any() else points[:0]
            )
            if shows.any():
                cells = np.rint(mapped(np.linalg.inv(to_frame), points[shows])).astype(int)
                x, y = np.clip(cells, 0, np.subtract(CELLS, 1)).T
                shows[shows] = cv2.dilate(foreign.astype(np.uint8), np.ones((3, 3), np.uint8))[y, x] == 0
        self._covers[index], self._accounted[index] = covers, shows.reshape(self._zones.shape[:3])
        self._open = self._open_ones()

    def _covers_of(self, index: int, trusting: bool) -> set[int]:
        """The named cards that lie on this one and, if `trusting`, the firm outlines too."""
        above = np.flatnonzero(self._on[:, index]).tolist()
        return {
            other
            for other in above
            if self.cards[other].label
            or (
                self._is_firm(other)
                and (trusting or self.cards[other].outline.back > SURELY_BACK)
                and self._is_open(other)
            )
        }

    def _quads(self, indices: set[int]) -> list[Array]:
        return [self.cards[index].outline.quad for index in indices]

    def _is_firm(self, index: int) -> bool:
        return self.cards[index].outline.strength >= FIRM

    def _is_open(self, index: int) -> bool:
        return bool(self._open[index]) and not self.cards[index].label and index not in self._dismissed

    def _open_ones(self) -> Array:
        left = self._on_card * ~np.any(list(self._accounted.values()), axis=0)
        return np.asarray((left.mean(2) * self._seen**2).sum(1) > OPEN * (self._seen**2).sum(1))
