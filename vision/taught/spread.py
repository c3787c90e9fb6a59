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
LIKE, PLACED = 0.65, 0.8
"""From the first correlation an outline holds a card, named or not; from the second its pose is right."""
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
        for card in (entry.card for entry in self._nameless()):
            is_card = card.outline.strength >= FIRM or card.score >= PLACED
            if is_card and not any(card.outline.same_card(other.outline, 0.1) for other in kept):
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
                if entry.card.label and self._has_room_beneath(entry):
                    self._look_beneath(entry)
            if len(self._named()) == before:
                break
        for entry in self._named():
            if entry.card.outline.strength < 0.6 and self._is_needless(entry):
                entry.card, entry.repeats_another = Naming(entry.card.outline), True
        self._settle()

    def _try(self, entry: Entry, outline: Outline, wide: bool = False, trusting: bool = True) -> bool:
        covers = self._covers(entry, outline, trusting)
        card = name(self._pyramid, outline, _quads(covers), self._references, wide)
        if not card.label:
            if outline is entry.card.outline and trusting:
                entry.covers = covers
            if card.score > entry.card.score:
                entry.card = replace(card, outline=entry.card.outline)
                self._open.pop(entry, None)
            return False
        for other in self._named():
            if other is not entry and _coincide(card, other.card):
                loser = entry if card.score <= other.card.score else other
                loser.card, loser.repeats_another = Naming(loser.card.outline), True
                if loser is entry:
                    return False
                self._open.clear()
        entry.card, entry.covers, entry.tried = card, covers, []
        if outline is not self._stack.outline(entry):
            self._stack.put({entry: replace(card.outline, seen=np.minimum(2 * outline.seen, 1))})
        self._reopen_within(card.outline)
        return True

    def _retry(self, entry: Entry) -> None:
        """Under its new covers; with a looser pose; as if nameless covers were false; and in other shapes."""
        outline = entry.card.outline
        if not self._is_mostly_in_view(outline):
            return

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
        models = [card.outline for card in self.named()]
        nearest = min(models, key=lambda one: norm(one.quad - outline.quad.mean(0)).min(), default=None)
        for other in proposals.reshaped(outline, nearest, self._references.aspect or USUAL_ASPECT):
            if (
                entry.card.score < PLACED
                and proposals.is_new(other, entry.tried)
                and self._is_on_cards(other)
            ):
                entry.tried.append(other.quad)
                if again(other):
                    return

    def _has_room_beneath(self, entry: Entry) -> bool:
        """Whether there is card beside it, and no named card close under it to account for that."""
        outline = entry.card.outline
        centre = outline.quad.sum(0) / 4
        for lower in self._named():
            is_under = entry in (lower.covers or ()) and not len(lower.foreign)
            if is_under and norm(lower.card.outline.quad.sum(0) / 4 - centre) < 0.28 * outline.length:
                return False
        beside = outline.quad + (outline.quad - outline.quad[[1, 0, 3, 2]]) * 0.1
        return bool(self._found.at(self._found.card, (0.9 * beside + 0.1 * beside[::-1])[None]).max() > 0.5)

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
            if self._try(found := Entry(Naming(outline)), outline, wide=True, trusting=False):
                self._entries.append(found)
                return
            self._retries -= 1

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
                if len(entry.foreign) > 1:
                    self._reconsider(entry, covers)
                self._reopen_within(entry.card.outline)

    def _reconsider(self, entry: Entry, covers: frozenset[Entry]) -> None:
        """A card may have been misnamed from the little that showed between false outlines."""
        card = name(self._pyramid, entry.card.outline, _quads(covers), self._references)
        if card.label or (card.score >= PLACED and card.guesses[0] != entry.card.label):
            entry.card, entry.foreign = card, entry.foreign[:0]
            self._open.clear()

    def _is_needless(self, entry: Entry) -> bool:
        """Whether the card under a faintly seen one explains that part of the picture by itself."""
        outline = entry.card.outline
        for lower in self._named():
            covers = self._covers(lower, lower.card.outline, trusting=False)
            if (
                entry in covers
                and (depth(lower.card.outline.quad, outline.corner_zones()[outline.seen > 0]) > 0).any()
            ):
                rest = covers - {entry}
                if rest <= self._covers(entry, outline, trusting=False):
                    points = foreign_points(self._pyramid, lower.card, _quads(rest), self._references)
                    return len(points) < 2
        return False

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
        faces = (
            one for one in self._entries if one.card.outline.back <= SURELY_BACK or one.card.score >= LIKE
        )
        return list(filter(self._is_open, faces))

    def _is_open(self, entry: Entry) -> bool:
        if entry.card.label or entry.repeats_another:
            return False
        if entry not in self._open:
            self._open[entry] = self._unaccounted(entry.card.outline) > OPEN or self._stands_out(entry.card)
        return self._open[entry]

    def _stands_out(self, card: Naming) -> bool:
        """Whether it has clear corners and much of a taught card's print, and is no named card over again."""
        is_clear = card.score >= LIKE and card.outline.strength > 0.6
        return is_clear and not any(card.outline.same_card(other.outline, 0.08) for other in self.named())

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
        seen = outline.seen > 0
        points = outline.corner_zones(reach)[seen]
        left = self._found.at(self._found.card, points)
        if left.max() > OPEN and (named := self._named()):
            inside = depth(np.array([entry.card.outline.quad for entry in named]), points) > 0
            for place in np.flatnonzero(inside.any((1, 2))):
                entry = named[place]
                if (
                    len(entry.foreign)
                    and np.count_nonzero(depth(outline.quad, entry.foreign) > 0) >= FEW_CELLS
                ):
                    continue
                shows = inside[place]
                if covers := _quads(entry.covers or frozenset()):
                    shows = shows & (depth(np.array(covers), points).max(0) < 0)
                left[shows] = 0
        weights = outline.seen[seen] ** 2
        return float(left.sum(1) @ weights / weights.sum() / left.shape[1])

    def _is_mostly_in_view(self, outline: Outline) -> bool:
        """Hands and won piles at the picture's edge are seldom readable, and would use up the retries."""
        x, y = outline.quad.mean(0)
        room = 0.15 * outline.length
        return bool(room < x < self._pyramid.width - room and room < y < self._pyramid.height - room)

    def _is_on_cards(self, outline: Outline) -> bool:
        return bool(self._found.at(self._found.card, outline.corner_zones(2)).mean(1).min() > 0.3)


def _coincide(one: Naming, other: Naming) -> bool:
    """Two cards cannot both show in one place, and one card may be found from each of its corners."""
    away = norm(one.outline.quad.sum(0) - other.outline.quad.sum(0)) / 4 / other.outline.length
    if away > 0.3:
        return False
    on_it = norm(one.outline.quad[:, None] - other.outline.quad).min(1).max() < 0.08 * other.outline.length
    return bool(on_it) or (one.label == other.label and one.outline.same_card(other.outline))


def _quads(entries: frozenset[Entry]) -> list[Array]:
    return [entry.card.outline.quad for entry in entries]
