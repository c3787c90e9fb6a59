"""Turns proposals into single tokens and crates, each checked in a close-up and given its colour."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from vision.board.closeups import Closeups, look_twice
from vision.board.colour_sampling import Colour, token_colour
from vision.board.colours import SAME_COLOUR, colour_distance, colour_of
from vision.board.light import Pair
from vision.board.pooling import features, pooled
from vision.board.proposals import Proposal
from vision.board.segmentation import BOARD, CRATE, HEAP, TOKEN, Segmentation, block_centres, by_block
from vision.scenes.observations import Frame

_SLIGHTEST, _FILLED = 0.02, 0.5
_UNCHANGED = 14
"""In grey levels. A thing that differs from the board's picture by less is in that picture too."""


@dataclass(frozen=True)
class Detection:
    """Something that may be a token or a crate. Places are x + iy, in pixels of the view."""

    foot: complex
    middle: complex
    width: float
    token: float
    crate: float
    """The chances of each."""
    heaped: float
    """The chance that it is in a heap, if it is a crate."""
    colour: Colour
    """Blue, green and red, in the light of the whitened picture."""
    in_picture: bool
    blocks: Frame = field(compare=False)
    """The centres of the blocks that it shows in."""
    area: float = 1.0
    """Of a crate, over that of the usual one."""
    fill: float | None = None
    """The share of it that has the crates' colour, if that colour is known."""

    @property
    def confidence(self) -> float:
        return self.token + self.crate

    @property
    def is_filled(self) -> bool:
        return (self.fill or 0) > _FILLED

    @property
    def settled(self) -> bool:
        """Whether another frame is unlikely to show it as something else."""
        return max(self.token, self.crate, 1 - self.confidence) > 0.9

    def enlarged(self, factor: float) -> "Detection":
        return replace(
            self,
            foot=self.foot * factor,
            middle=self.middle * factor,
            width=self.width * factor,
            blocks=self.blocks * factor,
        )


def detected(proposals: Sequence[Proposal], maps: Segmentation, pair: Pair, empty: Frame) -> list[Detection]:
    """One for each proposal."""
    close, small = look_twice(pair, proposals), Pair(by_block(pair.seen), by_block(pair.expected))
    chances, small_empty = pooled(features(proposals, close, maps, small)), by_block(empty)
    return [
        _detection(each, close.of(number), chances[number], maps, small, small_empty)
        for number, each in enumerate(proposals)
    ]


def _detection(
    proposal: Proposal, close: Closeups, chances: Frame, maps: Segmentation, small: Pair, empty: Frame
) -> Detection:
    width, blocks = float(close.widths), np.unravel_index(proposal.blocks, maps.heat.shape)
    weights, around = proposal.weights(maps, width), proposal.around(1.1 * width)
    inner, bare = weights >= 0.1 * weights.max(), maps.kinds[BOARD][around] > 0.7
    own, crate = small.seen[blocks][inner], float(chances[CRATE] + chances[HEAP])
    return Detection(
        foot=complex(close.feet),
        middle=complex(close.middles),
        width=width,
        token=float(chances[TOKEN]),
        crate=crate,
        heaped=float(chances[HEAP]) / (crate + 1e-6),
        colour=token_colour(own, weights[inner], small.seen[around][bare], empty[around][bare]),
        in_picture=bool(np.abs(own - small.expected[blocks][inner]).mean() < _UNCHANGED),
        blocks=block_centres(*maps.heat.shape)[blocks],
    )


def distinct(detections: Sequence[Detection]) -> list[Detection]:
    """Most confident first. Two proposals can be on one thing, which then has the blocks of both."""
    kept: list[Detection] = []
    for each in sorted(detections, key=lambda each: -each.confidence):
        if each.confidence < _SLIGHTEST:
            break
        near = (
            number for number, other in enumerate(kept) if abs(each.middle - other.middle) < 3 * each.width
        )
        twin = next((number for number in near if _same(each, kept[number])), None)
        if twin is None:
            kept.append(each)
        else:
            kept[twin] = replace(kept[twin], blocks=np.r_[kept[twin].blocks, each.blocks])
    return kept


def _same(one: Detection, other: Detection) -> bool:
    width = max(one.width, other.width)
    feet, middles = abs(one.foot - other.foot) / width, abs(one.middle - other.middle) / width
    if min(feet, middles) > 0.65:
        return False
    if one.crate > one.token and other.crate > other.token:
        return middles < 0.55
    alike = colour_distance(colour_of(*one.colour), colour_of(*other.colour)) < 0.8 * SAME_COLOUR
    return alike or min(feet, middles) < 0.25
