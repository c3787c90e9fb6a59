"""Decides which corners belong to one card."""

import numpy as np

from vision.outlines.corners import Survey
from vision.outlines.geometry import NEXT, Array, angle, norm

Group = dict[int, int]
"""A card's corners by their place round it, clockwise from 0 to 3. Any corner may have place 0."""

USUAL_ASPECT = 0.68
DEAREST_CARD, DEAREST_LINK = 42, 15
DEAREST_PLAIN_CARD = 130
"""For a ring whose edges show all the way round. A steep view makes a card this unlikely."""
_ACROSS = np.linspace(0.12, 0.88, 20, dtype=np.float32)
_CHOICES, _MOST_RINGS = 4, 400


def whole_cards(found: Survey, aspect: float | None = None) -> list[list[int]]:
    """Rings of four corners, clockwise, the most convincing first. No corner is in two."""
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
    likely = np.argsort(totals)[: min(np.count_nonzero(totals < DEAREST_PLAIN_CARD), _MOST_RINGS)]
    if not len(likely):
        return []
    rings, totals = rings[likely], totals[likely]
    long_first = np.sign(lengths[likely] @ (1, -1, 1, -1)) * (corners.long_ahead[rings] @ (1, -1, 1, -1))
    doubts = 30 * _crossed(found, quads[likely]) + np.clip(-long_first, 0, 10)
    taken: set[int] = set()
    cards = []
    for place in np.argsort(totals + doubts + 60 * np.maximum(0.5 - corners.strengths[rings].min(1), 0)):
        ring, is_usual = rings[place].tolist(), totals[place] + doubts[place] < DEAREST_CARD
        if taken.isdisjoint(ring) and (is_usual or (doubts[place] < 12 and _is_plain(found, ring))):
            taken.update(ring)
            cards.append(ring)
    return cards


def parts(found: Survey, free: list[int], sizes: Array, slack: float) -> list[Group]:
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


def _crossed(found: Survey, quads: Array) -> Array:
    """From 0 to 1: whether card edges run right across each quad, as when it spans part of a row.

    One such edge counts for little, since it may be the foot of a picture printed on the card.
    """
    near, far = (
        quads[:, a, None] + _ACROSS[:, None] * (quads[:, b] - quads[:, a])[:, None]
        for a, b in ((0, 1), (3, 2))
    )
    grid = near[:, None] + _ACROSS[:, None, None] * (far - near)[:, None]
    edges = found.at(found.edge, grid.reshape(len(quads), -1, 2)).reshape(grid.shape[:3])
    lines = np.clip((np.stack([edges.mean(1), edges.mean(2)]) - 0.1) / 0.2, 0, 1)
    rises = np.diff(lines, prepend=0).clip(0).sum(2).max(0)
    return np.asarray(np.interp(rises, (0, 1, 2), (0, 0.35, 1)))


def _is_plain(found: Survey, ring: list[int]) -> bool:
    quad = found.corners.points[ring]
    return bool(
        found.corners.strengths[ring].min() > 0.3
        and _edge_shares(found, quad, quad[NEXT] - quad).min() > 0.85
    )


def _edge_shares(found: Survey, starts: Array, spans: Array) -> Array:
    """Along how much of each line a card's edge shows."""
    path = starts[:, None] + np.linspace(0.1, 0.9, 10)[:, None] * spans[:, None]
    return np.asarray(np.minimum(found.at(found.edge, path) / 0.25, 1).mean(1))


def _place(group: Group, corner: int) -> int:
    return next(place for place, member in group.items() if member == corner)


def _link_costs(found: Survey, sizes: Array, slack: float) -> Array:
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
