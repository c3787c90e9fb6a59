"""Trains the describer on the scenes in WORK, and writes WORK/describer.onnx.

    python -m training.indices.train_describer WORK --steps 6000

It learns to reject what WORK/draft.onnx, a briefly trained finder, finds in error.
"""

from collections.abc import Iterator
from functools import cache

import cv2
import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn
from torch.nn.functional import (
    binary_cross_entropy_with_logits,
    cross_entropy,
    normalize,
    smooth_l1_loss,
    softplus,
)

from training.common import runs
from training.common.export import export
from training.common.fitting import fit
from training.indices import samples, scenes
from training.indices.nets import Describer
from training.indices.scenes import SCENES_OF_A_DECK, Scene
from vision.imaging.pyramid import Pyramid
from vision.indices import describer as outputs
from vision.indices.crops import CLOSE, WIDE, cropped, standardised
from vision.indices.describer import SYMBOL, TEXTS
from vision.indices.finder import Finder

BATCH = 144
UNREADABLE, NOTHING = SYMBOL + 1, SYMBOL + 2

_RUN, _DECKS_MIXED, _MOST_OF_A_DECK = 18, 80, 40
_OTHERS = 0.35
"""False indices for each true one."""
_ALIKE, _SHARPNESS = 0.6, 14
"""Embeddings of one kind of card learn to have a greater cosine than this, and of two kinds a lesser."""
_DECK, _KIND = outputs.EMBEDDING.start, outputs.EMBEDDING.start + 1
"""Columns of the targets. The kind is -1 unless all of the index shows."""


def _targets(indices: np.ndarray, poses: np.ndarray, numbers: np.ndarray) -> np.ndarray:
    """Laid out like the net's outputs, with the deck and the kind in place of the embedding."""
    targets = np.zeros((len(poses), _KIND + 1), np.float32)
    real = np.flatnonzero(numbers >= 0)
    targets[numbers < 0, NOTHING] = 1
    shown = indices[numbers[real]]
    legible = np.clip((shown["visible"] - 0.45) / 0.3, 0, 1)
    targets[real, UNREADABLE] = 1 - legible
    targets[real, [TEXTS.index(text) if text else SYMBOL for text in shown["text"]]] += legible
    targets[real, outputs.CORRECTION], targets[real, outputs.REACH] = samples.geometry(shown, poses[real])
    targets[real, outputs.RIGHT] = shown["right"]
    targets[:, _KIND] = -1
    targets[real, _KIND] = np.where(
        (shown["visible"] > 0.75) & (shown["suit_visible"] > 0.6), shown["kind"], -1
    )
    return targets


def _chosen(rng: Generator, targets: np.ndarray) -> np.ndarray:
    """The rows of one deck that are used: its indices kind by kind, so that twins share a batch, among others."""
    real, others = (rng.permutation(np.flatnonzero(targets[:, NOTHING] == value)) for value in (0, 1))
    rows = np.r_[real[:_MOST_OF_A_DECK], others[: 3 + round(_OTHERS * min(len(real), _MOST_OF_A_DECK))]]
    kinds = targets[rows, _KIND]
    return rows[np.argsort(np.where(kinds < 0, rng.uniform(0, 16, len(rows)), kinds))]


def _decks(rng: Generator, all_scenes: list[Scene], finder: Finder) -> Iterator[list[np.ndarray]]:
    """Close crops, wide crops and targets from the scenes of one deck after another, for ever."""

    @cache
    def proposals(number: int) -> np.ndarray:
        return samples.proposals(rng, finder, all_scenes[number].picture())

    while True:
        for deck in rng.permutation(len(all_scenes) // SCENES_OF_A_DECK):
            numbers = range(deck * SCENES_OF_A_DECK, (deck + 1) * SCENES_OF_A_DECK)
            posed = [(n, *samples.poses(rng, all_scenes[n].indices, proposals(n))) for n in numbers]
            targets = np.vstack([_targets(all_scenes[n].indices, poses, shown) for n, poses, shown in posed])
            targets[:, _DECK] = deck
            rows = _chosen(rng, targets)
            sources = np.concatenate([np.full(len(poses), n) for n, poses, _ in posed])[rows]
            poses = np.vstack([poses for _, poses, _ in posed])[rows]
            inks = runs.reprinting(rng)
            crops = [_crops(rng, all_scenes[n], poses[sources == n], inks) for n in np.unique(sources)]
            if crops:
                order = np.argsort(np.argsort(sources, kind="stable"))
                yield [*(np.concatenate(part)[order] for part in zip(*crops, strict=True)), targets[rows]]


def _crops(rng: Generator, scene: Scene, poses: np.ndarray, inks: np.ndarray) -> list[np.ndarray]:
    pyramid, colours = Pyramid(scene.picture()), runs.recolouring(rng) @ inks
    close, wide = (
        cv2.transform(np.vstack(crops), colours).reshape(crops.shape)
        for crops in (cropped(pyramid, poses, CLOSE), cropped(pyramid, poses, WIDE))
    )
    # Real surroundings differ most from drawn ones, so the close crop must be able to do alone.
    wide[rng.random(len(poses)) < 0.1] = 0
    return [close, wide]


def _batches(rng: Generator, decks: Iterator[list[np.ndarray]]) -> Iterator[tuple[Tensor, ...]]:
    """Each is made of runs of rows, from several decks."""
    while True:
        close, wide, targets = map(
            np.concatenate, zip(*(next(decks) for _ in range(_DECKS_MIXED)), strict=True)
        )
        every_run = rng.permutation(np.arange(len(targets) // BATCH * BATCH).reshape(-1, _RUN))
        for rows in every_run.reshape(-1, BATCH):
            crops = (runs.channels_last(standardised(crops[rows])) for crops in (close, wide))
            yield *crops, torch.from_numpy(targets[rows])


def _likeness_loss(embeddings: Tensor, decks: Tensor, kinds: Tensor) -> Tensor:
    """A multi-similarity loss: each index is drawn to its least like copy, and from its most like stranger."""
    embeddings = normalize(embeddings)
    logits = _SHARPNESS * (embeddings @ embeddings.T - _ALIKE)
    same = (decks[:, None] == decks) & (kinds[:, None] == kinds)
    copies = same & ~torch.eye(len(same), dtype=torch.bool)
    drawn = softplus((-logits).masked_fill(~copies, -99).logsumexp(1))
    # Two decks may well print the same index, so only a deck's own cards count in full.
    pushed = softplus((logits - 4 * (decks[:, None] != decks)).masked_fill(same, -99).logsumexp(1))
    return (drawn + pushed).mean()


def _losses(net: nn.Module, batch: tuple[Tensor, ...]) -> dict[str, Tensor]:
    close, wide, targets = batch
    found = net(close, wide).float()
    label = cross_entropy(found[:, outputs.LABEL], targets[:, outputs.LABEL], label_smoothing=0.002)
    whole = targets[:, _KIND] >= 0
    likeness = _likeness_loss(found[whole, outputs.EMBEDDING], targets[whole, _DECK], targets[whole, _KIND])
    real = targets[:, NOTHING] == 0
    found, targets = found[real], targets[real]
    return {
        "label": label,
        "likeness": 0.6 * likeness,
        "pose": 0.5 * smooth_l1_loss(found[:, outputs.CORRECTION], targets[:, outputs.CORRECTION], beta=0.2),
        "reach": 2 * smooth_l1_loss(found[:, outputs.REACH], targets[:, outputs.REACH], beta=0.05),
        "right": 0.4 * binary_cross_entropy_with_logits(found[:, outputs.RIGHT], targets[:, outputs.RIGHT]),
    }


def main() -> None:
    run = runs.start(__doc__)
    net = run.resumed(Describer())
    rng = np.random.default_rng(run.seed)
    decks = _decks(rng, scenes.load(run.work), Finder(run.work / "draft.onnx"))
    fit(net, _batches(rng, decks), _losses, run.steps, run.work / "describer.pt", run.rate)
    examples = {name: torch.randn(4, 3, w.height, w.width) for name, w in (("close", CLOSE), ("wide", WIDE))}
    export(net, examples, run.work / "describer.onnx")


if __name__ == "__main__":
    main()
