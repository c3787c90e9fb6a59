"""Cuts cards out of the pictures that teach a deck."""

from collections.abc import Iterator
from dataclasses import replace

import cv2
import numpy as np

from vision.imaging.pictures import shrunk
from vision.imaging.pyramid import Pyramid
from vision.net import Array
from vision.outlines.corners import CardMaps, picture_maps, striped
from vision.outlines.geometry import area, cut_out, depth, norm, rectangle, sides, unit
from vision.outlines.quads import Outline, outlines
from vision.outlines.scales import card_maps
from vision.scenes.observations import Frame
from vision.taught.deck import LONGEST_SIDE, SHORTEST_SIDE, check_picture
from vision.taught.errors import DeckError
from vision.taught.indices import LENGTH, SIDE, card_indices

_CANVAS = 256
_ASKEW = 0.05
"""The sine of the angle beyond which a quad cannot be a frame printed on a card that was cropped square."""
_WIDEST_CROP = 0.745
_SMALLEST_PANEL = 0.12
"""The share of a picture below which a quad in it is the card, and not a panel printed on one."""
_FAINTEST_PRINT = 24
_CLEAR_INDEX = 0.5
_TIGHT_SPAN = 0.8
"""Indices this far apart, as a share of a picture's width, leave no room for a table round their card."""


def cut_cards(frame: Frame) -> list[Frame]:
    """The portrait picture of each whole card that lies apart: rows from the top, each from the left."""
    check_picture(frame)
    pyramid = Pyramid(frame)
    quads = _apart(card_maps(pyramid))
    if not quads:
        raise DeckError("no_card")
    return [_cut(pyramid, quad) for quad in _in_reading_order(quads)]


def cut_card(frame: Frame) -> Frame:
    """The portrait picture of the one card in a picture, which it may fill."""
    check_picture(frame)
    pyramid = Pyramid(frame)
    border = rectangle((pyramid.width, pyramid.height))
    cards = _apart(card_maps(pyramid))
    close = [outline for look in _close_looks(frame, on_stripes=False) for outline in look]
    if close:
        best = max(close, key=lambda outline: outline.seen.sum() * area(outline.quad) ** 0.5)
        cards = [best.quad] if area(best.quad) > 0.25 * area(border) or not cards else cards
    if len(cards) > 1 and all(area(card) < 0.3 * area(border) for card in cards):
        second, first = sorted(map(area, cards))[-2:]
        if second > 0.5 * first:
            raise DeckError("several_cards")
    inner = max(cards, key=area, default=None)
    if (inner is not None and _spoils_indices(frame, inner)) or _is_exact_crop(frame, inner):
        return _cut(pyramid, border)
    if inner is None:
        raise DeckError("no_card")
    return _cut(pyramid, inner)


def _spoils_indices(frame: Frame, inner: Array) -> bool:
    """Whether the picture has clear indices in its corners, which a cut along the quad would damage or displace."""
    height, width = frame.shape[:2]
    if width > _WIDEST_CROP * height or area(inner) < _SMALLEST_PANEL * height * width:
        return False
    found = card_indices(frame)
    poses = found.poses[found.confidences > _CLEAR_INDEX] * height / LENGTH
    places = poses[:, :2] + (np.array([width, height]) - SIDE * height / LENGTH) / 2
    if (depth(inner, places) < 0.3 * np.abs(poses[:, 3])).any():
        return True
    if len(places) not in (2, 4) or np.ptp(places, axis=0).min() < 0.5 * width:
        return False
    if np.ptp(places[:, 0]) > _TIGHT_SPAN * width:
        return True
    # Indices at opposite corners mark the card's middle.
    off_quad, off_picture = norm(places.mean(0) - np.array([inner.mean(0), (width / 2, height / 2)]))
    return bool(off_quad > off_picture + 0.008 * height)


def _is_exact_crop(frame: Frame, inner: Array | None) -> bool:
    """Whether the card's edges are the picture's, so that a quad found within is only printed on it."""
    border = rectangle((frame.shape[1], frame.shape[0]))
    small = shrunk(frame, 160)
    printed = cv2.morphologyEx(small, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8)).max(2) > _FAINTEST_PRINT
    if inner is not None:
        edges = np.abs(unit(np.roll(inner, -1, 0) - inner))
        share = area(inner) / area(border)
        if edges.min(1).mean() > _ASKEW or share < _SMALLEST_PANEL:
            return False
        if share < 0.3 and min(frame.shape[:2]) / max(frame.shape[:2]) > _WIDEST_CROP:
            return False
        if share < 0.3:
            places = np.argwhere(printed)[:, ::-1] * len(frame) / len(small)
            printed = depth(inner, places) < -0.03 * max(frame.shape)
    if np.count_nonzero(printed) < 20:
        return False
    votes = 0.0
    for look in _close_looks(frame, on_stripes=True):
        at_border = [norm(one.quad[:, None] - border).min(1).max() < 0.035 * max(frame.shape) for one in look]
        strengths = np.array([one.seen.sum() for one in look])
        votes += strengths.max(initial=0, where=np.array(at_border, bool))
        if inner is not None:
            votes -= strengths.max(initial=0, where=~np.array(at_border, bool))
    return votes > (3 if inner is None else 0)


def _close_looks(frame: Frame, on_stripes: bool) -> Iterator[list[Outline]]:
    """The complete outlines in the picture at three sizes, set on stripes or on its own edges drawn out."""
    for longest in (150, 175, 200):
        factor = longest / max(frame.shape)
        width, height = (max(1, round(side * factor)) for side in frame.shape[1::-1])
        small = cv2.resize(frame, (width, height), interpolation=cv2.INTER_AREA)
        left, top = (_CANVAS - width) // 2, (_CANVAS - height) // 2
        margins = top, _CANVAS - top - height, left, _CANVAS - left - width
        canvas = (
            striped(_CANVAS, _CANVAS)
            if on_stripes
            else cv2.copyMakeBorder(small, *margins, cv2.BORDER_REPLICATE)
        )
        canvas[top : top + height, left : left + width] = small
        zoom = np.array(frame.shape[1::-1]) / (width, height)
        yield [
            replace(outline, quad=(outline.quad - (left, top) + 0.5) * zoom - 0.5)
            for outline in outlines(picture_maps(canvas))
            if _is_complete(outline)
        ]


def _is_complete(outline: Outline) -> bool:
    """Few cards are square, and many things drawn on them are, so a square must be seen clearly."""
    is_square = min(sides(outline.quad)) > 0.8 * max(sides(outline.quad))
    return bool(np.count_nonzero(outline.seen) >= 3 and outline.seen.sum() > (2.3 if is_square else 1.2))


def _apart(found: CardMaps) -> list[Array]:
    """Whole cards in the frame, leaving out any that is covered or is a frame printed on another."""
    limit = np.array(found.face.shape[::-1]) / found.scale
    cards = [outline for outline in outlines(found) if _is_complete(outline)]

    def is_clear(card: Outline) -> bool:
        slack = 0.03 * card.length
        if (card.quad < -slack).any() or (card.quad > limit + slack).any():
            return False
        for other in cards:
            if other is not card and depth(other.quad, card.quad).min() > -slack:
                return False
            shared = cv2.intersectConvexConvex(card.quad.astype(np.float32), other.quad.astype(np.float32))[0]
            if (
                0.04 * area(card.quad) < shared < 0.9 * area(other.quad)
                and other.seen.sum() > card.seen.sum()
            ):
                return False
        return True

    return [card.quad for card in cards if is_clear(card)]


def _in_reading_order(quads: list[Array]) -> list[Array]:
    rows: list[list[Array]] = []
    for quad in sorted(quads, key=lambda quad: float(quad[:, 1].mean())):
        if not rows or quad[:, 1].mean() - rows[-1][-1][:, 1].mean() > 0.4 * np.ptp(quad[:, 1]):
            rows.append([])
        rows[-1].append(quad)
    return [quad for row in rows for quad in sorted(row, key=lambda quad: float(quad[:, 0].mean()))]


def _cut(pyramid: Pyramid, quad: Array) -> Frame:
    width, length = sides(quad)
    if width > length:
        quad, width, length = np.roll(quad, 1, 0), length, width
    if quad[:2, 1].sum() > quad[2:, 1].sum():
        quad = np.roll(quad, 2, 0)
    scale = min(1, LONGEST_SIDE / length)
    if width * scale < SHORTEST_SIDE:
        raise DeckError("bad_picture")
    return cut_out(pyramid, quad, (round(width * scale), round(length * scale)))
