"""Trains the net that spots differences on the pairs in WORK, and writes WORK/differences.onnx.

python -m training.taught.train_differences WORK --steps 12000
"""

import pickle
from collections.abc import Iterator

import cv2
import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn
from torch.nn.functional import interpolate, softplus

from training.common import runs
from training.common.export import export
from training.common.fitting import conv, fit
from training.common.paint import pick
from training.taught.pairs import DIFFERENT, SAME, STEPS, UNCLEAR
from vision.taught.differences import CELL, PLANES

BATCH = 32
ROWS, COLUMNS = 14, 10
"""The cells of a crop."""
_MANY = 40
"""A pair with more different cells than this is easy, and is shown less often."""

Pair = tuple[np.ndarray, np.ndarray]


class Net(nn.Module):
    """`vision.taught.differences` says what goes in and what comes out."""

    def __init__(self) -> None:
        super().__init__()
        self.down4 = nn.Sequential(conv(PLANES, 24, 2, 4), conv(24, 24), conv(24, 32, 2), conv(32, 32))
        self.down8 = nn.Sequential(conv(32, 48, 2), conv(48, 48), conv(48, 32, kernel=1))
        self.up4 = conv(32, 32)
        self.head = nn.Conv2d(32, 1, 1)
        nn.init.constant_(self.head.bias, -3)

    def forward(self, planes: Tensor) -> Tensor:
        at4 = self.down4(planes)
        return self.head(self.up4(at4 + interpolate(self.down8(at4), scale_factor=2)))


def _interest(pair: Pair) -> np.ndarray:
    """The chance of each cell being the middle of a crop: where the cards differ, or where they seem to."""
    planes, cells = pair
    gap = cv2.resize(
        np.abs(planes[0].astype(np.float32) - planes[3]), cells.shape[::-1], None, 0, 0, cv2.INTER_AREA
    )
    weights = (gap + 1) ** 2.5 * (cells == cells[cells != UNCLEAR].max()) * (1 + 20 * (gap > 0))
    return np.cumsum(weights / weights.sum())


def _crop(rng: Generator, pair: Pair, interest: np.ndarray) -> Pair:
    planes, cells = pair
    middle = np.divmod(min(np.searchsorted(interest, rng.random()), cells.size - 1), cells.shape[1])
    top, left = (
        int(np.clip(at - rng.integers(2, side - 2), 0, max(0, length - side)))
        for at, side, length in zip(middle, (ROWS, COLUMNS), cells.shape, strict=True)
    )
    part = planes[:, top * CELL : (top + ROWS) * CELL, left * CELL : (left + COLUMNS) * CELL]
    crop, targets = (
        np.zeros((PLANES, ROWS * CELL, COLUMNS * CELL), np.int8),
        np.full((ROWS, COLUMNS), UNCLEAR),
    )
    crop[:, : part.shape[1], : part.shape[2]] = part
    targets[: part.shape[1] // CELL, : part.shape[2] // CELL] = cells[top : top + ROWS, left : left + COLUMNS]
    targets[crop[-1].reshape(ROWS, CELL, COLUMNS, CELL).mean((1, 3)) < 0.3 * STEPS] = UNCLEAR
    down, across = rng.choice((1, -1), 2)
    return _disturbed(rng, crop)[:, ::down, ::across], targets[::down, ::across]


def _disturbed(rng: Generator, crop: np.ndarray) -> np.ndarray:
    """Real cards curl at their corners, and real photos differ in focus, by more than the drawn ones do."""
    for first in (0, 3):
        slips, blurs = rng.random(2) < (0.45 * (first == 3), 0.15)
        if not (slips or blurs):
            continue
        detail, size = cv2.merge(list(crop[first : first + 3].astype(np.float32))), crop.shape[:0:-1]
        if slips:
            skew = rng.normal(0, 0.025, (2, 2))
            matrix = np.c_[np.eye(2) + skew, rng.normal(0, 0.9, 2) - skew @ size / 2]
            detail = cv2.warpAffine(
                detail, matrix, size, flags=cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE
            )
        if blurs:
            soft = cv2.GaussianBlur(detail, (5, 5), rng.uniform(0.5, 1.1), None, rng.uniform(0.5, 1.1))
            detail = pick(rng, (1.15 * soft, 1.15 * soft, 1.7 * detail - 0.9 * soft))
        crop[first : first + 3] = np.clip(detail, -127, 127).transpose(2, 0, 1) * (crop[-1] > 0)
    return crop


def _batches(rng: Generator, pairs: list[Pair]) -> Iterator[tuple[Tensor, Tensor]]:
    interests = [_interest(pair) for pair in pairs]
    counts = np.array([np.count_nonzero(cells == DIFFERENT) for _, cells in pairs])
    shares = np.select([counts == 0, counts > _MANY], [1.5, 0.3], 1)
    while True:
        for chosen in rng.choice(len(pairs), (500, BATCH), p=shares / shares.sum()):
            crops, targets = zip(*(_crop(rng, pairs[n], interests[n]) for n in chosen), strict=True)
            yield runs.channels_last(np.stack(crops)).float().div_(STEPS), torch.from_numpy(np.stack(targets))


def _losses(net: nn.Module, batch: tuple[Tensor, Tensor]) -> dict[str, Tensor]:
    """The reader goes by a card's worst cell, so that counts for more than the others do."""
    planes, targets = batch
    odds, targets = net(planes).float().flatten(1), targets.flatten(1)
    losses = {}
    for name, label, sign in (("same", SAME, 1), ("different", DIFFERENT, -1)):
        cells = targets == label
        peaks = odds.masked_fill(~cells, -30).mul(3).logsumexp(1) / 3
        each = (softplus(sign * odds) * cells).sum(1) / (cells.sum(1) + 1)
        losses[name] = ((softplus(sign * peaks) + 0.25 * each) * cells.any(1)).mean()
    return losses


def main() -> None:
    run = runs.start(__doc__)
    net = run.resumed(Net())
    pairs = [pair for path in sorted(run.work.glob("*.pairs")) for pair in pickle.loads(path.read_bytes())]
    fit(
        net,
        _batches(np.random.default_rng(run.seed), pairs),
        _losses,
        run.steps,
        run.work / "differences.pt",
        run.rate,
    )
    example = {"planes": torch.randn(1, PLANES, ROWS * CELL, COLUMNS * CELL)}
    export(net, example, run.work / "differences.onnx", free_axes=(2, 3))


if __name__ == "__main__":
    main()
