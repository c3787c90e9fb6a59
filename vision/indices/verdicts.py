"""Sorts what was joined into cards that are read, cards in doubt, and things that are no card.

A card's support is the log odds that it exists. Its own corners give some, and a card that does not
fit the rest of the table loses some.
"""

import cmath
import math
import statistics

import numpy as np

from vision.indices.faces import FaceMap
from vision.indices.fans import fitting_neighbours
from vision.indices.joining import Card

READ = 0.85
"""The least confidence in its face with which a card is reported."""
_SURELY_A_CARD = 3.0
_MAYBE_A_CARD = 0.8
"""The support that a card needs to be reported, and to be doubted."""
_ALONE_COST = 1.5
"""A single mark needs this much more to be reported where no card is certain: boards print numbers too."""
_CERTAIN = 6.5
"""Cards with this much support are what the others are measured against."""
_SECOND_CORNER = 2.0
"""What each further corner adds by lying where it should."""
_FAN_NEIGHBOUR = 1.9
"""What a neighbour on either side adds, since a mark in line with a fan is seldom anything but an index."""
_USUAL_SIZES = 1.35
_ODD_SIZE_COST = 10.0
"""One deck lies on the table, so a card pays this for each unit of log size beyond the usual."""
_OFF_FACES_COST = 5.0
"""Paid in full by a card whose outline lies on bare table."""
_TANGLE_COST = 4.0
_ART_COST = 2.0
_CORE = 0.42
"""An index is well inside a card if it is within this share of both its sides from the centre."""


def judged(cards: list[Card], faces: FaceMap) -> tuple[list[Card], list[Card]]:
    """Those that are read, and those in doubt."""
    supports = [_own_support(card) for card in cards]
    certain = [card for card, support in zip(cards, supports, strict=True) if support > _CERTAIN]
    usual = statistics.median(card.corners[0].size for card in certain) if certain else None
    read: list[Card] = []
    unread: list[Card] = []
    for support, card in sorted(zip(supports, cards, strict=True), key=lambda pair: -pair[0]):
        if support < 2 * _CERTAIN:
            # The map errs too, so it can bring a clear index into doubt but cannot dismiss it.
            least = _MAYBE_A_CARD if support > _SURELY_A_CARD else -math.inf
            support = max(support - _OFF_FACES_COST * max(0, 1 - faces.share(card.outline) / 0.8), least)
            if usual:
                oddness = abs(math.log(card.corners[0].size / usual)) - math.log(_USUAL_SIZES)
                support -= _ODD_SIZE_COST * min(max(oddness, 0), 0.45)
        if -2 * _FAN_NEIGHBOUR <= support < _CERTAIN:
            others = [other for other in certain if other is not card]
            beside = [corner for other in others for corner in other.corners]
            support += _FAN_NEIGHBOUR * fitting_neighbours(card.corners[0], beside)
            support -= _TANGLE_COST * any(_tangled(card, other) for other in others)
            support -= _ART_COST * any(_may_be_art(card, other) for other in others)
        needed = _SURELY_A_CARD + _ALONE_COST * (not certain and len(card.corners) == 1)
        if support >= needed and _is_clear(card) and not any(_maybe_one(card, o) for o in read):
            read.append(card)
        elif support >= _MAYBE_A_CARD:
            unread.append(card)
    return read, unread


def _own_support(card: Card) -> float:
    """By both nets, at each of its corners."""
    *others, best = sorted(_log_odds(corner.real) + _log_odds(corner.heat) for corner in card.corners)
    return best + sum(max(odds + _SECOND_CORNER, 0) for odds in others)


def _is_clear(card: Card) -> bool:
    best = card.corners[0]
    return card.confidence >= READ and (len(card.corners) > 1 or best.real >= READ)


def _maybe_one(one: Card, other: Card) -> bool:
    """Whether they could be two corners of one card, which a misreading, a steep view or round signs kept apart."""
    apart = math.dist(one.outline.mean(0), other.outline.mean(0)) / one.length
    are_at_odds = one.face != other.face and len(one.corners) == len(other.corners) == 1
    if are_at_odds and apart < 0.12 and abs(one.corners[0].right - other.corners[0].right) > 0.4:
        return True
    if one.face != other.face or one.suits @ other.suits < 0.3:
        return False
    down, other_down = (complex(*card.corners[0].pose[2:]) for card in (one, other))
    in_step = abs(cmath.phase(down / other_down)) < 0.6
    return not in_step and apart < 0.45


def _tangled(one: Card, other: Card) -> bool:
    """Whether each would have to lie on top of the other, as when a pip or a sleeve passes for an index."""
    return _shows_on(one, other) and _shows_on(other, one)


def _may_be_art(card: Card, other: Card) -> bool:
    """Whether it is only a nameless mark in the middle of a card that shows at both ends."""
    return other.shows_both_ends and card.corners[0].legible < 0.1 and _shows_on(card, other)


def _shows_on(card: Card, below: Card) -> bool:
    first, second, third, _ = below.outline
    sides = np.array([second - first, third - second])
    offsets = np.array([corner.pose[:2] for corner in card.corners]) - (first + third) / 2
    return bool((np.abs(offsets @ sides.T) < _CORE * (sides**2).sum(1)).all(1).any())


def _log_odds(probability: float) -> float:
    return math.log((probability + 0.001) / (1.001 - probability))
