"""Sorts what was joined into cards that are read, cards in doubt, and things that are no card."""

import math
import statistics

from vision.poker.joining import Card

_READ = 0.85
"""The least confidence in its face with which a card is reported."""
_SURELY_A_CARD = 3.0
_MAYBE_A_CARD = 0.0
"""The support, in log odds, that a card needs to be reported, and to be doubted."""
_SECOND_CORNER = 2.0
"""What each further corner adds by lying where it should."""
_ODD_SIZE = 1.9
_ODD_SIZE_COST = 3.0
"""One deck lies on the table, so an index that many times larger or smaller than the rest is suspect."""


def judged(cards: list[Card]) -> tuple[list[Card], list[Card]]:
    """Those that are read, and those in doubt."""
    supported = [(card, _support(card)) for card in cards]
    sizes = [card.corners[0].size for card, support in supported if support > 2 * _SURELY_A_CARD]
    usual = statistics.median(sizes) if sizes else None
    read, unread = [], []
    for card, support in supported:
        if usual and not 1 / _ODD_SIZE < card.corners[0].size / usual < _ODD_SIZE:
            support -= _ODD_SIZE_COST
        if support >= _SURELY_A_CARD and card.confidence >= _READ:
            read.append(card)
        elif support >= _MAYBE_A_CARD:
            unread.append(card)
    return read, unread


def _support(card: Card) -> float:
    """The log odds that there is a card, by both nets at each of its corners."""
    odds = sum(
        max(_log_odds(corner.real) + _log_odds(corner.heat), -_SECOND_CORNER) for corner in card.corners
    )
    return odds + _SECOND_CORNER * (len(card.corners) - 1)


def _log_odds(probability: float) -> float:
    return math.log((probability + 0.001) / (1.001 - probability))
