"""Trains the classifier on the scenes in WORK, and writes WORK/classifier.onnx.

    python -m training.poker.train_classifier WORK --steps 20000

It learns to reject what WORK/detector.onnx finds in error, so train the detector first.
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
from training.common.paint import resized
from training.poker import scenes
from training.poker.nets import Classifier
from training.poker.scenes import Scene
from vision.poker import classifier as outputs
from vision.poker.classifier import JOKER, NOTHING, UNREADABLE
from vision.poker.crops import CLOSE, WIDE, Pyramid, moved, standardised
from vision.poker.detector import Detector

BATCH = 128
SCENES_MIXED = 200

_FAINT = -2.5
"""Lower than the reader's threshold, since the detector makes few mistakes on its own scenes."""
_JITTER = np.array([0.1, 0.11, 0.13, 0.11])
_SUIT_TARGETS = np.vstack([np.eye(4), np.full(4, 0.25)])
_JOKER_TARGETS = np.array([(0.5, 0, 0, 0.5), (0, 0.5, 0.5, 0), (0.25,) * 4])


def _complex(pairs: np.ndarray) -> np.ndarray:
    return pairs[..., 0] + 1j * pairs[..., 1]


def _seen_from(poses: np.ndarray, vectors: np.ndarray) -> np.ndarray:
    """Vectors of the frame in the coordinates of indices, as right + down * 1j."""
    return 1j * _complex(vectors) / _complex(poses[..., 2:])


def _changes(poses: np.ndarray, wanted: np.ndarray) -> np.ndarray:
    """The inverse of `moved`."""
    step, vector = _seen_from(poses, wanted[..., :2] - poses[..., :2]), _seen_from(poses, wanted[..., 2:])
    return np.stack([step.real, step.imag, np.arctan2(vector.real, vector.imag), np.log(np.abs(vector))], -1)


def _proposals(rng: Generator, detector: Detector, picture: np.ndarray) -> np.ndarray:
    """What the detector finds, mostly at half size, and otherwise in a quarter of the picture."""
    half = scenes.SIDE // 2
    if rng.random() < 0.65:
        return detector.find(resized(picture, half, half), _FAINT).poses * 2 + (0.5, 0.5, 0, 0)
    x, y = rng.integers(0, half, 2)
    return detector.find(picture[y : y + half, x : x + half], _FAINT).poses + np.array([x, y, 0, 0])


def _poses(rng: Generator, indices: np.ndarray, proposals: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Poses to crop, and for each the number of the index that it shows, or -1."""
    if len(indices) == 0:
        return proposals, np.full(len(proposals), -1)
    shown = np.flatnonzero(indices["visible"] > rng.uniform(0.2, 0.6, len(indices)))
    true = indices["pose"][shown].astype(float)
    jittered = moved(true, rng.normal(0, _JITTER, true.shape) * rng.uniform(0.3, 1.6, (len(true), 1)))
    # Decoys: an index on its side or upside down, its suit, the later letters of JOKER, the nearest pips.
    chosen = true[rng.random(len(true)) < np.where(indices["label"][shown] == JOKER, 0.35, 0.12)]
    shifts = rng.normal(0, 1.5 * _JITTER, chosen.shape)
    away = rng.random(len(chosen)) < 0.65
    shifts[:, 0] += away * rng.choice([0, 0, 0, 1.5, 3], len(chosen))
    shifts[:, 1] += away * rng.uniform(0.9, 3.8, len(chosen))
    shifts[:, 2] += (
        np.pi / 2 * np.where(away, rng.choice([0, 0, 2], len(chosen)), rng.choice([1, 2, 2, 3], len(chosen)))
    )
    others = np.vstack([proposals, moved(chosen, shifts)])
    misfit = np.abs(_changes(others[:, None], indices["pose"][None]) / (0.5, 0.6, 0.7, 0.5)).max(2)
    nearest, least = misfit.argmin(1), misfit.min(1)
    good = (least < 1) & (indices["visible"][nearest] > 0.2) & (rng.random(len(others)) < 0.4)
    wrong = least > 1.35
    kept = ~np.isin(shown, nearest[good])
    poses = np.vstack([jittered[kept], others[good], others[wrong]])
    return poses, np.r_[shown[kept], nearest[good], np.full(wrong.sum(), -1)]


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
    targets[real, outputs.CORRECTION] = _changes(poses[real], shown["pose"]) / outputs.CORRECTION_UNIT
    centre = _seen_from(shown["pose"], shown["centre"] - shown["pose"][:, :2])
    reach = np.maximum(np.c_[np.abs(centre.real), centre.imag], 0.5)
    targets[real, outputs.REACH] = np.log(reach / outputs.TYPICAL_REACH)
    targets[real, outputs.RIGHT] = shown["right"]
    return targets


def _samples(rng: Generator, all_scenes: list[Scene], detector: Detector) -> Iterator[tuple[np.ndarray, ...]]:
    """The close crops, wide crops and targets of one scene after another, for ever."""
    while True:
        for number in rng.permutation(len(all_scenes)):
            scene = all_scenes[number]
            picture = cv2.transform(scene.picture(), runs.recolouring(rng))
            poses, numbers = _poses(rng, scene.indices, _proposals(rng, detector, picture))
            pyramid = Pyramid(picture)
            wide = pyramid.crops(poses, WIDE)
            # Real surroundings differ most from drawn ones, so the close crop must be able to do alone.
            wide[rng.random(len(poses)) < 0.1] = 0
            yield pyramid.crops(poses, CLOSE), wide, _targets(scene.indices, poses, numbers)


def _batches(rng: Generator, samples: Iterator[tuple[np.ndarray, ...]]) -> Iterator[tuple[Tensor, ...]]:
    while True:
        close, wide, targets = map(
            np.concatenate, zip(*(next(samples) for _ in range(SCENES_MIXED)), strict=True)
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
    samples = _samples(rng, scenes.load(run.work), Detector(run.work / "detector.onnx"))
    fit(net, _batches(rng, samples), _losses, run.steps, run.work / "classifier.pt", run.rate)
    examples = {name: torch.randn(4, 3, w.height, w.width) for name, w in (("close", CLOSE), ("wide", WIDE))}
    export(net, examples, run.work / "classifier.onnx")


if __name__ == "__main__":
    main()
