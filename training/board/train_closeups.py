"""Trains the close-up net on the scenes in WORK, and writes WORK/closeups.onnx.

It learns what is no piece from the mistakes of WORK/tokens.onnx.

python -m training.board.train_closeups WORK --steps 3000
"""

import cmath
from collections.abc import Iterator
from pathlib import Path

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
from vision.board.proposals import proposals_in
from vision.board.segmentation import Segmentation, prepared
from vision.net import Net as Onnx

_MEASURED = torch.tensor([fields.TOKEN, fields.CRATE, fields.HEAP])
_MOST_MISTAKES = 4

Lesson = tuple[tuple, list[tuple[complex, float]]]
"""A scene, and the spot and width of each proposal in it that is on no piece."""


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


def _lessons(work: Path) -> list[Lesson]:
    segmenter, lessons = Onnx(work / "tokens.onnx"), []
    for scene in store.load(work):
        pair, owners = Pair(*map(store.decoded, scene[:2])), store.decoded(scene[2])
        proposals = proposals_in(Segmentation.of(segmenter.run(prepared(pair)[None])[0]))
        mistakes = [each for each in proposals if store.owner_at(owners, each.spot) in (0, DIE, COVER)]
        lessons.append((scene, [(each.spot, each.width) for each in mistakes[:_MOST_MISTAKES]]))
    return lessons


def _spots(rng: Generator, owners: np.ndarray, tokens: np.ndarray) -> Iterator[tuple[complex, float]]:
    """Spots and widths: in each thing, at the edge of a cover, and on the board."""
    owners, kernel = owners[1::2, 1::2], np.ones((3, 3), np.uint8)
    inside = cv2.erode(owners, kernel) == cv2.dilate(owners, kernel)
    cover = cv2.distanceTransform(np.uint8(owners == COVER), cv2.DIST_L1, 3)
    choices = [(owners == number) & inside for number, token in enumerate(tokens, 1) if token[5] > 0.3]
    for choice in (*choices, (owners == DIE) & inside, (cover > 2) & (cover < 9), (owners == 0) & inside):
        if len(places := np.flatnonzero(choice)):
            y, x = np.divmod(rng.choice(places, 5), len(owners))
            owner, spots = int(owners[y[0], x[0]]), 2 * x + 1 + 1j * (2 * y + 1)
            if 0 < owner < DIE and rng.random() < 0.85:
                spots = spots[np.argsort(np.abs(spots - complex(*tokens[owner - 1, :2])))]
            yield complex(spots[0]), tokens[owner - 1, 4] if 0 < owner < DIE else log_uniform(rng, 15, 42)


def _samples(rng: Generator, lesson: Lesson) -> Iterator[tuple[np.ndarray, list[float]]]:
    (seen, expected, owned, tokens), mistakes = lesson
    mixing, owners = runs.recolouring(rng) * rng.uniform(0.8, 1.15), store.decoded(owned)
    pair = Pair(*(cv2.transform(store.decoded(data), mixing) for data in (seen, expected)))
    for spot, width in (*_spots(rng, owners, tokens), *mistakes):
        owner = store.owner_at(owners, spot)
        token = tokens[owner - 1] if 0 < owner < DIE else None
        distance = distance_for(width * np.exp(rng.normal(0, 0.13)))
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
    net, lessons, rng = run.resumed(Net()), _lessons(run.work), np.random.default_rng(run.seed)
    batches = shuffled_batches(rng, lambda: _samples(rng, pick(rng, lessons)))
    fit(net, batches, _losses, run.steps, run.work / "closeups.pt", run.rate)
    export(net, {"planes": torch.randn(4, 6, SIDE, SIDE)}, run.work / "closeups.onnx", free_axes=(0,))


if __name__ == "__main__":
    main()
