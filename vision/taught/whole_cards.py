"""Reads cards by their outlines and all of their print, for those that corners do not tell apart."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import cv2
import numpy as np

from vision.imaging.pyramid import Pyramid
from vision.net import Array
from vision.outlines.corners import STRIDE, CardMaps
from vision.outlines.geometry import (
    NEXT,
    PREVIOUS,
    bounds,
    cut_out,
    norm,
    rescaled,
    sides,
    unit,
    warped,
    window,
)
from vision.outlines.quads import FIRM, Outline, outlines
from vision.outlines.scales import BEST_LENGTH, card_maps
from vision.scenes.observations import BACK, Box, Frame
from vision.taught.deck import Deck
from vision.taught.naming import Naming, name
from vision.taught.occlusion import Layers, visible_mask
from vision.taught.references import References

_MOST_OUTLINES = 60
_MOST_RETRIES = 24
"""Bounds the time spent on a frame full of cards that were never taught."""
_SURELY_BACK = 0.6
_LIKE = 0.65
"""From this correlation with a taught picture, an outline holds a card, named or not."""
_FACE_AT_A_CORNER = 0.78
"""Just inside its clearest corner, the net gives a real card a chance of 0.9 or more of being a face."""
_LEAST_SHARE = 0.08
"""Of a card's area, for a face with no outline."""
_SMALL = 32, 48
_LEAST_CONTRAST = 0.12


@dataclass(frozen=True)
class WholeCards:
    named: list[Naming]
    unread: list[Naming]
    backs: list[Outline]
    loose_faces: list[Box]
    """Patches of a card's face that have no outline."""


class WholeCardReader:
    """Names each outline whose visible print is that of one taught picture. Any other card is left unread."""

    def __init__(self, deck: Deck) -> None:
        self._references = References(deck)

    def read(self, frame: Frame) -> WholeCards:
        pyramid = Pyramid(frame)
        found = card_maps(pyramid)
        firm = [one for one in outlines(found, self._references.aspect) if one.strength >= FIRM]
        named, nameless = self._name_all(pyramid, Layers(found, firm[:_MOST_OUTLINES]))
        backs = [card.outline for card in named if card.label == BACK]
        unread: list[Naming] = []
        for card in nameless:
            others = [other.outline for other in named + unread]
            if card.outline.back > _SURELY_BACK and card.score < _LIKE:
                backs.append(card.outline)
            elif not any(card.outline.same_card(other, 0.1) for other in others) and (
                (card.score >= _LIKE and card.outline.strength > 0.6)
                or _may_be_a_card(pyramid, found, card.outline, others)
            ):
                unread.append(card)
        loose_faces = _loose_faces(pyramid, found, [card.outline for card in named + unread])
        return WholeCards([card for card in named if card.label != BACK], unread, backs, loose_faces)

    def _name_all(self, pyramid: Pyramid, layers: Layers) -> tuple[list[Naming], list[Naming]]:
        """Each outline is tried under all that seems to lie on it, and then loosely, under named cards alone."""
        named: dict[Outline, Naming] = {}
        nameless = {outline: Naming(outline) for outline in layers.outlines}
        retries = iter(range(_MOST_RETRIES))
        for loosely in (False, True):
            for outline in list(nameless):
                above = [
                    one for one in layers.above(outline) if one in named or (one in nameless and not loosely)
                ]
                covers = [named[one].outline.quad if one in named else one.quad for one in above]
                card = name(pyramid, outline, covers, self._references, loosely)
                if loosely and not card.label:
                    models = [card.outline for card in named.values()]
                    for other, _ in zip(_rebuilt(outline, models), retries, strict=False):
                        if (again := name(pyramid, other, covers, self._references, True)).label:
                            card = again
                            break
                if card.label:
                    del nameless[outline]
                    if not any(_coincide(card, other) for other in named.values()):
                        named[outline] = card
                elif card.score > nameless[outline].score:
                    nameless[outline] = replace(card, outline=outline)
        return list(named.values()), list(nameless.values())


def _rebuilt(outline: Outline, models: list[Outline]) -> Iterator[Outline]:
    """The card on each of its two clearest corners, either way round, with the size of the nearest model."""
    quad, seen = outline.quad, outline.seen
    model = min(models, key=lambda other: norm(other.quad - quad.mean(0)).min(), default=outline)
    width, length = sides(model.quad)
    for place in np.argsort(-seen)[: min(2, np.count_nonzero(seen))]:
        ahead, behind = unit(quad[[NEXT[place], PREVIOUS[place]]] - quad[place])
        for turn, (across, along) in enumerate(((width, length), (length, width))):
            spanned = quad[place] + np.array([(0, 0), (across, 0), (across, along), (0, along)]) @ (
                ahead,
                behind,
            )
            yield Outline(np.roll(spanned, -turn, 0), np.roll([seen[place], 0, 0, 0], -turn))


def _coincide(one: Naming, other: Naming) -> bool:
    """Two cards cannot both show in one place, and one card may be found from each of its corners."""
    away = norm(one.outline.quad.mean(0) - other.outline.quad.mean(0)) / other.outline.length
    if away > 0.3:
        return False
    on_it = norm(one.outline.quad[:, None] - other.outline.quad).min(1).max() < 0.08 * other.outline.length
    return bool(on_it) or (one.label == other.label and one.outline.same_card(other.outline))


def _may_be_a_card(pyramid: Pyramid, found: CardMaps, outline: Outline, others: list[Outline]) -> bool:
    """Judged by its part that no other card explains. A tile has corners too, but is blank or the wrong size."""
    if others and outline.whole and min(abs(np.log(outline.length / card.length)) for card in others) > 0.6:
        return False
    if found.at(found.face, outline.corner_zones()[outline.seen > 0]).mean(1).max() < _FACE_AT_A_CORNER:
        return False
    free = visible_mask(outline.quad, [card.quad for card in others], pyramid)[1::3, 1::3] > 0
    if not free.any():
        return False
    on_card = warped(found.card, rescaled(outline.quad, found.scale), _SMALL, cv2.BORDER_CONSTANT) > 0.5
    # A card that lies in the open shows more than one corner, unless a hand is over it.
    is_alone = np.count_nonzero(outline.seen) == 1 and free.mean() > 0.5 and outline.strength < 0.7
    return bool(on_card[free].mean() > (0.85 if is_alone else 0.35)) and _has_print(
        cut_out(pyramid, outline.quad, _SMALL), on_card & free
    )


def _has_print(picture: Array, mask: Array) -> bool:
    inside = cv2.erode(mask.astype(np.uint8), np.ones((3, 3), np.uint8))
    contrast = cv2.morphologyEx(picture, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8)).max(2)
    return int(np.count_nonzero(contrast * inside > _LEAST_CONTRAST * (picture.max() + 20.0))) >= 6


def _loose_faces(pyramid: Pyramid, found: CardMaps, outlines: list[Outline]) -> list[Box]:
    """A patch counts if it is printed, and if card edges run round much of it."""
    length = np.median([one.length for one in outlines]) * found.scale if outlines else BEST_LENGTH / STRIDE
    mask: Array = (found.face > 0.75).astype(np.uint8)
    around = np.ones((3, 3), np.uint8)
    for outline in outlines:
        points = np.rint(rescaled(outline.quad, found.scale)).astype(np.int32)
        cv2.fillConvexPoly(mask, points, (0,))
        cv2.polylines(mask, [points], True, (0,), 2)
    mask = cv2.morphologyEx(mask, cv2.MORPH_OPEN, around)
    edged, boxes = cv2.dilate(found.edge, around, iterations=2) > 0.2, []
    for contour in cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)[0]:
        left, top, width, height = cv2.boundingRect(contour)
        patch = mask[top : top + height, left : left + width]
        if patch.sum() < _LEAST_SHARE * 0.68 * length**2 * (1 if outlines else 3):
            continue
        x, y = contour[:, 0].astype(int).T
        if edged[y, x].mean() > 0.6 and _has_print(
            window(pyramid, found.scale, (left, top, width, height)), patch
        ):
            boxes.append(bounds(np.array([(left, top), (left + width, top + height)]) / found.scale))
    return boxes
