"""Trains the classifier on the poker scenes in WORK, and writes WORK/classifier.onnx.

    python -m training.poker.train_classifier WORK --steps 20000

It learns to reject what WORK/finder.onnx finds in error, so train the finder first.
"""

from collections.abc import Iterator

import cv2
import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy, smooth_l1_loss

from training.common import runs
from training.common.export import export
from training.common.fitting import fit
from training.indices import samples, scenes
from training.indices.scenes import Scene
from training.poker.nets import Classifier
from vision.imaging.pyramid import Pyramid
from vision.indices.crops import CLOSE, WIDE, cropped, standardised
from vision.indices.finder import Finder
from vision.poker import classifier as outputs
from vision.poker.classifier import JOKER, NOTHING, UNREADABLE

BATCH = 128
SCENES_MIXED = 200

_SUIT_TARGETS = np.vstack([np.eye(4), np.full(4, 0.25)])
_JOKER_TARGETS = np.array([(0.5, 0, 0, 0.5), (0, 0.5, 0.5, 0), (0.25,) * 4])


def _targets(indices: np.ndarray, poses: np.ndarray, numbers: np.ndarray) -> np.ndarray:
    """Laid out like the net's outputs."""
    targets = np.zeros((len(poses), outputs.OUTPUTS), np.float32)
    real = np.flatnonzero(numbers >= 0)
    targets[numbers < 0, NOTHING] = 1
    shown = indices[numbers[real]]
    legible = np.clip((shown["visible"] - 0.45) / 0.3, 0, 1)
    targets[real, UNREADABLE] = 1 - legible
    targets[real, shown["label"]] += legible
    joker_colour = _JOKER_TARGETS[np.minimum(shown["suit"], 1)]
    targets[real, outputs.SUIT] = np.where(
        shown["label"][:, None] == JOKER, joker_colour, _SUIT_TARGETS[shown["suit"]]
    )
    targets[real, outputs.CORRECTION], targets[real, outputs.REACH] = samples.geometry(shown, poses[real])
    targets[real, outputs.RIGHT] = shown["right"]
    return targets


def _samples(rng: Generator, all_scenes: list[Scene], finder: Finder) -> Iterator[tuple[np.ndarray, ...]]:
    """The close crops, wide crops and targets of one scene after another, for ever."""
    while True:
        for number in rng.permutation(len(all_scenes)):
            scene = all_scenes[number]
            picture = cv2.transform(scene.picture(), runs.recolouring(rng))
            poses, numbers = samples.poses(rng, scene.indices, samples.proposals(rng, finder, picture))
            pyramid = Pyramid(picture)
            wide = cropped(pyramid, poses, WIDE)
            # Real surroundings differ most from drawn ones, so the close crop must be able to do alone.
            wide[rng.random(len(poses)) < 0.1] = 0
            yield cropped(pyramid, poses, CLOSE), wide, _targets(scene.indices, poses, numbers)


def _batches(rng: Generator, drawn: Iterator[tuple[np.ndarray, ...]]) -> Iterator[tuple[Tensor, ...]]:
    while True:
        close, wide, targets = map(
            np.concatenate, zip(*(next(drawn) for _ in range(SCENES_MIXED)), strict=True)
        )
        for rows in rng.permutation(len(targets))[: len(targets) // BATCH * BATCH].reshape(-1, BATCH):
            crops = (runs.channels_last(standardised(crops[rows])) for crops in (close, wide))
            yield *crops, torch.from_numpy(targets[rows])


def _losses(net: nn.Module, batch: tuple[Tensor, ...]) -> dict[str, Tensor]:
    close, wide, targets = batch
    found = net(close, wide).float()
    label = cross_entropy(found[:, outputs.LABEL], targets[:, outputs.LABEL], label_smoothing=0.002)
    real = targets[:, NOTHING] == 0
    found, targets = found[real], targets[real]
    return {
        "label": label,
        "suit": 0.6 * cross_entropy(found[:, outputs.SUIT], targets[:, outputs.SUIT]),
        "pose": 0.4 * smooth_l1_loss(found[:, outputs.CORRECTION], targets[:, outputs.CORRECTION], beta=0.2),
        "reach": 2 * smooth_l1_loss(found[:, outputs.REACH], targets[:, outputs.REACH], beta=0.05),
        "right": 0.5 * binary_cross_entropy_with_logits(found[:, outputs.RIGHT], targets[:, outputs.RIGHT]),
    }


def main() -> None:
    run = runs.start(__doc__)
    net = run.resumed(Classifier())
    rng = np.random.default_rng(run.seed)
    crops = _samples(
        rng, [scene for scene in scenes.load(run.work) if scene.poker], Finder(run.work / "finder.onnx")
    )
    fit(net, _batches(rng, crops), _losses, run.steps, run.work / "classifier.pt", run.rate)
    examples = {name: torch.randn(4, 3, w.height, w.width) for name, w in (("close", CLOSE), ("wide", WIDE))}
    export(net, examples, run.work / "classifier.onnx")


if __name__ == "__main__":
    main()
