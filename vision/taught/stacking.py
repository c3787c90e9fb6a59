"""Works out which cards lie on which, and so what shows of each."""

from collections.abc import Sequence

import cv2
import numpy as np

from vision.taught.corners import Survey
from vision.taught.features import FACE_MASK, FINE
from vision.taught.geometry import NEXT, PREVIOUS, Array, Pyramid, depth, homography, mapped, rectangle, unit
from vision.taught.outlines import Outline

_ALONG = np.linspace(0.04, 0.96, 16)


def lying_on(outlines: Sequence[Outline], found: Survey) -> Array:
    """`[a, b]` is true where `a` covers part of `b`. The upper card's edges show within the other."""
    if not outlines:
        return np.zeros((0, 0), bool)
    points, weights = (
        np.array(part) for part in zip(*(_evidence(one, found) for one in outlines), strict=True)
    )
    support = np.zeros((len(outlines),) * 2)
    for index, outline in enumerate(outlines):
        inside = np.clip((depth(outline.quad, points) / outline.length - 0.012) / 0.025, 0, 1)
        printed_on_it = inside.mean(1) > 0.85
        support[:, index] = (inside * weights).sum(1) * ~printed_on_it
    return np.asarray((support > support.T) & (support > 0.15))


def visible_mask(quad: Array, covers: Sequence[Array], pyramid: Pyramid) -> Array:
    """Over the finest picture of a card: 1 where it is in the frame, and under none of the `covers`."""
    mask = FACE_MASK.copy()
    to_card = homography(quad, rectangle(FINE))
    to_frame = np.linalg.inv(to_card)
    for cover in covers:
        if (part := _part_within(cover, quad)) is not None:
            points = np.rint(mapped(to_card, part) * 16).astype(np.int32)
            cv2.fillConvexPoly(mask, points, (0,), shift=4)
            cv2.polylines(mask, [points], True, (0,), 2, shift=4)
    if (quad < 0).any() or (quad > (pyramid.width, pyramid.height)).any():
        grid = mapped(to_frame, np.stack(np.meshgrid(np.arange(FINE[0]), np.arange(FINE[1])), -1))
        mask &= ((grid >= 0) & (grid < (pyramid.width, pyramid.height))).all(2)
    return mask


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
