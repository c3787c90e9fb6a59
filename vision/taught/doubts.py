"""Finds the card faces that have no name, so that a missed card is a doubt and not a silence."""

from collections.abc import Sequence

import cv2
import numpy as np

from vision.scenes.observations import Box, Doubt
from vision.taught.corners import STRIDE, Survey
from vision.taught.deck import BACK
from vision.taught.geometry import Array, Pyramid, bounds, depth, rescaled, warped
from vision.taught.looking import BEST_LENGTH
from vision.taught.naming import Naming
from vision.taught.outlines import Outline
from vision.taught.spread import FEW_CELLS, LIKE, PLACED, Spread
from vision.taught.stacking import visible_mask

LEAST_SHARE = 0.08
"""Of a card's area, for a face with no outline."""
LEAST_FOREIGN_CELLS = 8
_FACE_AT_A_CORNER = 0.78
"""Just inside its clearest corner, the net gives a real card a chance of 0.9 or more of being a face."""
_BLEED = 0.06
"""In card lengths: how far beyond a foreign card the cells still seem foreign."""
_SMALL = 32, 48
_LEAST_CONTRAST = 0.12


def doubts(pyramid: Pyramid, found: Survey, spread: Spread) -> list[Doubt]:
    """Nameless outlines, faces with no outline, and faces that lie on a named card."""
    named, foreign = [card.outline for card in spread.named()], spread.foreign()
    unread: list[Naming] = []
    strange = np.concatenate([np.zeros((0, 2)), *foreign])
    for card in sorted(spread.unread(), key=lambda card: -card.score - card.outline.seen.sum() / 4):
        # A faint outline must show something that no better one is being asked about.
        outline = card.outline
        is_clear = np.sort(outline.seen)[-2] > 0.45 or not unread
        asked = [] if is_clear else [other.outline for other in unread]
        own = depth(outline.quad, strange) > 0
        for other in asked:
            own &= depth(other.quad, strange) < -_BLEED * other.length
        is_like = card.score >= (LIKE if is_clear else PLACED)
        if is_like or own.sum() >= FEW_CELLS or _may_be_a_card(pyramid, found, outline, named, asked):
            unread.append(card)
    result = [Doubt(card.outline.box, tuple(one for one in card.guesses if one != BACK)) for card in unread]
    result += map(Doubt, _loose_faces(pyramid, found, named + [card.outline for card in unread]))
    for points in (points for points in foreign if len(points) >= LEAST_FOREIGN_CELLS):
        on_face = points[found.at(found.face, points[None])[0] > 0.7]
        is_asked = any((depth(card.outline.quad, points) > 0).mean() > 0.5 for card in unread)
        if len(on_face) >= LEAST_FOREIGN_CELLS and not is_asked:
            result.append(Doubt(bounds(on_face)))
    return result


def _may_be_a_card(
    pyramid: Pyramid, found: Survey, outline: Outline, named: list[Outline], asked: list[Outline]
) -> bool:
    """Judged by its part that no other card explains. A tile has corners too, but is blank or the wrong size."""
    if named and outline.whole and min(abs(np.log(outline.length / card.length)) for card in named) > 0.6:
        return False
    if found.at(found.face, outline.corner_zones()[outline.seen > 0]).mean(1).max() < _FACE_AT_A_CORNER:
        return False
    free = visible_mask(outline.quad, [card.quad for card in named + asked], pyramid)[1::3, 1::3] > 0
    if not free.any():
        return False
    on_card = warped(found.card, rescaled(outline.quad, found.scale), _SMALL, cv2.BORDER_CONSTANT) > 0.5
    # A card that lies in the open shows more than one corner, unless a hand is over it.
    is_alone = np.count_nonzero(outline.seen) == 1 and free.mean() > 0.5 and outline.strength < 0.7
    return bool(on_card[free].mean() > (0.85 if is_alone else 0.35)) and _has_print(
        pyramid.cut(outline.quad, _SMALL), on_card & free
    )


def _has_print(picture: Array, mask: Array) -> bool:
    inside = cv2.erode(mask.astype(np.uint8), np.ones((3, 3), np.uint8))
    contrast = cv2.morphologyEx(picture, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8)).max(2)
    return int(np.count_nonzero(contrast * inside > _LEAST_CONTRAST * (picture.max() + 20.0))) >= 6


def _loose_faces(pyramid: Pyramid, found: Survey, outlines: Sequence[Outline]) -> list[Box]:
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
        if patch.sum() < LEAST_SHARE * 0.68 * length**2 * (1 if outlines else 3):
            continue
        x, y = contour[:, 0].astype(int).T
        if edged[y, x].mean() > 0.6 and _has_print(
            pyramid.window(found.scale, (left, top, width, height)), patch
        ):
            boxes.append(bounds(np.array([(left, top), (left + width, top + height)]) / found.scale))
    return boxes
