"""Trains the finder on the scenes in WORK, and writes WORK/finder.onnx.

python -m training.indices.train_finder WORK --steps 9000
"""

from collections.abc import Iterator

import cv2
import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, pixel_shuffle, smooth_l1_loss

from training.common import runs
from training.common.export import export
from training.common.fitting import fit
from training.common.paint import pick, placement, projected
from training.indices import scenes
from training.indices.nets import Finder
from training.indices.scenes import Scene
from vision.indices.crops import sizes
from vision.indices.finder import CELL, FIELDS, PLANES, SIZES, TYPICAL_SIZE, prepared

SIDE = 192
BATCH = 14
CELLS = SIDE // CELL
_CENTRES = ((np.arange(CELLS) + 0.5) * CELL - 0.5).astype(np.float32)


def _view(rng: Generator, scene: Scene) -> tuple[np.ndarray, np.ndarray]:
    """A square of the scene, turned by quarters and scaled, and the matrix that leads to it."""
    picture = scene.picture()
    scale = 0.5 if rng.random() < 0.55 else rng.uniform(0.4, np.clip(19 / scene.size, 0.5, 1))
    side = round(scenes.SIDE * scale)
    picture = cv2.resize(
        picture, (side, side), interpolation=cv2.INTER_AREA if scale == 0.5 else cv2.INTER_LINEAR
    )
    matrix = placement(-0.5, -0.5, 0, side / scenes.SIDE) @ placement(0.5, 0.5)
    for _ in range(rng.integers(4)):
        picture = cv2.rotate(picture, cv2.ROTATE_90_CLOCKWISE)
        matrix = placement(side - 1, 0, np.pi / 2) @ matrix
    left, top = rng.integers(0, max(side - SIDE, 0) + 1, 2)
    picture = picture[top : top + SIDE, left : left + SIDE]
    missing = SIDE - len(picture)
    picture = cv2.copyMakeBorder(
        picture, 0, missing, 0, missing, cv2.BORDER_CONSTANT, value=[rng.uniform(0, 255)] * 3
    )
    picture = cv2.transform(picture, runs.reprinting(rng))
    return cv2.transform(picture, runs.recolouring(rng)), placement(-left, -top) @ matrix


def _targets(scene: Scene, matrix: np.ndarray) -> np.ndarray:
    """The net's fields, and after them the weight of each cell in the loss on the first."""
    targets = np.zeros((FIELDS + 1, CELLS, CELLS), np.float32)
    targets[-1] = 1
    to_cells = placement(-0.375, -0.375, 0, 1 / CELL) @ matrix @ placement(1.5, 1.5, 0, 4)
    targets[-2] = cv2.warpAffine(scene.faces(), to_cells[:2], (CELLS, CELLS)) / 255
    indices = scene.indices
    poses = np.c_[projected(matrix, indices["pose"][:, :2]), indices["pose"][:, 2:] @ matrix[:2, :2].T]
    inside = (np.abs(poses[:, :2] - SIDE / 2) < SIDE / 2 + 4).all(1)
    if not inside.any():
        return targets
    indices, poses = indices[inside], poses[inside].astype(np.float32)
    size = sizes(poses)
    wanted = (indices["visible"] > 0.42) & (size > SIZES[0]) & (size < SIZES[1])
    across, down = poses[:, 0, None] - _CENTRES, poses[:, 1, None] - _CENTRES
    radius = np.maximum(2.9, 0.28 * size)
    distance = (across[:, None, :] ** 2 + down[:, :, None] ** 2) / radius[:, None, None] ** 2
    targets[-1][distance.min(0) < 2] = 0
    distance[~wanted] = np.inf
    y, x = np.nonzero(distance.min(0) < 1)
    owner = distance[:, y, x].argmin(0)
    angle = np.arctan2(poses[owner, 3], poses[owner, 2])
    targets[0, y, x] = 1
    targets[1:3, y, x] = across[owner, x] / CELL, down[owner, y] / CELL
    targets[3:7, y, x] = np.cos(angle), np.sin(angle), np.cos(2 * angle), np.sin(2 * angle)
    targets[7, y, x] = np.log(size[owner] / TYPICAL_SIZE)
    targets[-1, y, x] = 2 * 2.9 / radius[owner]
    return targets


def _batches(rng: Generator, all_scenes: list[Scene]) -> Iterator[tuple[Tensor, Tensor]]:
    while True:
        pictures, targets = [], []
        for _ in range(BATCH):
            scene = pick(rng, all_scenes)
            picture, matrix = _view(rng, scene)
            # In a whole frame, the brightest thing is often brighter than any card.
            dimming = 1 if rng.random() < 0.7 else rng.uniform(0.45, 1)
            pictures.append((prepared(picture)[0] + 2) * dimming - 2)
            targets.append(_targets(scene, matrix))
        yield runs.channels_last(np.stack(pictures)), torch.from_numpy(np.stack(targets))


def _losses(net: nn.Module, batch: tuple[Tensor, Tensor]) -> dict[str, Tensor]:
    pictures, targets = batch
    fields = pixel_shuffle(net(pictures).contiguous(), 2)
    logits, faces = fields[:, 0].float(), fields[:, -1].float()
    heat, weights = targets[:, 0], targets[:, -1]
    positive = heat > 0
    total = weights[positive].sum() + 20
    focus = (logits.detach().sigmoid() - heat).abs() + 0.1
    heat_loss = binary_cross_entropy_with_logits(logits, heat, weights * focus, reduction="sum")
    found, wanted = fields.permute(0, 2, 3, 1)[positive].float(), targets.permute(0, 2, 3, 1)[positive]
    errors = smooth_l1_loss(found[:, 1:8], wanted[:, 1:8], reduction="none", beta=0.15)
    errors = (errors * wanted[:, -1:]).sum(0) / total
    return {
        "heat": 2 * heat_loss / total,
        "offset": 0.5 * errors[:2].sum(),
        "direction": errors[2:4].sum() + 0.4 * errors[4:6].sum(),
        "size": 1.5 * errors[6],
        "faces": 2 * binary_cross_entropy_with_logits(faces, targets[:, -2]),
    }


def main() -> None:
    run = runs.start(__doc__)
    net = run.resumed(Finder())
    batches = _batches(np.random.default_rng(run.seed), scenes.load(run.work))
    fit(net, batches, _losses, run.steps, run.work / "finder.pt", run.rate)
    export(net, {"picture": torch.randn(1, PLANES, CELLS, CELLS)}, run.work / "finder.onnx", free_axes=(2, 3))


if __name__ == "__main__":
    main()
