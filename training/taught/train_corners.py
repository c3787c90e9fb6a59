"""Trains the corner net: python -m training.taught.train_corners OUT.onnx SCENES..."""

import argparse
import pickle
from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from training.common.export import export
from training.common.fitting import fit
from training.taught.corner_data import SIDE, STRIDE
from training.taught.nets import CornerNet, resume

BATCH = 8
CELLS = SIDE // STRIDE
_GRID = np.arange(CELLS, dtype=np.float32)
_AROUND = np.array([(0, 0), (1, 0), (0, 1), (1, 1)])


def turned(sample: tuple, quarters: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    data, corners, maps = sample
    picture, corners = cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_COLOR), corners.copy()
    if quarters:
        picture, maps = cv2.rotate(picture, quarters - 1), cv2.rotate(maps, quarters - 1)
    for _ in range(quarters):
        corners[:, :6] = corners[:, [1, 0, 3, 2, 5, 4]] * (-1, 1, -1, 1, -1, 1)
        corners[:, 0] += SIDE - 1
    return picture, corners, maps


def targets(corners: np.ndarray) -> tuple[np.ndarray, np.ndarray, list]:
    """The heat map, the weight of its negatives, and rows of cell, weight and the values to regress there.

    A peak lies a little inside its card, so that the corners of two touching cards stay apart.
    """
    heat, weight, rows = np.zeros((CELLS, CELLS), np.float32), np.ones((CELLS, CELLS), np.float32), []
    for corner in corners[corners[:, 7] > 0.2]:
        point, edges = corner[:2], corner[2:6].reshape(2, 2)
        lengths = np.hypot(*edges.T)
        units = edges / lengths[:, None]
        peak = np.clip((point + units.sum(0) * lengths.max() * 0.04 + 0.5) / STRIDE - 0.5, 0, CELLS - 1.001)
        spread = 1.4 if lengths.max() < 170 else 2.6
        bump = np.outer(*(np.exp(-((_GRID - at) ** 2) / spread) for at in peak[::-1]))
        weight *= (1 - bump) ** 3
        if corner[7] < 0.65 or lengths.max() < 55:
            weight[bump > 0.1] = 0
            continue
        heat[round(peak[1]), round(peak[0])] = 1
        for x, y in peak.astype(int) + _AROUND:
            offset = (point + 0.5) / STRIDE - 0.5 - (x, y)
            rows.append([y, x, bump[y, x] ** 2, *offset, *units.ravel(), *np.log(lengths / 128), corner[6]])
    return heat, weight, rows


def batches(samples: list, rng: np.random.Generator) -> Iterator[tuple[Tensor, ...]]:
    while True:
        for chosen in rng.permutation(len(samples))[: len(samples) // BATCH * BATCH].reshape(-1, BATCH):
            parts, rows = [], []
            for slot, index in enumerate(chosen):
                picture, corners, maps = turned(samples[index], rng.integers(4))
                heat, weight, found = targets(corners)
                parts.append((picture, heat, weight, maps))
                rows += [[slot, *row] for row in found]
            pictures, heat, weight, maps = (
                torch.from_numpy(np.stack(part)) for part in zip(*parts, strict=True)
            )
            gain = torch.from_numpy(rng.uniform(0.85, 1.15, (BATCH, 1, 1, 1))).float()
            pictures = pictures.permute(0, 3, 1, 2).float().mul_(gain / 128).sub_(1)
            yield pictures, heat, weight, maps.float(), torch.from_numpy(np.float32(rows).reshape(-1, 13))


def losses(net: nn.Module, batch: tuple[Tensor, ...]) -> dict[str, Tensor]:
    pictures, heat, weight, maps, rows = batch
    out = net(pictures).permute(0, 2, 3, 1).float()
    logit, corner, areas, size = out.split([1, 9, 3, 1], -1)
    logit = logit[..., 0]
    chance = logit.sigmoid()
    focal = heat * (1 - chance) ** 2 * functional.softplus(-logit)
    focal = focal + (1 - heat) * weight * chance**2 * functional.softplus(logit)
    found = corner[tuple(rows[:, :3].long().T)]
    share = rows[:, 3] / (rows[:, 3].sum() + 1)
    error = functional.smooth_l1_loss(found[:, :8], rows[:, 4:12], reduction="none", beta=0.03)
    kind = functional.binary_cross_entropy_with_logits(found[:, 8], rows[:, 12], reduction="none")
    on_card = maps[..., 3] > 0
    return {
        "heat": focal.sum() / (8 * BATCH),
        "offset": (error[:, :2].sum(1) * share).sum() * 0.7,
        "direction": (error[:, 2:6].sum(1) * share).sum() * 1.5,
        "length": (error[:, 6:].sum(1) * share).sum(),
        "kind": (kind * share).sum() * 0.5,
        "areas": functional.binary_cross_entropy_with_logits(areas, maps[..., :3] / 255) * 5,
        "size": ((size[..., 0] - (maps[..., 3] - 128) / 64).abs() * on_card).sum() / (on_card.sum() + 1),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path)
    parser.add_argument("scenes", type=Path, nargs="+")
    parser.add_argument("--steps", type=int, default=8000)
    parser.add_argument("--rate", type=float, default=3e-3)
    parser.add_argument("--start", type=Path, help="an ONNX file to go on from")
    options = parser.parse_args()
    torch.manual_seed(0)
    torch.set_num_threads(1)
    cv2.setNumThreads(1)
    net = CornerNet()
    samples = [sample for path in options.scenes for sample in pickle.loads(path.read_bytes())]
    stream = batches(samples, np.random.default_rng(0))
    if options.start:
        resume(net, options.start, (next(stream)[0] for _ in range(8)))
    fit(net, stream, losses, options.steps, options.out.with_suffix(".pt"), options.rate)
    export(net, {"input": torch.rand(1, 3, SIDE, SIDE)}, options.out, (2, 3))


if __name__ == "__main__":
    main()
