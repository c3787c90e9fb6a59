"""Runs the net that takes a close look at one spot of the board. It knows shapes far better than the first net.

It gives eleven numbers: the logits of the kind of thing that the spot is on, and, for a token or crate, the
ways to its middle and to its foot, and the log of its width.
"""

from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from vision.board.light import Pair
from vision.board.proposals import Proposal
from vision.board.segmentation import KINDS, USUAL_WIDTH, WAY_UNIT, prepared
from vision.net import MODELS, shared_net, softmax
from vision.scenes.observations import Frame

SIDE = 56
ZOOM = 0.78
OUTPUTS = KINDS + 5
MODEL = MODELS / "board" / "closeups.onnx"

_BATCH = 2
_CLEAR = 0.9


class Closeups(NamedTuple):
    """An entry for each spot, as `Segmentation` has for each block."""

    kinds: Frame
    middles: Frame
    feet: Frame
    widths: Frame

    def of(self, number: int) -> "Closeups":
        return Closeups(*(answer[..., number] for answer in self))


def distance_for(width: float) -> float:
    """How many times further than usual to look from, so that things of any width are about the same size."""
    return min(max(width / 26, 0.7), 2.2)


def closeup(pair: Pair, spot: complex, step: complex, mirrored: bool = False) -> Frame:
    """The planes around a spot. `step` is the way in the view from one of their pixels to the next on the right."""
    down = step * (-1j if mirrored else 1j)
    origin = spot - (step + down) * (SIDE - 1) / 2
    matrix = np.array([[step.real, down.real, origin.real], [step.imag, down.imag, origin.imag]])
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    seen, expected = (
        cv2.warpAffine(image, matrix, (SIDE, SIDE), flags=flags, borderMode=cv2.BORDER_REPLICATE)
        for image in (pair.seen, pair.expected)
    )
    return prepared(Pair(seen, expected))


def look_twice(pair: Pair, proposals: Sequence[Proposal]) -> Closeups:
    """An unclear close-up is averaged with its mirror image: test-time augmentation."""
    spots, widths = np.array([each.spot for each in proposals]), np.array([each.width for each in proposals])
    first = _look(pair, spots, widths, mirrored=False)
    unclear = first.kinds.max(0) < _CLEAR
    for answer, again in zip(first, _look(pair, spots[unclear], widths[unclear], mirrored=True), strict=True):
        answer[..., unclear] = (answer[..., unclear] + again) / 2
    return first


def _look(pair: Pair, spots: Frame, widths: Frame, mirrored: bool) -> Closeups:
    distances = np.array([distance_for(width) for width in widths])
    planes = [closeup(pair, spot, far / ZOOM, mirrored) for spot, far in zip(spots, distances, strict=True)]
    fields = (
        shared_net(MODEL).run_in_batches(np.stack(planes), _BATCH).T if planes else np.zeros((OUTPUTS, 0))
    )
    down = -1j if mirrored else 1j
    middles, feet = (
        spots + distances * WAY_UNIT * (fields[i] + down * fields[i + 1]) for i in (KINDS, KINDS + 2)
    )
    widths = distances * USUAL_WIDTH * np.exp(np.clip(fields[-1], -2, 2))
    return Closeups(softmax(fields[:KINDS], 0), middles, feet, widths)
