"""Decides which corners belong to one card."""

import numpy as np

from vision.net import Array
from vision.outlines.corners import CardMaps
from vision.outlines.geometry import NEXT, angle, norm

Group = dict[int, int]
"""A card's corners by their place round it, clockwise from 0 to 3. Any corner may have place 0."""

USUAL_ASPECT = 0.68
DEAREST_CARD, DEAREST_LINK = 42, 15
_CHOICES = 4


def rings_of_four(found: CardMaps, aspect: float | None = None) -> list[list[int]]:
    """The corners of each card that shows all four, clockwise, the most convincing first. No corner is in two."""
    corners = found.corners
    if len(corners.points) < 4:
        return []
    costs = _link_costs(found, corners.lengths[..., None], 0.45)
    choices = np.argsort(costs, axis=1)[:, :_CHOICES]
    rings = np.arange(len(costs))[:, None]
    for _ in range(3):
        rings = np.column_stack([np.repeat(rings, _CHOICES, 0), choices[rings[:, -1]].ravel()])
        rings = rings[costs[rings[:, -2], rings[:, -1]] < DEAREST_CARD]
    rings = rings[rings.argmin(1) == 0]
    quads = corners.points[rings]
    lengths = np.log(norm(quads[:, NEXT] - quads) + 1e-6)
    shape = -np.abs(lengths @ (0.5, -0.5, 0.5, -0.5)) - np.log(aspect or USUAL_ASPECT)
    totals = costs[rings, rings[:, NEXT]].sum(1) + (shape / (0.1 if aspect else 0.13)) ** 2
    long_first = np.sign(lengths @ (1, -1, 1, -1)) * (corners.long_ahead[rings] @ (1, -1, 1, -1))
    totals += np.clip(-long_first, 0, 10)
    rings, totals = rings[totals < DEAREST_CARD], totals[totals < DEAREST_CARD]
    taken: set[int] = set()
    cards = []
    faintness = np.maximum(0.5 - corners.strengths[rings].min(1), 0)
    for ring in rings[np.argsort(totals + 60 * faintness)].tolist():
        if taken.isdisjoint(ring):
            taken.update(ring)
            cards.append(ring)
    return cards


def parts(found: CardMaps, free: list[int], sizes: Array, slack: float) -> list[Group]:
    """Joins the free corners along edges, given the lengths that each edge of each corner may have."""
    groups = {corner: {0: corner} for corner in free}
    costs = _link_costs(found, sizes, slack)[np.ix_(free, free)]
    for flat in np.argsort(costs, axis=None)[: np.count_nonzero(costs < DEAREST_LINK)].tolist():
        first, second = free[flat // len(free)], free[flat % len(free)]
        one, other = groups[first], groups[second]
        turn = _place(one, first) + 1 - _place(other, second)
        joined = {(place + turn) % 4: corner for place, corner in other.items()} | one
        if one is not other and len(joined) == len(one) + len(other):
            groups.update(dict.fromkeys(joined.values(), joined))
    return list({id(group): group for group in groups.values()}.values())


def _edge_shares(found: CardMaps, starts: Array, spans: Array) -> Array:
    """Along how much of each line a card's edge shows."""
    path = starts[:, None] + np.linspace(0.1, 0.9, 10)[:, None] * spans[:, None]
    return np.asarray(np.minimum(found.at(found.edge, path) / 0.25, 1).mean(1))


def _place(group: Group, corner: int) -> int:
    return next(place for place, member in group.items() if member == corner)


def _link_costs(found: CardMaps, sizes: Array, slack: float) -> Array:
    """`[a, b]` is how unlikely it is that `b` follows `a` clockwise. `slack` is a share of the length."""
    corners = found.corners
    ahead, behind = corners.directions[:, 0], corners.directions[:, 1]
    spans = corners.points[None] - corners.points[:, None]
    reach = norm(spans) + 1e-6
    facing = np.minimum((spans * ahead[:, None]).sum(-1), -(spans * behind[None]).sum(-1)) > 0.95 * reach
    table = np.full(facing.shape, np.inf)
    first, second = np.nonzero(facing & (reach < 3 * sizes[:, 0].max(1)[:, None]))
    if not len(first):
        return table
    spans, reach = spans[first, second], reach[first, second]
    costs = (angle(ahead[first], spans) ** 2 + angle(behind[second], -spans) ** 2) / 4.5**2
    misfits = (np.log(reach[:, None] ** 2 / (sizes[first, 0] * sizes[second, 1])) / (2 * slack)) ** 2
    if sizes.shape[2] == 2:
        is_long = (corners.long_ahead[first] - corners.long_ahead[second])[:, None]
        misfits += np.logaddexp(0, is_long * (1, -1))
    costs += misfits.min(1)
    costs += (angle(behind[first], ahead[second]) / 10) ** 2
    costs -= 2 * np.log(corners.strengths[first] * corners.strengths[second])
    table[first, second] = costs + 6 * (1 - _edge_shares(found, corners.points[first], spans))
    return table
