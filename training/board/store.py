"""Keeps generated scenes in a work folder, a file for each seed."""

import argparse
import pickle
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from numpy.random import Generator

from vision.board import segmentation as fields

DIE, COVER = 254, 255
"""In a board scene's map of owners, 0 is the board and the numbers below these are tokens and crates."""


def kinds_by_owner(kinds: np.ndarray) -> np.ndarray:
    """A table from owners to the nets' kinds, given those of a scene's tokens and crates."""
    table = np.full(256, fields.BOARD)
    table[1 : len(kinds) + 1], table[DIE], table[COVER] = kinds, fields.DIE, fields.COVER
    return table


def owner_at(owners: np.ndarray, spot: complex) -> int:
    y, x = np.clip(np.rint([spot.imag, spot.real]), 0, len(owners) - 1).astype(int)
    return int(owners[y, x])


def generate(description: str, scene: Callable[[Generator], tuple]) -> None:
    """The command line of a scene generator."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("work", type=Path)
    parser.add_argument("--count", type=int, required=True)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    cv2.setNumThreads(1)
    scenes = [scene(np.random.default_rng((options.seed, number))) for number in range(options.count)]
    options.work.mkdir(parents=True, exist_ok=True)
    (options.work / f"scenes-{options.seed}.pickle").write_bytes(pickle.dumps(scenes))
    print(f"{len(scenes)} scenes in {time.process_time():.0f} s of CPU")


def load(work: Path) -> list[Any]:
    return [
        scene for path in sorted(work.glob("scenes-*.pickle")) for scene in pickle.loads(path.read_bytes())
    ]


def decoded(data: bytes) -> np.ndarray:
    return cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_UNCHANGED)
