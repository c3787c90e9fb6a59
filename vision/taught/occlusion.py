"""Works out which cards lie on which, and so what shows of each."""

from collections.abc import Sequence

import cv2
import numpy as np

from vision.imaging.pyramid import Pyramid
from vision.net import Array
from vision.outlines.corners import CardMaps
from vision.outlines.geometry import NEXT, PREVIOUS, depth, homography, mapped, rectangle, unit
from vision.outlines.quads import Outline
from vision.taught.features import FACE_MASK, FINE

_ALONG = np.linspace(0.04, 0.96, 16)


class Layers:
    """Of two outlines that overlap, the upper is the one whose edges and corners show within the other."""

    def __init__(self, found: CardMaps, outlines: list[Outline]) -> None:
        self.outlines = outlines
        self._above: dict[Outline, list[Outline]] = {}
        if outlines:
            quads = np.array([outline.quad for outline in outlines])
            points, weights = map(np.array, zip(*(_evidence(one, found) for one in outlines), strict=True))
            for place, outline in enumerate(outlines):
                theirs = _support(depth(outline.quad, points) / outline.length, weights)
                mine = _support(depth(quads, points[place]) / outline.length, weights[place])
                self._above[outline] = [
                    outlines[n] for n in np.flatnonzero((theirs > mine) & (theirs > 0.15))
                ]

    def above(self, outline: Outline) -> list[Outline]:
        return self._above[outline]


def _support(depths: Array, weights: Array) -> Array:
    """An outline that lies wholly within another is a frame printed on it, and covers nothing."""
    inside = np.clip((depths - 0.012) / 0.025, 0, 1)
    return np.asarray((inside * weights).sum(1) * (inside.mean(1) <= 0.85))


def visible_mask(quad: Array, covers: Sequence[Array], pyramid: Pyramid) -> Array:
    """Over the finest picture of a card: 1 where it is in the frame, and under none of the `covers`."""
    mask = np.ones_like(FACE_MASK)
    to_card = homography(quad, rectangle(FINE))
    for cover in covers:
        if (part := _part_within(cover, quad)) is not None:
            points = np.rint(mapped(to_card, part) * 16).astype(np.int32)
            cv2.fillConvexPoly(mask, points, (0,), shift=4)
            cv2.polylines(mask, [points], True, (0,), 2, shift=4)
    if (quad < 0).any() or (quad > (pyramid.width, pyramid.height)).any():
        in_frame = np.zeros_like(mask)
        if (part := _part_within(rectangle((pyramid.width, pyramid.height)), quad)) is not None:
            cv2.fillConvexPoly(in_frame, np.rint(mapped(to_card, part)).astype(np.int32), (1,))
        mask &= in_frame
    if mask.all():
        return FACE_MASK
    # The more of a card shows, the wider a berth it can give to what lies on it. Slivers are dropped.
    berth = min(0.28 * (cv2.distanceTransform(mask & FACE_MASK, cv2.DIST_L2, 3).max() - 7), 10)
    if berth >= 1:
        mask &= cv2.distanceTransform(mask, cv2.DIST_L2, 3) > berth
    return cv2.morphologyEx(mask & FACE_MASK, cv2.MORPH_OPEN, np.ones((5, 5), np.uint8))


def _part_within(cover: Array, quad: Array) -> Array | None:
    """Clipping first keeps far corners from crossing the horizon of the card's perspective."""
    shared, points = cv2.intersectConvexConvex(cover.astype(np.float32), quad.astype(np.float32))
    return points.reshape(-1, 2) if shared > 0 and points is not None else None


def _evidence(outline: Outline, found: CardMaps) -> tuple[Array, Array]:
    """Points on the outline, and how surely the card shows at each.

    A hidden edge may run just where another card's edge shows, so an edge counts most when it is unbroken
    from a corner that was seen.
    """
    quad, seen = outline.quad, outline.seen
    points = quad[:, None] + _ALONG[:, None] * (quad[NEXT] - quad)[:, None]
    shows = np.minimum(found.at(found.edge, points) / 0.3, 1)
    forward = np.minimum.accumulate(shows + 0.15, 1) * (seen > 0)[:, None]
    backward = np.minimum.accumulate(shows[:, ::-1] + 0.15, 1)[:, ::-1] * (seen[NEXT] > 0)[:, None]
    weights = shows * (0.2 + np.maximum(forward, backward))
    tips = quad + (unit(quad[NEXT] - quad) + unit(quad[PREVIOUS] - quad)) * 0.05 * outline.length
    return np.concatenate([points.reshape(-1, 2), tips]), np.concatenate([weights.ravel(), 4 * seen])
