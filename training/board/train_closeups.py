"""Trains the close-up net on the scenes in WORK, and writes WORK/closeups.onnx.

python -m training.board.train_closeups WORK --steps 3000
"""

import cmath
from collections.abc import Iterator

import cv2
import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn
from torch.nn.functional import cross_entropy, smooth_l1_loss

from training.board import store
from training.board.batches import shuffled_batches
from training.board.store import COVER, SMALL
from training.common import runs
from training.common.export import export
from training.common.fitting import conv, fit
from training.common.paint import pick
from vision.board import net as fields
from vision.board.closeups import OUTPUTS, SIDE, ZOOM, closeup
from vision.board.light import Pair


class Net(nn.Module):
    """`vision.board.closeups` says what its outputs mean."""

    def __init__(self) -> None:
        super().__init__()
        self.body = nn.Sequential(
            *(conv(6, 24, 2), conv(24, 32, 2), conv(32, 32), conv(32, 56, 2), conv(56, 56), conv(56, 64, 2)),
            *(nn.Flatten(), nn.Linear(64 * 4 * 4, 128, bias=False), nn.BatchNorm1d(128), nn.ReLU()),
        )
        self.head = nn.Linear(128, OUTPUTS)

    def forward(self, planes: Tensor) -> Tensor:
        return self.head(self.body(planes))


def _spots(
    rng: Generator, pair: Pair, owners: np.ndarray, tokens: np.ndarray
) -> Iterator[tuple[int, complex]]:
    """Owners and spots: within tokens and small things, at the edges of covers, and where the bare board differs."""
    owners, kernel = owners[1::2, 1::2], np.ones((3, 3), np.uint8)
    inside = cv2.erode(owners, kernel) == cv2.dilate(owners, kernel)
    small, cover = (
        cv2.distanceTransform(np.uint8(owners == kind), cv2.DIST_L1, 3) for kind in (SMALL, COVER)
    )
    change = cv2.blur(cv2.absdiff(pair.seen[1::2, 1::2], pair.expected[1::2, 1::2])[..., 1], (5, 5))
    choices = [(owners == number) & inside for number, token in enumerate(tokens, 1) if token[5] > 0.35]
    choices += [small > 2] * min(3, np.count_nonzero(small) // 70) + [(cover > 2) & (cover < 9)] * 3
    choices += [(owners == 0) & inside & (change > 0.7 * change[owners == 0].max(initial=0))]
    for choice in choices:
        if len(places := np.flatnonzero(choice)):
            y, x = np.divmod(rng.choice(places, 3), len(owners))
            owner, spots = int(owners[y[0], x[0]]), 2 * x + 1 + 1j * (2 * y + 1)
            if 0 < owner < SMALL and rng.random() < 0.6:
                spots = spots[np.argsort(np.abs(spots - complex(*tokens[owner - 1, :2])))]
            yield owner, complex(spots[0])


def _samples(rng: Generator, scene: tuple) -> Iterator[tuple[np.ndarray, list[float]]]:
    mixing = runs.recolouring(rng) * rng.uniform(0.8, 1.15)
    pair, tokens = Pair(*(cv2.transform(store.decoded(data), mixing) for data in scene[:2])), scene[3]
    for owner, spot in _spots(rng, pair, store.decoded(scene[2]), tokens):
        step, mirrored = cmath.exp(complex(rng.normal(0, 0.08), rng.uniform(0, 7))), rng.random() < 0.5
        targets = [
            {0: fields.BOARD, SMALL: fields.SMALL, COVER: fields.COVER}.get(owner, fields.TOKEN),
            *[0] * 5,
        ]
        if targets[0] == fields.TOKEN:
            token = tokens[owner - 1]
            ways = (token[[0, 2]] + 1j * token[[1, 3]] - spot) / step / fields.WAY_UNIT
            middle, foot = ways.conj() if mirrored else ways
            size = np.log(token[4] / abs(step) / fields.USUAL_WIDTH)
            targets[1:] = middle.real, middle.imag, foot.real, foot.imag, size
        yield closeup(pair, spot, step / ZOOM, mirrored), targets


def _losses(net: nn.Module, batch: tuple[Tensor, Tensor]) -> dict[str, Tensor]:
    planes, targets = batch
    found, on_token = net(planes).float(), targets[:, 0] == fields.TOKEN
    errors = smooth_l1_loss(found[on_token, 4:], targets[on_token, 1:], reduction="none", beta=0.15).mean(0)
    return {
        "kind": 3 * cross_entropy(found[:, :4], targets[:, 0].long()),
        "middle": 0.4 * errors[:2].sum(),
        "foot": errors[2:4].sum(),
        "width": errors[4],
    }


def main() -> None:
    run = runs.start(__doc__)
    net, scenes, rng = run.resumed(Net()), store.load(run.work), np.random.default_rng(run.seed)
    batches = shuffled_batches(rng, lambda: _samples(rng, pick(rng, scenes)))
    fit(net, batches, _losses, run.steps, run.work / "closeups.pt", run.rate)
    export(net, {"planes": torch.randn(4, 6, SIDE, SIDE)}, run.work / "closeups.onnx", free_axes=(0,))


if __name__ == "__main__":
    main()
