"""What the training scripts share."""

import argparse
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn

from training.common.export import load_exported


@dataclass(frozen=True)
class Run:
    work: Path
    steps: int
    rate: float
    seed: int
    resume: Path | None

    def resumed(self, net: nn.Module) -> nn.Module:
        """A resumed net has no batch norm after its convolutions, which nearly halves the time of a step."""
        if self.resume:
            load_exported(net, self.resume)
        return net


def start(description: str) -> Run:
    """Reads the command line, seeds PyTorch, and keeps to one thread."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("work", type=Path)
    parser.add_argument("--steps", type=int, required=True)
    parser.add_argument("--rate", type=float, default=4e-3)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--resume", type=Path, help="an ONNX file to train further")
    run = Run(**vars(parser.parse_args()))
    cv2.setNumThreads(1)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(run.seed)
    return run


def recolouring(rng: Generator) -> np.ndarray:
    """A colour matrix that changes saturation and white balance, so that no scene looks the same twice."""
    saturation = rng.uniform(0.6, 1.25)
    return np.exp(rng.normal(0, 0.05, (3, 1))) * (saturation * np.eye(3) + (1 - saturation) / 3)


def reprinting(rng: Generator) -> np.ndarray:
    """A colour matrix that now and then swaps the channels or makes a negative: the same deck in other inks."""
    matrix = np.c_[np.eye(3)[rng.permutation(3) if rng.random() < 0.25 else slice(None)], np.zeros(3)]
    return (0, 0, 0, 255) - matrix if rng.random() < 0.3 else matrix


def channels_last(pictures: np.ndarray) -> Tensor:
    return torch.from_numpy(pictures).contiguous(memory_format=torch.channels_last)
