"""Trains the net that gives a second opinion on numerals, and writes WORK/numerals.onnx.

    python -m training.indices.train_numerals WORK --steps 2500

A third of its crops come from the scenes in WORK. The rest come from sheets of marks, which cost so little
that it meets many more typefaces and styles than the describer does.
"""

from collections.abc import Iterator

import cv2
import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn
from torch.nn.functional import cross_entropy

from training.common import camera, runs
from training.common.export import export
from training.common.fitting import fit
from training.common.paint import log_uniform, pick, resized, smooth_noise
from training.indices import scenes
from training.indices.designs import BoxedDeck
from training.indices.nets import Numerals
from training.indices.samples import sidesteps
from training.poker import materials as material_store
from training.poker.materials import Materials
from vision.imaging.pyramid import Pyramid
from vision.indices.crops import cropped, moved, standardised
from vision.numbered.numerals import FACES, WINDOW

BATCH = 128

Samples = tuple[np.ndarray, np.ndarray]
"""Crops, and the label of each: a face's place, or one more for any other mark."""

_OTHERS = (*"00ABBCEFGKMNQRRSUWY", "13", "14", "15", "+1", *("+2", "+4", "") * 3)
_JITTER = np.array([0.07, 0.07, 0.1, 0.1])
_SIZE, _PITCH, _SIDE = 22, 48, 6
"""On a sheet: a mark's height and the distance to the next, in pixels, and the marks in a row."""
_VIEWS, _SHEETS_MIXED = 3, 40


def _samples(rng: Generator, picture: np.ndarray, poses: np.ndarray, texts: list[str]) -> Samples:
    changes = rng.normal(0, _JITTER, poses.shape) + sidesteps(rng, np.array(texts, str))
    crops = cropped(Pyramid(picture), moved(poses, changes), WINDOW)
    return crops, np.array([FACES.index(text) if text in FACES else len(FACES) for text in texts], int)


def _sheet(rng: Generator, materials: Materials) -> Iterator[Samples]:
    """Each row is in one deck's style. The sheet is bent and photographed a few times over."""
    texts = [pick(rng, FACES if rng.random() < 0.75 else _OTHERS) for _ in range(_SIDE**2)]
    rows = []
    for row in np.reshape(texts, (_SIDE, _SIDE)).tolist():
        design = BoxedDeck(rng, materials, _SIZE)
        rows.append(np.hstack([design.tile(text, _PITCH) for text in row]))
    sheet, side = np.vstack(rows), _SIDE * _PITCH
    places = _PITCH * (0.5 + np.argwhere(np.ones((_SIDE, _SIDE)))[:, ::-1])
    poses = np.c_[places, np.tile((0, _SIZE), (len(places), 1))]
    grid = np.meshgrid(*[np.arange(side, dtype=np.float32)] * 2)
    for _ in range(_VIEWS):
        bent = cv2.remap(
            sheet, *(axis + rng.random() * smooth_noise(rng, side, side, 26, 26) for axis in grid), 1
        )
        size = log_uniform(rng, 10, 22)
        shown = round(side * size / _SIZE / 8) * 8
        picture = cv2.transform(resized(bent, shown, shown), runs.reprinting(rng))
        picture = camera.photographed(rng, picture, 0.06 * size)
        yield _samples(rng, picture, poses * shown / side - (0.5, 0.5, 0, 0), texts)


def _from_scene(rng: Generator, scene: scenes.Scene) -> Samples:
    indices = scene.indices[scene.indices["visible"] > 0.8]
    return _samples(rng, scene.picture(), indices["pose"].astype(float), indices["text"].tolist())


def _batches(rng: Generator, materials: Materials, all_scenes: list[scenes.Scene]) -> Iterator[tuple]:
    while True:
        parts = [view for _ in range(_SHEETS_MIXED) for view in _sheet(rng, materials)]
        parts += [_from_scene(rng, pick(rng, all_scenes)) for _ in range(4 * _SHEETS_MIXED)]
        crops, labels = map(np.concatenate, zip(*parts, strict=True))
        for rows in rng.permutation(len(labels))[: len(labels) // BATCH * BATCH].reshape(-1, BATCH):
            yield runs.channels_last(standardised(crops[rows])), torch.from_numpy(labels[rows])


def _losses(net: nn.Module, batch: tuple[Tensor, Tensor]) -> dict[str, Tensor]:
    crops, labels = batch
    return {"face": cross_entropy(net(crops).float(), labels, label_smoothing=0.002)}


def main() -> None:
    run = runs.start(__doc__)
    net = run.resumed(Numerals())
    batches = _batches(np.random.default_rng(run.seed), material_store.load(run.work), scenes.load(run.work))
    fit(net, batches, _losses, run.steps, run.work / "numerals.pt", run.rate)
    export(net, {"glyph": torch.randn(4, 3, WINDOW.height, WINDOW.width)}, run.work / "numerals.onnx")


if __name__ == "__main__":
    main()
