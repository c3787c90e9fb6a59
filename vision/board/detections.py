"""Turns proposals into single tokens and crates, each checked in a close-up and given its colour."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import cv2
import numpy as np

from vision.board.closeups import Closeups, look_closely
from vision.board.colour_sampling import Colour, token_colour
from vision.board.colours import SAME_COLOUR, colour_distance, colour_of
from vision.board.light import Pair
from vision.board.proposals import Proposal
from vision.board.segmentation import BLOCK, BOARD, CRATE, HEAP, KINDS, TOKEN, Segmentation, block_centres
from vision.scenes.observations import Frame

_SLIGHTEST = 0.02
_SETTLED = 0.9
_FAINT_CHANGE = 15, 32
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
    likeness: float
    """The correlation of the view with the board's picture there. Near 1, it is probably printed."""
    blocks: Frame = field(compare=False)
    """The centres of the blocks that it shows in."""
    area: float = 1.0
    """Of a crate, over that of the usual one."""

    @property
    def confidence(self) -> float:
        return self.token + self.crate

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
    """One for each proposal. An unclear close-up is averaged with its mirror image: test-time augmentation."""
    spots, widths = np.array([each.spot for each in proposals]), np.array([each.width for each in proposals])
    close = look_closely(pair, spots, widths)
    unclear = np.maximum(close.kinds.max(0), close.kinds[CRATE] + close.kinds[HEAP]) < _SETTLED
    for answer, again in zip(close, look_closely(pair, spots[unclear], widths[unclear], True), strict=True):
        answer[..., unclear] = (answer[..., unclear] + again) / 2
    seen, expected, empty = (
        cv2.resize(image, maps.heat.shape[::-1], interpolation=cv2.INTER_AREA).astype(np.float32)
        for image in (pair.seen, pair.expected, empty)
    )
    return [
        _detection(
            each, Closeups(*(answer[..., number] for answer in close)), maps, Pair(seen, expected), empty
        )
        for number, each in enumerate(proposals)
    ]


def _detection(
    proposal: Proposal, close: Closeups, maps: Segmentation, small: Pair, empty: Frame
) -> Detection:
    spot, middle, width = proposal.spot, complex(close.middles), float(close.widths)
    row, column, reach = int(spot.imag // BLOCK), int(spot.real // BLOCK), round(1.1 * width / BLOCK)
    around = np.s_[max(row - reach, 0) : row + reach + 1, max(column - reach, 0) : column + reach + 1]
    blocks = np.unravel_index(proposal.blocks, maps.heat.shape)
    kinds = maps.kinds.reshape(KINDS, -1)[:, proposal.blocks]
    centres = block_centres(*maps.heat.shape)[blocks]
    gaps = np.abs(centres - spot) / width
    weights = (1.02 - kinds[BOARD]) ** 2 / (1 + (gaps / 0.42) ** 6)
    inner, bare = weights >= 0.1 * weights.max(), maps.kinds[BOARD][around] > 0.7
    own = small.seen[blocks][inner]
    colour = token_colour(own, weights[inner], small.seen[around][bare], empty[around][bare])
    far = np.average(kinds, 1, weights)
    differences = np.abs(small.seen[blocks] - small.expected[blocks])
    chances = _pooled(
        close.kinds, far, proposal.heat, float(np.sort(differences.max(1))[int(0.9 * (len(differences) - 1))])
    )
    return Detection(
        foot=complex(close.feet),
        middle=middle,
        width=width,
        token=float(chances[TOKEN]),
        crate=float(chances[CRATE]),
        heaped=float(
            np.mean([each[HEAP] / (each[HEAP] + each[CRATE] + 1e-6) for each in (close.kinds, far)])
        ),
        colour=colour,
        in_picture=bool(differences[inner].mean() < _UNCHANGED),
        likeness=_likeness(small, blocks),
        blocks=centres,
    )


def _likeness(small: Pair, blocks: tuple[Frame, ...]) -> float:
    """Over those blocks' bounding box, and one block more on each side."""
    rows, columns = (slice(max(0, places.min() - 1), places.max() + 2) for places in blocks)
    seen, expected = (
        image[rows, columns] - image[rows, columns].mean((0, 1)) for image in (small.seen, small.expected)
    )
    return float((seen * expected).sum() / np.sqrt((seen**2).sum() * (expected**2).sum() + 1))


def _pooled(close: Frame, far: Frame, heat: float, change: float) -> Frame:
    """The product of the two nets' chances of each kind.

    A thing without a middle is no whole token or crate, and one that hardly differs from the picture is no token.
    """
    chances = (close + 0.003) * (far + 0.01) ** 0.7
    chances[CRATE] = (close[CRATE] + close[HEAP] + 0.003) * (far[CRATE] + far[HEAP] + 0.01) ** 0.7
    chances[HEAP] = 0
    chances[[TOKEN, CRATE]] *= heat + 0.02
    chances[TOKEN] *= np.exp(np.interp(change, _FAINT_CHANGE, (-10, 0)))
    return np.asarray(chances / chances.sum())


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
