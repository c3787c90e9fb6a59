"""Fits the pooling net to what the two shipped board nets say, and writes WORK/pooling.onnx.

The scenes in WORK must be new to both of those nets.

python -m training.board.train_pooling WORK --steps 1500
"""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy

from training.board import store
from training.common import runs
from training.common.export import export
from training.common.fitting import fit
from vision.board import segmentation
from vision.board.closeups import look_twice
from vision.board.light import Pair
from vision.board.pooling import FEATURES, features
from vision.board.proposals import proposals_in
from vision.board.segmentation import BOARD, CRATE, HEAP, KINDS, Segmentation, by_block, prepared
from vision.net import Net as Onnx

BATCH = 512
_SEAM = 0.4
"""In widths. A crate's middle that is further than this from the true one is a seam or a scrap of it."""


class Net(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.body = nn.Sequential(nn.Linear(FEATURES, 24), nn.Tanh())
        self.head = nn.Linear(24, KINDS)

    def forward(self, rows: Tensor) -> Tensor:
        return self.head(self.body(rows))


def examples(work: Path) -> tuple[Tensor, Tensor]:
    """The features of every proposal, and the kind of thing that it is on."""
    segmenter, rows, kinds = Onnx(segmentation.MODEL), [], []
    for seen, expected, owned, things in store.load(work):
        pair, owners = Pair(store.decoded(seen), store.decoded(expected)), store.decoded(owned)
        maps = Segmentation.of(segmenter.run(prepared(pair)[None])[0])
        proposals = proposals_in(maps)
        close = look_twice(pair, proposals)
        rows.append(features(proposals, close, maps, Pair(by_block(pair.seen), by_block(pair.expected))))
        for proposal, middle in zip(proposals, close.middles, strict=True):
            owner = store.owner_at(owners, proposal.spot)
            kind = store.kinds_by_owner(things[:, 6])[owner]
            if kind == CRATE:
                crates = things[np.isin(things[:, 6], (CRATE, HEAP))]
                gaps = np.abs(crates[:, :2] @ (1, 1j) - middle) / crates[:, 4]
                kind = CRATE if gaps.min() < _SEAM else BOARD
            kinds.append(kind)
    return torch.from_numpy(np.concatenate(rows)), torch.tensor(kinds)


def _batches(rows: Tensor, kinds: Tensor) -> Iterator[tuple[Tensor, Tensor]]:
    while True:
        chosen = torch.randint(len(rows), (BATCH,))
        yield rows[chosen], kinds[chosen]


def _losses(net: nn.Module, batch: tuple[Tensor, Tensor]) -> dict[str, Tensor]:
    return {"kind": cross_entropy(net(batch[0]).float(), batch[1])}


def main() -> None:
    run, net = runs.start(__doc__), Net()
    fit(net, _batches(*examples(run.work)), _losses, run.steps, run.work / "pooling.pt", run.rate)
    export(net, {"rows": torch.randn(4, FEATURES)}, run.work / "pooling.onnx", free_axes=(0,))


if __name__ == "__main__":
    main()
