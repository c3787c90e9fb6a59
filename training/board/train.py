"""Trains the token net on the scenes in WORK, and writes WORK/tokens.onnx.

python -m training.board.train WORK --steps 6000
"""

from collections.abc import Iterator

import cv2
import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy, interpolate, smooth_l1_loss

from training.board import store
from training.common import runs
from training.common.export import export
from training.common.fitting import conv, fit
from training.common.paint import pick
from vision.board import segmentation as fields
from vision.board.light import Pair

SIDE = 128
BATCH = 12
_CENTRES = fields.block_centres(SIDE // fields.BLOCK, SIDE // fields.BLOCK)
_HEAT = fields.KINDS
_KIND_WEIGHTS = torch.tensor([1, 1.5, 2, 0.8, 1.8, 1.8])


class Net(nn.Module):
    """`vision.board.segmentation` says what its outputs mean."""

    def __init__(self) -> None:
        super().__init__()
        self.down4 = nn.Sequential(conv(6, 16, 2), conv(16, 32, 2))
        self.down8 = nn.Sequential(conv(32, 48, 2), conv(48, 48))
        self.down16 = nn.Sequential(conv(48, 64, 2), conv(64, 64))
        self.down32 = nn.Sequential(conv(64, 64, 2), conv(64, 64))
        self.up16 = conv(64, 48)
        self.up8 = nn.Sequential(conv(48, 48), conv(48, 32))
        self.up4 = conv(32, 24)
        self.head = nn.Conv2d(24, fields.FIELDS, 1)
        nn.init.constant_(self.head.bias[_HEAT : _HEAT + 1], -4)

    def forward(self, planes: Tensor) -> Tensor:
        at4 = self.down4(planes)
        at8 = self.down8(at4)
        at16 = self.down16(at8)
        at16 = self.up16(at16 + interpolate(self.down32(at16), scale_factor=2))
        at8 = self.up8(at8 + interpolate(at16, scale_factor=2))
        return self.head(self.up4(at4 + interpolate(at8, scale_factor=2)))


def _sample(rng: Generator, scene: tuple) -> tuple[np.ndarray, np.ndarray]:
    """A square of the scene, mirrored at random, and its targets."""
    images, tokens = [store.decoded(data) for data in scene[:3]], scene[3]
    places = tokens[:, [0, 2]] + 1j * tokens[:, [1, 3]]
    corner = rng.uniform(0, len(images[0]), 2)
    if len(tokens) and rng.random() < 0.6:
        corner = pick(rng, tokens)[:2] + rng.uniform(-40, 40, 2)
    left, top = np.clip(corner - SIDE / 2, 0, len(images[0]) - SIDE).astype(int)
    images, places = (
        [image[top : top + SIDE, left : left + SIDE] for image in images],
        places - complex(left, top),
    )
    for _ in range(rng.integers(4)):
        images, places = (
            [cv2.rotate(image, cv2.ROTATE_90_CLOCKWISE) for image in images],
            1j * places + SIDE - 1,
        )
    if rng.random() < 0.5:
        images, places = [cv2.flip(image, 1) for image in images], SIDE - 1 - places.conj()
    mixing = runs.recolouring(rng) * rng.uniform(0.8, 1.15)
    seen, expected = (
        cv2.transform(images[0], mixing),
        cv2.transform(images[1], mixing + rng.normal(0, 0.012, (3, 3))),
    )
    return fields.prepared(Pair(seen, expected)), _targets(images[2][2::4, 2::4], places, *tokens[:, 4:].T)


def _targets(
    owners: np.ndarray, places: np.ndarray, widths: np.ndarray, visible: np.ndarray, kinds: np.ndarray
) -> np.ndarray:
    """The kind, the heat and its weight, the five numbers of a token or crate, and their weight."""
    targets = np.zeros((9, *owners.shape), np.float32)
    targets[0], targets[2] = store.kinds_by_owner(kinds)[owners], 1
    for number, ((middle, foot), width, share) in enumerate(zip(places, widths, visible, strict=True), 1):
        radius = max(3.2, 0.17 * width)
        distance = np.abs(_CENTRES - middle) / radius
        targets[2][(distance < 1.5) & (targets[1] == 0)] = 0
        if share > 0.3:
            targets[1][distance < 1], targets[2][distance < 1] = 1, 2 * 3.2 / radius
        own = owners == number
        to_middle, to_foot = ((place - _CENTRES[own]) / fields.WAY_UNIT for place in (middle, foot))
        targets[3:7, own] = to_middle.real, to_middle.imag, to_foot.real, to_foot.imag
        targets[7, own] = np.log(width / fields.USUAL_WIDTH)
        targets[8, own] = (20 / width) ** 2.3 * np.where(distance[own] < 2, 2, 1)
    return targets


def _batches(rng: Generator, scenes: list[tuple]) -> Iterator[tuple[Tensor, Tensor]]:
    while True:
        planes, targets = zip(*(_sample(rng, pick(rng, scenes)) for _ in range(BATCH)), strict=True)
        yield (
            torch.from_numpy(np.stack(planes)).to(memory_format=torch.channels_last),
            torch.from_numpy(np.stack(targets)),
        )


def _losses(net: nn.Module, batch: tuple[Tensor, Tensor]) -> dict[str, Tensor]:
    planes, targets = batch
    found = net(planes).float().contiguous()
    kinds, heat, weights, on_token = targets[:, 0].long(), targets[:, 1], targets[:, 2], targets[:, 8]
    focus = (found[:, _HEAT].detach().sigmoid() - heat).abs() + 0.1
    heat_loss = binary_cross_entropy_with_logits(found[:, _HEAT], heat, weights * focus, reduction="sum")
    errors = smooth_l1_loss(found[:, _HEAT + 1 :], targets[:, 3:8], reduction="none", beta=0.15)
    errors = (errors * on_token[:, None]).sum((0, 2, 3)) / (on_token.sum() + 20)
    return {
        "kind": 5 * cross_entropy(found[:, :_HEAT], kinds, _KIND_WEIGHTS),
        "heat": 2 * heat_loss / ((weights * heat).sum() + 20),
        "middle": 0.5 * errors[:2].sum(),
        "foot": 0.8 * errors[2:4].sum(),
        "width": errors[4],
    }


def main() -> None:
    run = runs.start(__doc__)
    net = run.resumed(Net())
    batches = _batches(np.random.default_rng(run.seed), store.load(run.work))
    fit(net, batches, _losses, run.steps, run.work / "tokens.pt", run.rate)
    export(net, {"planes": torch.randn(1, 6, SIDE, SIDE)}, run.work / "tokens.onnx", free_axes=(2, 3))


if __name__ == "__main__":
    main()
