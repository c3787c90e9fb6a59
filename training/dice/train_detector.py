"""Trains the dice detector on the scenes in WORK, and writes WORK/detector.onnx.

python -m training.dice.train_detector WORK --steps 4000
"""

from collections.abc import Iterator

import cv2
import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, interpolate, smooth_l1_loss

from training.board import store
from training.common import runs
from training.common.export import export
from training.common.fitting import conv, fit
from training.common.paint import pick
from vision.dice.detector import BLOCK, FIELDS, USUAL_EDGE, prepared

SIDE = 128
BATCH = 16
_CENTRES = (np.arange(SIDE // BLOCK) + 0.5) * BLOCK - 0.5
_PLACES = _CENTRES + 1j * _CENTRES[:, None]


class Net(nn.Module):
    """`vision.dice.detector` says what its outputs mean."""

    def __init__(self) -> None:
        super().__init__()
        self.down8 = nn.Sequential(conv(3, 12, 2), conv(12, 24, 2), conv(24, 40, 2), conv(40, 40))
        self.down16 = nn.Sequential(conv(40, 48, 2), conv(48, 40))
        self.up8 = conv(40, 32)
        self.head = nn.Conv2d(32, FIELDS, 1)
        nn.init.constant_(self.head.bias[:1], -4)

    def forward(self, picture: Tensor) -> Tensor:
        at8 = self.down8(picture)
        return self.head(self.up8(at8 + interpolate(self.down16(at8), scale_factor=2)))


def _sample(rng: Generator, scene: tuple[bytes, np.ndarray]) -> tuple[np.ndarray, np.ndarray]:
    """The scene at half its size, turned and mirrored, and the net's fields with the weight of the first."""
    picture, dice = store.decoded(scene[0]), scene[1]
    top, left = rng.integers(0, 2 * BLOCK, 2).tolist()
    picture = cv2.copyMakeBorder(picture[top:, left:], 0, top, 0, left, cv2.BORDER_REPLICATE)
    picture = cv2.transform(
        cv2.resize(picture, (SIDE, SIDE), interpolation=cv2.INTER_AREA), runs.recolouring(rng)
    )
    places = (dice[:, 0] - left - 0.5 + 1j * (dice[:, 1] - top - 0.5)) / 2
    for _ in range(pick(rng, (0, 0, 0, 1, 2, 3))):
        picture, places = cv2.rotate(picture, cv2.ROTATE_90_CLOCKWISE), 1j * places + SIDE - 1
    if rng.random() < 0.5:
        picture, places = cv2.flip(picture, 1), SIDE - 1 - places.conj()
    targets = np.zeros((FIELDS + 1, *_PLACES.shape), np.float32)
    targets[-1] = 1
    for place, edge in zip(places, dice[:, 2] / 2, strict=True):
        ways = place - _PLACES
        distance = np.abs(ways) / max(5.7, 0.3 * edge)
        targets[-1][(distance < 1.4) & (targets[0] == 0)] = 0
        if min(place.real, place.imag) > 0.25 * edge and max(place.real, place.imag) < SIDE - 0.25 * edge:
            near = distance < 1
            targets[1:3, near] = ways[near].real / BLOCK, ways[near].imag / BLOCK
            targets[0, near], targets[3, near], targets[-1, near] = 1, np.log(edge / USUAL_EDGE), 1.5
    # In a whole frame, the brightest thing is often far from the dice.
    dimming = 1 if rng.random() < 0.6 else rng.uniform(0.65, 1)
    return (prepared(picture) + 3.2) * dimming - 3.2, targets


def _batches(rng: Generator, scenes: list[tuple]) -> Iterator[tuple[Tensor, Tensor]]:
    while True:
        pictures, targets = zip(*(_sample(rng, pick(rng, scenes)) for _ in range(BATCH)), strict=True)
        yield (
            torch.from_numpy(np.stack(pictures)).to(memory_format=torch.channels_last),
            torch.from_numpy(np.stack(targets)),
        )


def _losses(net: nn.Module, batch: tuple[Tensor, Tensor]) -> dict[str, Tensor]:
    pictures, targets = batch
    found, heat = net(pictures).float().contiguous(), targets[:, 0]
    total = heat.sum() + 10
    focus = (found[:, 0].detach().sigmoid() - heat).abs() + 0.1
    heat_loss = binary_cross_entropy_with_logits(found[:, 0], heat, targets[:, -1] * focus, reduction="sum")
    errors = smooth_l1_loss(found[:, 1:], targets[:, 1:-1], reduction="none", beta=0.1)
    errors = (errors * heat[:, None]).sum((0, 2, 3)) / total
    return {"heat": 2 * heat_loss / total, "way": 0.6 * errors[:2].sum(), "edge": 1.5 * errors[2]}


def main() -> None:
    run = runs.start(__doc__)
    net = run.resumed(Net())
    batches = _batches(np.random.default_rng(run.seed), store.load(run.work))
    fit(net, batches, _losses, run.steps, run.work / "detector.pt", run.rate)
    export(net, {"picture": torch.randn(1, 3, SIDE, SIDE)}, run.work / "detector.onnx", free_axes=(2, 3))


if __name__ == "__main__":
    main()
