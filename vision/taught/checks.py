"""A deck's check on itself: labels that look alike, pictures under the wrong label, and non-cards."""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.outlines.geometry import is_convex
from vision.scenes.observations import BACK
from vision.taught.alignment import GLYPH, Patches, compared
from vision.taught.deck import Deck
from vision.taught.differences import Print
from vision.taught.features import FACE_MASK
from vision.taught.fit import fitted
from vision.taught.matching import matches
from vision.taught.references import References
from vision.taught.templates import Templates

_ALIKE = 0.75
"""The correlation from which two cards are compared in full."""
_CLEARLY_DIFFERENT = 1.0
"""In log odds."""
_SAME_GLYPH, _OTHER_GLYPH, _CLEARLY_CLOSER = 2.3, 2.0, 0.7
"""As the closeness of two glyphs."""
_ODD_SHAPE = 0.16
"""By how much the log of a picture's width over its length may differ from that of most in its deck."""


@dataclass(frozen=True)
class Review:
    """Places are those of `Deck.cards`."""

    confusable: list[tuple[str, str]]
    strays: list[tuple[int, str]]
    """Pictures whose index is not that of the others of their label, each with the label whose it is."""
    not_cards: list[int]
    """Pictures of another shape than the deck's cards, or with no index where the rest of their label has one."""


def review(deck: Deck) -> Review:
    templates = Templates(deck, fitted(deck, {}))
    return Review(confusable(deck), _strays(templates), _not_cards(deck, templates))


def _strays(templates: Templates) -> list[tuple[int, str]]:
    """Glyphs alone are compared, since the pictures of one label differ in colour and sign."""
    places, firsts = templates.places[templates.clearest], templates.clearest
    if len(places) < 3:
        return []
    kinds, crops, strays = templates.kinds[firsts], templates.all["crop"][firsts], []
    patches, everyone = Patches(crops), np.arange(len(places))
    for one, place in enumerate(places.tolist()):
        siblings = (kinds == kinds[one]) & (everyone != one)
        if not siblings.any():
            continue
        closeness = compared(Patches(crops[one : one + 1]), patches, everyone[None])[0][0, :, GLYPH]
        own, others = closeness[siblings].max(), np.where(kinds == kinds[one], -np.inf, closeness)
        if own < _OTHER_GLYPH and others.max() > max(_SAME_GLYPH, own + _CLEARLY_CLOSER):
            strays.append((place, templates.faces[kinds[others.argmax()]]))
    return strays


def _not_cards(deck: Deck, templates: Templates) -> list[int]:
    shapes = np.array([np.log(np.divide(*card.picture.shape[:2])) for card in deck.cards])
    odd = np.abs(shapes - np.median(shapes)) > _ODD_SHAPE if len(shapes) > 2 else np.zeros(len(shapes), bool)
    indexed = np.isin(np.arange(len(shapes)), templates.places[templates.clearest])
    labels = np.array([card.label for card in deck.cards])
    for label in set(deck.labels) - {BACK}:
        own = labels == label
        odd |= own & ~indexed & (indexed[own].mean() > 0.6)
    return np.flatnonzero(odd).tolist()


def confusable(deck: Deck) -> list[tuple[str, str]]:
    """Pairs of labels whose whole cards look alike to the reader, each pair once and in the deck's order.

    Such cards tend to come back as doubts. A card taught under two labels shows up here.
    """
    references, order = References(deck), {label: place for place, label in enumerate(deck.labels)}
    pairs = set()
    for reference in range(0, len(references), 2):
        label, picture = references.label(reference), references.picture(reference)
        as_played = cv2.GaussianBlur(picture, (0, 0), 0.9)
        shown = Print(as_played, FACE_MASK)
        for match in matches(as_played, FACE_MASK, np.ones(4), references):
            other = references.label(match.reference)
            if other == label or match.score < _ALIKE or not is_convex(match.corners):
                continue
            if shown.against(references.picture(match.reference), match.corners).peak < _CLEARLY_DIFFERENT:
                pairs.add((label, other) if order[label] < order[other] else (other, label))
    return sorted(pairs, key=lambda pair: (order[pair[0]], order[pair[1]]))
