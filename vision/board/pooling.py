"""Runs the tiny net that weighs all that is known of a proposal, and gives the chance of each kind of thing.

The other two nets are each too sure of themselves. This one was fitted to their answers on scenes that they had
not seen, so its chances can be taken at their word.
"""

from collections.abc import Sequence

import numpy as np

from vision.board.closeups import Closeups
from vision.board.colours import colour_of
from vision.board.light import Pair
from vision.board.proposals import Proposal
from vision.board.segmentation import BLOCK, COVER, CRATE, HEAP, KINDS, Segmentation
from vision.net import MODELS, shared_net, softmax
from vision.scenes.observations import Frame

FEATURES = 2 * KINDS + 14
MODEL = MODELS / "board" / "pooling.onnx"

_BATCH = 16


def pooled(rows: Frame) -> Frame:
    """A row of chances, one for each kind, for each row of `features`."""
    return softmax(shared_net(MODEL).run_in_batches(rows, _BATCH)) if len(rows) else np.zeros((0, KINDS))


def features(proposals: Sequence[Proposal], close: Closeups, maps: Segmentation, small: Pair) -> Frame:
    """A row for each proposal. `small` has a pixel for each block."""
    rows = [_features(each, close.of(number), maps, small) for number, each in enumerate(proposals)]
    return np.array(rows, np.float32).reshape(-1, FEATURES)


def _features(proposal: Proposal, close: Closeups, maps: Segmentation, small: Pair) -> Frame:
    width, blocks = float(close.widths), np.unravel_index(proposal.blocks, maps.heat.shape)
    weights, area = proposal.weights(maps, width), (width / BLOCK) ** 2
    far = np.average(maps.kinds.reshape(KINDS, -1)[:, proposal.blocks], 1, weights)
    near, wide = proposal.around(1.1 * width), proposal.around(2.5 * width)
    changes = np.abs(small.seen[blocks] - small.expected[blocks]).max(1)
    amounts = [
        proposal.heat + 0.02,
        maps.kinds[COVER][near].mean() + 0.01,
        maps.kinds[COVER][wide].mean() + 0.01,
        (maps.kinds[CRATE][near] + maps.kinds[HEAP][near]).sum() / area + 0.1,
        len(weights) / area,
        width / proposal.width,
        width / 28,
        abs(complex(close.middles) - proposal.spot) / width + 0.05,
        np.sort(changes)[int(0.9 * (len(changes) - 1))] / 40 + 0.1,
        np.average(changes, weights=weights) / 40 + 0.1,
        1.02 - _likeness(small, blocks),
    ]
    colour = np.subtract(colour_of(*np.average(small.seen[blocks], 0, weights).tolist()), (0, 0, 6)) / 2
    return np.asarray(
        np.r_[np.log(close.kinds + 0.002) / 2, np.log(far + 0.005) / 2, np.log(amounts), colour]
    )


def _likeness(small: Pair, blocks: tuple[Frame, ...]) -> float:
    """The correlation of the view with the board's picture, around those blocks. Near 1, they show only print."""
    rows, columns = (slice(max(0, places.min() - 1), places.max() + 2) for places in blocks)
    seen, expected = (
        image[rows, columns] - image[rows, columns].mean((0, 1)) for image in (small.seen, small.expected)
    )
    return float((seen * expected).sum() / np.sqrt((seen**2).sum() * (expected**2).sum() + 1))
