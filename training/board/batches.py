"""Batches of crops, for the nets that look at one thing at a time."""

from collections.abc import Callable, Iterable, Iterator

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor

from training.common.runs import channels_last

BATCH = 64
_STOCK = 2048

Sample = tuple[np.ndarray, list[float]]


def shuffled_batches(rng: Generator, more: Callable[[], Iterable[Sample]]) -> Iterator[tuple[Tensor, Tensor]]:
    """Crops wait in a shuffled stock, because each scene is decoded once for several of them."""
    stock: list[Sample] = []
    while True:
        while len(stock) < _STOCK:
            stock.extend(more())
        crops, targets = zip(*(stock.pop(rng.integers(len(stock))) for _ in range(BATCH)), strict=True)
        yield channels_last(np.stack(crops)), torch.tensor(targets, dtype=torch.float32)
