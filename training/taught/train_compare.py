"""Trains the comparing net: python -m training.taught.train_compare OUT.onnx PAIRS..."""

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
from training.common.paint import pick
from training.taught.nets import CompareNet
from training.taught.pair_data import difference
from vision.taught.compare import CELL, LENGTH, WIDTH, cell_shares, pair_planes

WINDOWS = [((80, 48), 64)] * 3 + [((LENGTH, 48), 36), ((LENGTH, WIDTH), 20)]
"""Rows and columns of the part that is compared, and how many pairs make a batch."""
FAINT, PLAIN = 14, 36
"""Prints that differ by less than the first are the same, and by more than the second are not."""


def example(rng: np.random.Generator, deck: tuple, shape: tuple[int, int]) -> tuple | None:
    """The net's input; then per cell whether it differs (-1: unclear), is covered, and is in the mask."""
    taught, prints, views = deck
    key, data, *masks = pick(rng, views)
    guessed, true = (np.unpackbits(mask).reshape(LENGTH, WIDTH) for mask in masks)
    other, turn = key, 1
    if rng.random() < 0.55:
        twins = [card for card in taught if card != key and card[0] == key[0]]
        other = pick(rng, twins if rng.random() < 0.45 else list(taught))
        turn = -1 if other == key or rng.random() < 0.05 else 1
    reference, reference_print = taught[other][::turn, ::turn], prints[other][::turn, ::turn]
    change = (
        difference(prints[key], np.ascontiguousarray(reference_print)) * (guessed & true)
        if (other, turn) != (key, 1)
        else 0 * true
    )
    places = np.flatnonzero(change > PLAIN if change.max() > PLAIN else guessed)
    centre = np.array(divmod(pick(rng, places), WIDTH))
    top, left = np.clip(
        centre - rng.uniform(0.15, 0.85, 2) * shape, 0, np.subtract((LENGTH, WIDTH), shape)
    ).astype(int)
    window = np.s_[top : top + shape[0], left : left + shape[1]]
    parts = [
        part[window] for part in (cv2.imdecode(data, cv2.IMREAD_COLOR), reference, guessed, true, change)
    ]
    flip = pick(rng, (None, None, 0, 1, -1))
    seen, reference, guessed, true, change = (
        np.ascontiguousarray(part) if flip is None else cv2.flip(part, flip) for part in parts
    )
    if (guessed & true).sum() < 200:
        return None
    plain = cell_shares(change > PLAIN) * CELL**2 >= 3
    faint = cv2.dilate(np.uint8(cell_shares(change > FAINT) > 0), np.ones((3, 3), np.uint8))
    shares = cell_shares(guessed)
    covered = cell_shares(guessed > true) / np.maximum(shares, 1e-6)
    return pair_planes(seen, reference, guessed), np.where(plain, 1, -1.0 * faint), covered, shares


def batches(decks: list, rng: np.random.Generator) -> Iterator[tuple[Tensor, ...]]:
    decks = [deck for deck in decks if deck[2]]
    while True:
        (shape, count), examples = pick(rng, WINDOWS), []
        while len(examples) < count:
            if made := example(rng, pick(rng, decks), shape):
                examples.append(made)
        yield tuple(torch.from_numpy(np.stack(part)).float() for part in zip(*examples, strict=True))


def losses(net: nn.Module, batch: tuple[Tensor, ...]) -> dict[str, Tensor]:
    planes, differs, covered, shares = batch
    said_differs, said_covered = (
        net(planes.bfloat16().contiguous(memory_format=torch.channels_last)).float().unbind(1)
    )
    inside = shares > 0
    clear = inside & (differs >= 0)
    cells = functional.binary_cross_entropy_with_logits(said_differs, differs.clamp(min=0), reduction="none")
    hidden = functional.binary_cross_entropy_with_logits(said_covered, covered.clamp(0, 1), reduction="none")
    pooled = said_differs.masked_fill(~inside, -100).flatten(1).logsumexp(1)
    different, same = (differs > 0).flatten(1).any(1), (differs == 0).flatten(1).all(1)
    pairs = functional.binary_cross_entropy_with_logits(pooled, different.float(), reduction="none")
    return {
        "pairs": pairs[different | same].mean(),
        "cells": 2 * cells[clear].mean(),
        "covered": 2 * (hidden * shares).sum() / shares.sum(),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path)
    parser.add_argument("pairs", type=Path, nargs="+")
    parser.add_argument("--steps", type=int, default=6000)
    parser.add_argument("--rate", type=float, default=3e-3)
    parser.add_argument("--start", type=Path, help="weights to go on from")
    options = parser.parse_args()
    torch.manual_seed(0)
    torch.set_num_threads(1)
    cv2.setNumThreads(1)
    net = CompareNet()
    if options.start:
        net.load_state_dict(torch.load(options.start))
    decks = [deck for path in options.pairs for deck in pickle.loads(path.read_bytes())]
    stream = batches(decks, np.random.default_rng(0))
    fit(net, stream, losses, options.steps, options.out.with_suffix(".pt"), options.rate)
    export(net, {"input": torch.rand(1, 7, LENGTH, WIDTH)}, options.out, (2, 3))


if __name__ == "__main__":
    main()
