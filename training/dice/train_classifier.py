"""Trains the dice classifier on the scenes in WORK, and writes WORK/classifier.onnx.

It learns what is not a die from the mistakes of WORK/detector.onnx.

python -m training.dice.train_classifier WORK --steps 5000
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
from training.common import runs
from training.common.export import export
from training.common.fitting import conv, fit
from training.common.paint import pick
from vision.dice.classifier import OUTPUTS, SIDE, square
from vision.dice.detector import Detector

Lesson = tuple[bytes, np.ndarray, np.ndarray]
"""A scene, its dice, and the spots in it that are not dice."""


class Net(nn.Module):
    """`vision.dice.classifier` says what its outputs mean."""

    def __init__(self) -> None:
        super().__init__()
        self.body = nn.Sequential(
            *(conv(3, 24, 2), conv(24, 40, 2), conv(40, 40), conv(40, 64, 2), conv(64, 64), conv(64, 96, 2)),
            *(nn.Flatten(), nn.Linear(96 * 3 * 3, 128, bias=False), nn.BatchNorm1d(128), nn.ReLU()),
        )
        self.head = nn.Linear(128, OUTPUTS)

    def forward(self, squares: Tensor) -> Tensor:
        return self.head(self.body(squares))


def _lessons(work: Path) -> list[Lesson]:
    detector, lessons = Detector(work / "detector.onnx"), []
    for data, dice in store.load(work):
        picture = store.decoded(data)
        spots = detector.find(cv2.resize(picture, None, fx=0.5, fy=0.5), faintest=-3.2)[:, :3] * 2
        gaps = np.linalg.norm(spots[:, None, :2] - dice[:, :2], axis=2) / dice[:, 2]
        lessons.append((data, dice, spots[(gaps > 0.5).all(1)][:3]))
    return lessons


def _squares(rng: Generator, lesson: Lesson) -> Iterator[tuple[np.ndarray, list[float]]]:
    """Each with its pips, its correction and its angle."""
    data, dice, others = lesson
    picture = cv2.transform(store.decoded(data), runs.recolouring(rng))
    if rng.random() < 0.15:
        picture = np.ascontiguousarray(picture[..., rng.permutation(3)])
    for x, y, edge, angle, pips in dice.tolist():
        if min(x, y) < 0.35 * edge or max(x, y) > len(picture) - 0.35 * edge:
            continue
        turn = cmath.exp(1j * (rng.uniform(0, 7) if rng.random() < 0.35 else rng.normal(0, 0.15)))
        way, growth = complex(*rng.normal(0, 0.08, 2)), rng.normal(0, 0.12)
        if rng.random() < 0.03:
            growth, pips = rng.uniform(0.85, 1.3), 0
        supposed = edge / np.exp(growth)
        middle = complex(x, y) - way * turn * supposed
        sides, side = cmath.exp(4j * angle) / turn**4, pick(rng, (1, -1))
        targets = [pips, 4 * side * way.real, 4 * way.imag, 4 * growth, sides.real, side * sides.imag]
        yield square(picture, middle.real, middle.imag, supposed, turn)[..., ::side], targets
    for x, y, edge in others.tolist():
        dx, dy, growth = rng.normal(0, 0.06, 3)
        turn = cmath.exp(1j * rng.uniform(0, 7))
        yield square(picture, x + dx * edge, y + dy * edge, edge * np.exp(2 * growth), turn), [0] * 6


def _losses(net: nn.Module, batch: tuple[Tensor, Tensor]) -> dict[str, Tensor]:
    squares, targets = batch
    found, is_die = net(squares).float(), targets[:, 0] > 0
    errors = smooth_l1_loss(found[is_die, 7:], targets[is_die, 1:], reduction="none", beta=0.1).mean(0)
    return {
        "pips": 2 * cross_entropy(found[:, :7], targets[:, 0].long()),
        "place": 0.7 * errors[:3].sum(),
        "angle": 0.5 * errors[3:].sum(),
    }


def main() -> None:
    run = runs.start(__doc__)
    net = run.resumed(Net())
    rng, lessons = np.random.default_rng(run.seed), _lessons(run.work)
    batches = shuffled_batches(rng, lambda: _squares(rng, pick(rng, lessons)))
    fit(net, batches, _losses, run.steps, run.work / "classifier.pt", run.rate)
    export(net, {"squares": torch.randn(4, 3, SIDE, SIDE)}, run.work / "classifier.onnx", free_axes=(0,))


if __name__ == "__main__":
    main()
