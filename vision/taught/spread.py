"""Names the outlines of one frame, each name helping with the cards around it."""

from dataclasses import dataclass, field, replace

import numpy as np

from vision.taught import proposals
from vision.taught.corners import Survey
from vision.taught.geometry import Array, Pyramid, depth, norm
from vision.taught.linking import USUAL_ASPECT
from vision.taught.naming import Naming, foreign_points, name
from vision.taught.outlines import FIRM, Outline, outlines
from vision.taught.references import References
from vision.taught.stacking import Stack

SURELY_BACK = 0.6
OPEN = 0.4
"""An outline needs a name of its own when this much of its corners is card that no name accounts for."""
PLACED = 0.8
"""From this correlation an outline is in the right place, named or not."""
FEW_CELLS = 5
"""A named card accounts for no outline in which it has this many foreign cells."""
MOST_OUTLINES = 150
MOST_RETRIES = 36
"""Bounds the time spent on a frame full of cards that were never taught."""
_ROUNDS = 4


@dataclass(eq=False)
class Entry:
    card: Naming
    covers: frozenset["Entry"] | None = None
    """What was taken to lie on it when it was last looked at."""
    foreign: Array = field(default_factory=lambda: np.zeros((0, 2)))
    """Points where a named card should show, and something else does."""
    tried: list[Array] = field(default_factory=list)
    """Quads that were tried loosely: in its place while it has no name, and beneath it once it has."""
    repeats_another: bool = False


class Spread:
    def __init__(self, pyramid: Pyramid, found: Survey, references: References) -> None:
        self._pyramid, self._found, self._references = pyramid, found, references
        self._entries = [Entry(Naming(one)) for one in outlines(found, references.aspect)[:MOST_OUTLINES]]
        self._stack: Stack[Entry] = Stack(found)
        self._retries = MOST_RETRIES
        self._open: dict[Entry, bool] = {}
        self._name_all()

    def named(self) -> list[Naming]:
        return [entry.card for entry in self._named()]

    def unread(self) -> list[Naming]:
        """What looks like a face-up card and has no name, each card once."""
        kept: list[Naming] = []
        for card in (entry.card for entry in self._nameless() if entry.card.outline.strength >= FIRM):
            if not any(card.outline.same_card(other.outline, 0.1) for other in kept):
                kept.append(card)
        return kept

    def foreign(self) -> list[Array]:
        return [entry.foreign for entry in self._named()]

    def _name_all(self) -> None:
        firm = [entry for entry in self._entries if entry.card.outline.strength >= FIRM]
        self._stack.put({entry: entry.card.outline for entry in firm})
        for entry in firm:
            if self._is_open(entry):
                self._try(entry, entry.card.outline)
        for _ in range(_ROUNDS):
            before = len(self._named())
            self._settle()
            for entry in self._nameless():
                self._retry(entry)
            self._settle()
            for entry in self._entries:
                if entry.card.label:
                    self._look_beneath(entry)
            if len(self._named()) == before:
                return
        self._settle()

    def _try(self, entry: Entry, outline: Outline, wide: bool = False, trusting: bool = True) -> bool:
        covers = self._covers(entry, outline, trusting)
        card = name(self._pyramid, outline, _quads(covers), self._references, wide)
        if not card.label:
            if outline is entry.card.outline and trusting:
                entry.covers = covers
            if card.score > entry.card.score:
                entry.card = replace(card, outline=entry.card.outline)
            return False
        if any(card.outline.same_card(other.outline) for other in self.named() if other.label == card.label):
            entry.repeats_another = True
            return False
        entry.card, entry.covers, entry.tried = card, covers, []
        if outline is not self._stack.outline(entry):
            self._stack.put({entry: replace(card.outline, seen=np.minimum(2 * outline.seen, 1))})
        self._reopen_within(card.outline)
        return True

    def _retry(self, entry: Entry) -> None:
        """Under its new covers; with a looser pose; as if nameless covers were false; and in other shapes."""
        outline = entry.card.outline

        def again(outline: Outline, wide: bool = True, trusting: bool = True) -> bool:
            if self._retries <= 0 or not self._is_open(entry):
                return True
            self._retries -= 1
            return self._try(entry, outline, wide, trusting)

        covers = self._covers(entry, outline)
        if covers != entry.covers and again(outline, wide=outline.strength < FIRM or bool(entry.tried)):
            return
        if entry.tried or outline.strength < FIRM:
            return
        entry.tried.append(outline.quad)
        if entry.card.score < PLACED and again(outline):
            return
        if covers != self._covers(entry, outline, trusting=False) and again(outline, trusting=False):
            return
        nearest = min(
            self.named(), key=lambda card: norm(card.outline.quad - outline.quad.mean(0)).min(), default=None
        )
        for other in proposals.reshaped(
            outline, nearest and nearest.outline, self._references.aspect or USUAL_ASPECT
        ):
            if (
                entry.card.score < PLACED
                and proposals.is_new(other, entry.tried)
                and self._is_on_cards(other)
            ):
                entry.tried.append(other.quad)
                if again(other):
                    return

    def _look_beneath(self, entry: Entry) -> None:
        """In a fan, a card whose corners were missed lies a step beyond its neighbour."""
        above = [other.card.outline for other in entry.covers or () if other.card.label]
        for outline in proposals.beneath(entry.card.outline, above):
            if (
                self._retries <= 0
                or self._unaccounted(outline, 0.6) < 0.7
                or not proposals.is_new(outline, entry.tried)
            ):
                continue
            entry.tried.append(outline.quad)
            self._retries -= 1
            if self._try(found := Entry(Naming(outline)), outline, wide=True, trusting=False):
                self._entries.append(found)
                return

    def _settle(self) -> None:
        """Looks under the nameless outlines that lie on named cards, to see if they are real."""
        for entry in self._named():
            covers = self._covers(entry, entry.card.outline, trusting=False)
            if entry.covers is not None and covers != entry.covers:
                if len(entry.foreign) or not covers >= entry.covers:
                    entry.foreign = foreign_points(
                        self._pyramid, entry.card, _quads(covers), self._references
                    )
                entry.covers = covers
                self._reopen_within(entry.card.outline)

    def _covers(self, entry: Entry, outline: Outline, trusting: bool = True) -> frozenset[Entry]:
        """The named cards and the backs that lie on it and, if `trusting`, the nameless outlines too."""
        own = entry.card.outline is outline or bool(entry.card.label)
        above = self._stack.on(entry) if own and self._stack.outline(entry) else self._stack.above(outline)
        return frozenset(
            other
            for other in above
            if other is not entry
            and (
                other.card.label
                or ((trusting or other.card.outline.back > SURELY_BACK) and self._is_open(other))
            )
        )

    def _named(self) -> list[Entry]:
        return [entry for entry in self._entries if entry.card.label]

    def _nameless(self) -> list[Entry]:
        return [
            entry
            for entry in self._entries
            if entry.card.outline.back <= SURELY_BACK and self._is_open(entry)
        ]

    def _is_open(self, entry: Entry) -> bool:
        if entry.card.label or entry.repeats_another:
            return False
        if entry not in self._open:
            self._open[entry] = self._unaccounted(entry.card.outline) > OPEN
        return self._open[entry]

    def _reopen_within(self, outline: Outline) -> None:
        """Forgets what was worked out about the outlines that have a seen corner on this card."""
        if known := list(self._open):
            quads, seen = (
                np.array([getattr(one.card.outline, part) for one in known]) for part in ("quad", "seen")
            )
            for place in np.flatnonzero(
                ((depth(outline.quad, quads) > -0.1 * outline.length) & (seen > 0)).any(1)
            ):
                del self._open[known[place]]

    def _unaccounted(self, outline: Outline, reach: float = 1) -> float:
        """The share of its seen corners that is card, where no named card shows as it was taught."""
        points = outline.corner_zones(reach)[outline.seen > 0]
        left = self._found.at(self._found.card, points)
        if left.max() > OPEN and (named := self._named()):
            depths = depth(np.array([entry.card.outline.quad for entry in named]), points.reshape(-1, 2))
            inside = dict(zip(named, depths > 0, strict=True))
            for place in np.flatnonzero((depths > 0).any(1)):
                if np.count_nonzero(depth(outline.quad, named[place].foreign) > 0) < FEW_CELLS:
                    left[self._shows(named[place], points.reshape(-1, 2), inside).reshape(left.shape)] = 0
        return float(np.average(left.mean(1), weights=outline.seen[outline.seen > 0] ** 2))

    def _shows(self, entry: Entry, points: Array, inside: dict[Entry, Array]) -> Array:
        shows = inside[entry].copy()
        for cover in entry.covers or ():
            shows &= ~inside[cover] if cover in inside else depth(cover.card.outline.quad, points) < 0
        return shows

    def _is_on_cards(self, outline: Outline) -> bool:
        return bool(self._found.at(self._found.card, outline.corner_zones(2)).mean(1).min() > 0.3)


def _quads(entries: frozenset[Entry]) -> list[Array]:
    return [entry.card.outline.quad for entry in entries]
