"""Picks, from the segmentation, one spot on each thing that may be a token or a crate."""

from typing import NamedTuple

import numpy as np

from vision.board.segmentation import BLOCK, BOARD, CRATE, DIE, HEAP, TOKEN, Segmentation, block_centres
from vision.net import non_maximum_suppression
from vision.scenes.observations import Frame

_MOST = 200
_FAINTEST = 0.08
_LEAST_SUPPORT, _AMPLE = 0.07, 0.12
"""In squares of its width: how much of a thing must show, and must if the net gave it no middle."""


class Proposal(NamedTuple):
    spot: complex
    """On the thing itself, as near to its middle as can be seen."""
    width: float
    heat: float
    blocks: Frame
    """The flat indices of the blocks that voted for it."""

    def weights(self, maps: Segmentation, width: float) -> Frame:
        """How much each of its blocks says about it, if it is that wide."""
        gaps = np.abs(block_centres(*maps.heat.shape).ravel()[self.blocks] - self.spot) / width
        return np.asarray((1.02 - maps.kinds[BOARD].ravel()[self.blocks]) ** 2 / (1 + (gaps / 0.42) ** 6))

    def around(self, reach: float) -> tuple[slice, slice]:
        """The rows and columns of the blocks within that many pixels."""
        row, column, steps = int(self.spot.imag // BLOCK), int(self.spot.real // BLOCK), round(reach / BLOCK)
        return slice(max(row - steps, 0), row + steps + 1), slice(max(column - steps, 0), column + steps + 1)


def proposals_in(maps: Segmentation) -> list[Proposal]:
    """Each block of a thing votes for the thing's middle, and the votes go through non-maximum suppression."""
    piece = maps.kinds[[TOKEN, CRATE, HEAP]].sum(0)
    thing = piece + maps.kinds[DIE]
    blocks = np.flatnonzero((piece > 0.03) & (thing > np.where(maps.heat > _FAINTEST, 0.25, 0.5)))
    centres, votes, widths, heats, chances = (
        field.ravel()[blocks]
        for field in (block_centres(*piece.shape), maps.middles, maps.widths, maps.heat, piece)
    )
    points, found = np.c_[votes.real, votes.imag], list[Proposal]()
    for voters in non_maximum_suppression(
        points, heats + 0.05 * chances, np.maximum(0.42 * widths, 5), _MOST
    ):
        best = voters[0]
        middle, width = complex(votes[best]), float(widths[best])
        support = len(voters) * BLOCK**2 / width**2
        if support > _LEAST_SUPPORT and (
            heats[best] > _FAINTEST or support * chances[voters].mean() > _AMPLE
        ):
            nearest = complex(centres[voters[np.abs(centres[voters] - middle).argmin()]])
            spot = middle if abs(nearest - middle) < BLOCK else nearest
            found.append(Proposal(spot, width, float(heats[best]), blocks[voters]))
    return found
