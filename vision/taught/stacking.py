"""Works out which cards lie on which, and so what shows of each."""

from collections.abc import Mapping, Sequence
from typing import Generic, TypeVar

import cv2
import numpy as np

from vision.taught.corners import Survey
from vision.taught.features import FACE_MASK, FINE
from vision.taught.geometry import (
    NEXT,
    PREVIOUS,
    Array,
    Pyramid,
    depth,
    homography,
    mapped,
    norm,
    rectangle,
    sides,
    unit,
)
from vision.taught.outlines import Outline

Key = TypeVar("Key")
_ALONG = np.linspace(0.04, 0.96, 16)


class Stack(Generic[Key]):
    """Of two outlines that overlap, the upper is the one whose edges and corners show within the other."""

    def __init__(self, found: Survey) -> None:
        self._found = found
        self._outlines: dict[Key, Outline] = {}
        self._evidence: dict[Key, tuple[Array, Array]] = {}
        self._on: dict[Key, list[Key]] = {}

    def put(self, outlines: Mapping[Key, Outline]) -> None:
        if not outlines:
            return
        self._outlines |= outlines
        self._evidence |= {key: _evidence(outline, self._found) for key, outline in outlines.items()}
        self._quads = np.array([outline.quad for outline in self._outlines.values()])
        self._points, self._weights = (np.array(part) for part in zip(*self._evidence.values(), strict=True))
        self._on.clear()

    def outline(self, key: Key) -> Outline | None:
        return self._outlines.get(key)

    def on(self, key: Key) -> list[Key]:
        if key not in self._on:
            self._on[key] = self._above(self._outlines[key].quad, *self._evidence[key])
        return self._on[key]

    def above(self, outline: Outline) -> list[Key]:
        """What would lie on an outline that is not in the stack."""
        return self._above(outline.quad, *_evidence(outline, self._found)) if self._outlines else []

    def _above(self, quad: Array, points: Array, weights: Array) -> list[Key]:
        length = sides(quad)[1]
        near = np.flatnonzero(norm(self._quads.mean(1) - quad.mean(0)) < 1.4 * length)
        theirs = _support(depth(quad, self._points[near]) / length, self._weights[near])
        mine = _support(depth(self._quads[near], points) / length, weights)
        keys = list(self._outlines)
        return [keys[place] for place in near[(theirs > mine) & (theirs > 0.15)]]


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


def _evidence(outline: Outline, found: Survey) -> tuple[Array, Array]:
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
