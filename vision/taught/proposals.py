"""Other outlines to try, where the corner net's own did not lead to a name."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from vision.taught.geometry import NEXT, PREVIOUS, Array, depth, is_convex, norm, sides, unit
from vision.taught.outlines import Outline

GUESSED = 0.3
"""The strength given to a corner that is only expected."""
USUAL_STEP = 0.17
"""How far apart cards lie in a fan, in card lengths."""


def reshaped(outline: Outline, model: Outline | None, aspect: float) -> Iterator[Outline]:
    """The card rebuilt on its best edge, and on its best corners with the size of a `model` nearby."""
    quad, seen = outline.quad, outline.seen
    ahead, behind = unit(quad[NEXT] - quad), unit(quad[PREVIOUS] - quad)
    if outline.whole and np.divide(*sides(quad)) > 1.1 * aspect:
        yield replace(outline, quad=quad[NEXT], seen=seen[NEXT])
    first = int((seen * seen[NEXT]).argmax())
    second = NEXT[first]
    if seen[first] and seen[second]:
        edge = quad[second] - quad[first]
        for ratio in (1 / aspect, aspect):
            down = unit(behind[first] + ahead[second]) * norm(edge) * ratio
            if model is None or abs(np.log(norm(edge) * max(1, ratio) / model.length)) < 0.3:
                yield _spanned(quad[first], edge, down, seen[[first, second]], ratio < 1)
    width, length = sides((model or outline).quad)
    for place in np.argsort(-seen)[: min(2, np.count_nonzero(seen))]:
        for across, along in ((width, length), (length, width))[:: 1 - 2 * (place % 2)]:
            yield _spanned(
                quad[place], ahead[place] * across, behind[place] * along, seen[[place]], across > along
            )


def beneath(card: Outline, covers: Sequence[Outline]) -> Iterator[Outline]:
    """Where the next card down would lie, were this one in a fan. It goes on as the card above it began."""
    above = min(covers, key=lambda other: float(norm(other.quad.mean(0) - card.quad.mean(0))), default=None)
    if above is not None:
        middles = (card.quad + card.quad[NEXT]) / 2
        quad = np.roll(card.quad, 2 * int(depth(above.quad, middles[[3, 1]]).argmin()), 0)
        theirs = min(above.quad, np.roll(above.quad, 2, 0), key=lambda other: float(norm(other - quad).sum()))
        mine, upper = quad @ (1, 1j), theirs @ (1, 1j)
        turn = (mine[3] - mine[0]) / (upper[3] - upper[0])
        anchor = 0 if abs(mine[0] - upper[0]) > abs(mine[3] - upper[3]) else 3
        if abs(np.angle(turn)) < 0.5 and abs(mine[anchor] - upper[anchor]) < 0.6 * card.length:
            moved = mine[anchor] + (mine - upper[anchor]) * turn / abs(turn)
            yield _expected(np.column_stack([moved.real, moved.imag]))
    for quad in (card.quad, np.roll(card.quad, 2, 0)):
        for step in (1, 1.5, 0.65):
            yield _expected(quad + unit(quad[0] - quad[1]) * card.length * USUAL_STEP * step)


def is_new(outline: Outline, tried: Sequence[Array]) -> bool:
    def is_near(quad: Array) -> bool:
        away = min(float(norm(outline.quad - np.roll(quad, turn, 0)).max()) for turn in (0, 2))
        return away < 0.05 * outline.length

    return is_convex(outline.quad) and not any(map(is_near, tried))


def _expected(quad: Array) -> Outline:
    return Outline(quad, np.array([GUESSED, 0, 0, GUESSED]))


def _spanned(corner: Array, ahead: Array, behind: Array, strengths: Array, long_ahead: bool) -> Outline:
    quad = corner + np.array([0 * ahead, ahead, ahead + behind, behind])
    seen = np.pad(strengths, (0, 4 - len(strengths)))
    return Outline(quad[NEXT], seen[NEXT]) if long_ahead else Outline(quad, seen)
