"""The outline of every card, completed where other cards cover it."""

from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np

from vision.imaging.pyramid import Pyramid
from vision.net import Array
from vision.outlines.corners import CardMaps, Corners
from vision.outlines.geometry import NEXT, PREVIOUS, angle, bounds, holds, is_convex, norm, sides, unit
from vision.outlines.linking import USUAL_ASPECT, Group, parts, rings_of_four
from vision.outlines.scales import card_maps
from vision.scenes.observations import Box, Frame

FIRM = 0.4
"""The strength from which an outline is taken for a card without being recognised."""
_NEAR = np.stack(np.meshgrid(*[np.linspace(0.04, 0.11, 3)] * 2), -1).reshape(-1, 2)


@dataclass(frozen=True, eq=False)
class Outline:
    quad: Array
    """Four points, clockwise, starting with a short edge."""
    seen: Array
    """For each corner, the strength with which it was seen: 0 if it was inferred."""
    back: float = 0
    """The chance that the card lies face down."""

    @property
    def box(self) -> Box:
        return bounds(self.quad)

    @cached_property
    def length(self) -> float:
        return sides(self.quad)[1]

    @cached_property
    def strength(self) -> float:
        return 1 - float(np.prod(1 - self.seen))

    @property
    def whole(self) -> bool:
        return bool(self.seen.all())

    def corner_zones(self, reach: float = 1) -> Array:
        """Nine points just inside each corner, where an index would be."""
        ahead = unit(self.quad[NEXT] - self.quad) * (reach * self.length)
        return np.asarray(
            self.quad[:, None] + _NEAR[:, :1] * ahead[:, None] - _NEAR[:, 1:] * ahead[PREVIOUS, None]
        )

    def same_card(self, other: "Outline", tolerance: float = 0.07) -> bool:
        """Whether each corner seen here is one of the other's, to within a share of its length."""
        mine, theirs = self.quad[NEXT] - self.quad, other.quad[NEXT] - other.quad
        near = norm(self.quad[:, None] - other.quad) < tolerance * other.length
        return bool((near & (angle(mine[:, None], theirs) < 14))[self.seen > 0].any(1).all())


def card_outlines(frame: Frame) -> list[Outline]:
    """One outline for each face-up card of any deck. It reads nothing, and may miscount a tight fan."""
    found = outlines(card_maps(Pyramid(frame)))
    return [outline for outline in found if outline.strength >= FIRM and outline.back < 0.5]


def outlines(found: CardMaps, aspect: float | None = None) -> list[Outline]:
    """Faint ones included, the best seen first. `aspect` is a card's width over its length, if known."""
    corners = found.corners
    if not len(corners.points):
        return []
    rings = rings_of_four(found, aspect)
    upright = ([_portrait(dict(enumerate(ring)), corners)[place] for place in range(4)] for ring in rings)
    result = [Outline(corners.points[ring], corners.strengths[ring]) for ring in upright]
    models = _models(result)
    sizes = _expected_sizes(corners, models, aspect)
    free = sorted(set(range(len(corners.points))).difference(*rings))
    for group in parts(found, free, sizes, 0.08 if models else 0.2):
        result.append(_completed(_portrait(group, corners, sizes), corners, sizes))
    result.sort(key=lambda outline: -outline.seen.sum())
    return [replace(one, back=_back_chance(one, found)) for one in result if is_convex(one.quad)]


def _models(wholes: list[Outline]) -> list[Outline]:
    """The whole cards that may lend their size: clearly seen, and not a frame printed on another."""
    best = max((one.seen.sum() for one in wholes), default=0)
    clear = [one for one in wholes if one.seen.sum() > max(1.4, 0.7 * best) and is_convex(one.quad)]
    framed = np.asarray(holds(np.reshape([one.quad for one in clear], (-1, 4, 2))).any(0))
    return [one for one, is_frame in zip(clear, framed, strict=True) if not is_frame]


def _expected_sizes(corners: Corners, models: list[Outline], aspect: float | None) -> Array:
    """By corner and edge, how long the edge would be as a short side and as a long one."""
    if not models:
        mean = np.log(corners.lengths).mean(1)
        mean = (mean + np.average(mean, weights=corners.strengths**3)) / 2
        shape = np.sqrt(aspect or USUAL_ASPECT) ** np.array([1, -1])
        return np.asarray(np.exp(mean)[:, None, None] * np.ones((2, 1)) * shape)
    logs, weights = [], []
    for model in models:
        quad, (width, length) = model.quad, sides(model.quad)
        shape = np.array([aspect or width / length, 1])
        basis = np.array([quad[1] + quad[2] - quad[0] - quad[3], quad[2] + quad[3] - quad[0] - quad[1]]) / 2
        logs.append(np.log(shape / norm(corners.directions @ np.linalg.inv(basis) * shape)[..., None]))
        weights.append(model.seen.sum() ** 3 / (norm(corners.points - quad.mean(0)) + length) ** 2)
    return np.asarray(np.exp(np.einsum("mcek,mc->cek", logs, weights / np.sum(weights, 0))))


def _portrait(group: Group, corners: Corners, sizes: Array | None = None) -> Group:
    """Renumbers the places so that the edge from 0 to 1 is short."""
    long_first = sum(corners.long_ahead[corner] * (-1) ** place for place, corner in group.items())
    if len(group) >= 3:
        lengths = {
            place % 2: norm(corners.points[group[(place + 1) % 4]] - corners.points[corner])
            for place, corner in group.items()
            if (place + 1) % 4 in group
        }
        long_first = long_first / len(group) + 25 * np.log(lengths[0] / lengths[1])
    elif len(group) == 2 and sizes is not None:
        place = next(place for place in group if (place + 1) % 4 in group)
        reach = norm(corners.points[group[(place + 1) % 4]] - corners.points[group[place]])
        long_first += 25 * np.log(reach / sizes[group[place], 0].prod() ** 0.5) * (-1) ** place
    return {(place + int(long_first > 0)) % 4: corner for place, corner in group.items()}


def _completed(group: Group, corners: Corners, sizes: Array) -> Outline:
    quad, seen = np.zeros((4, 2)), np.zeros(4)
    places, members = list(group), list(group.values())
    quad[places], seen[places] = corners.points[members], corners.strengths[members]
    if len(group) < 4:
        across, down = _axes(group, corners, sizes)
        shape = np.array([0 * across, across, across + down, down])
        for place in set(range(4)) - set(places):
            anchors = [near for near in places if (near - place) % 2] or places
            quad[place] = np.mean(quad[anchors] - shape[anchors], 0) + shape[place]
    return Outline(quad, seen)


def _axes(group: Group, corners: Corners, sizes: Array) -> Array:
    """The vectors across and down a card. What was not measured is borrowed from a whole card nearby."""
    axes, logs = np.zeros((2, 2)), np.zeros(2)
    measured = {}
    for place, corner in group.items():
        order = [place % 2, 1 - place % 2]
        signs = np.array([[1, 1], [1, -1], [-1, -1], [-1, 1]])[place, :, None]
        axes[order] += corners.directions[corner] * signs * corners.strengths[corner]
        logs[order] += np.log(sizes[corner, [0, 1], order]) / len(group)
        if (following := group.get((place + 1) % 4)) is not None:
            measured[place % 2] = (corners.points[following] - corners.points[corner]) * signs[0]
    axes = unit(axes)
    for axis, vector in measured.items():
        logs += 0.7 * (np.log(norm(vector) + 1e-6) - logs[axis])
    axes *= np.exp(logs)[:, None]
    for axis, vector in measured.items():
        axes[axis] = vector
    return axes


def _back_chance(outline: Outline, found: CardMaps) -> float:
    """Judged just inside the corners that show, since the rest may be another card."""
    points = outline.corner_zones(3 if outline.whole else 1)[outline.seen > 0]
    back, face = (cv2.mean(found.at(plane, points))[0] for plane in (found.back, found.face))
    return back / (back + face + 1e-6)
