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
from training.board.store import COVER, DIE
from training.common import runs
from training.common.export import export
from training.common.fitting import conv, fit
from training.common.paint import log_uniform, pick
from vision.board import segmentation as fields
from vision.board.closeups import OUTPUTS, SIDE, ZOOM, closeup, distance_for
from vision.board.light import Pair

_MEASURED = torch.tensor([fields.TOKEN, fields.CRATE, fields.HEAP])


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
    """Owners and spots: in things, at the edges of covers, and where the bare board differs or is orange."""
    owners, kernel = owners[1::2, 1::2], np.ones((3, 3), np.uint8)
    inside = cv2.erode(owners, kernel) == cv2.dilate(owners, kernel)
    small, cover = (cv2.distanceTransform(np.uint8(owners == kind), cv2.DIST_L1, 3) for kind in (DIE, COVER))
    change = cv2.blur(cv2.absdiff(pair.seen[1::2, 1::2], pair.expected[1::2, 1::2])[..., 1], (5, 5))
    choices = [(owners == number) & inside for number, token in enumerate(tokens, 1) if token[5] > 0.3]
    choices += [small > 2] * min(2, np.count_nonzero(small) // 70) + [(cover > 2) & (cover < 9)] * 2
    choices += [(owners == 0) & inside & (change > 0.7 * change[owners == 0].max(initial=0))]
    for picture in (pair.seen, pair.expected):
        orange = cv2.inRange(
            cv2.cvtColor(picture[1::2, 1::2], cv2.COLOR_BGR2HSV), (5, 150, 130), (22, 255, 255)
        )
        choices += [(owners == 0) & inside & (cv2.erode(orange, kernel) > 0)]
    for choice in choices:
        if len(places := np.flatnonzero(choice)):
            y, x = np.divmod(rng.choice(places, 5), len(owners))
            owner, spots = int(owners[y[0], x[0]]), 2 * x + 1 + 1j * (2 * y + 1)
            if 0 < owner < DIE and rng.random() < 0.7:
                spots = spots[np.argsort(np.abs(spots - complex(*tokens[owner - 1, :2])))]
            yield owner, complex(spots[0])


def _samples(rng: Generator, scene: tuple) -> Iterator[tuple[np.ndarray, list[float]]]:
    mixing = runs.recolouring(rng) * rng.uniform(0.8, 1.15)
    pair, tokens = Pair(*(cv2.transform(store.decoded(data), mixing) for data in scene[:2])), scene[3]
    for owner, spot in _spots(rng, pair, store.decoded(scene[2]), tokens):
        token = tokens[owner - 1] if 0 < owner < DIE else None
        distance = distance_for(
            log_uniform(rng, 15, 42) if token is None else token[4] * np.exp(rng.normal(0, 0.13))
        )
        step, mirrored = distance * cmath.exp(1j * rng.uniform(0, 7)), rng.random() < 0.5
        targets = [store.kinds_by_owner(tokens[:, 6])[owner], *[0] * 5]
        if token is not None:
            ways = (token[[0, 2]] + 1j * token[[1, 3]] - spot) / step / fields.WAY_UNIT
            middle, foot = ways.conj() if mirrored else ways
            size = np.log(token[4] / abs(step) / fields.USUAL_WIDTH)
            targets[1:] = middle.real, middle.imag, foot.real, foot.imag, size
        yield closeup(pair, spot, step / ZOOM, mirrored), targets


def _losses(net: nn.Module, batch: tuple[Tensor, Tensor]) -> dict[str, Tensor]:
    planes, targets = batch
    found, on_token = net(planes).float(), torch.isin(targets[:, 0], _MEASURED)
    errors = smooth_l1_loss(
        found[on_token, fields.KINDS :], targets[on_token, 1:], reduction="none", beta=0.15
    )
    errors = errors.mean(0)
    return {
        "kind": 3 * cross_entropy(found[:, : fields.KINDS], targets[:, 0].long()),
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
