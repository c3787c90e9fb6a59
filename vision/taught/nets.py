"""Runs the two ONNX nets beside this file."""

import threading
from functools import cache
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from vision.taught.geometry import Array

FOLDER = Path(__file__).parent
_lock = threading.Lock()


def run(name: str, planes: Array, keep_shape: bool = False) -> Array:
    """Takes and gives planes, rows, columns. `keep_shape` keeps a net ready for inputs of this shape."""
    with _lock:
        net = _net(name, planes.shape if keep_shape else ())
        net.setInput(planes[None])
        return np.array(net.forward()[0])


def chance(logits: Array) -> Array:
    return np.asarray(1 / (1 + np.exp(-np.clip(logits, -30, 30))))


@cache
def _net(name: str, _shape: tuple[int, ...]) -> Any:
    return cv2.dnn.readNetFromONNX(np.frombuffer((FOLDER / f"{name}.onnx").read_bytes(), np.uint8))
