"""Runs the two nets, whose files lie beside this one."""

import threading
from functools import cache
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from vision.scenes.observations import Frame
from vision.taught.geometry import Array

MODELS = Path(__file__).parents[1] / "models" / "taught"
_lock = threading.Lock()


def corners(picture: Frame) -> Array:
    """Gives planes, rows, columns."""
    return _run("corners", cv2.dnn.blobFromImage(picture, 1 / 128, mean=(128, 128, 128)))


def differences(planes: Array) -> Array:
    """Gives rows, columns."""
    return np.asarray(_run("differences", planes[None])[0])


def chance(logits: Array) -> Array:
    return np.asarray(1 / (1 + np.exp(-np.clip(logits, -30, 30))))


def _run(name: str, blob: Array) -> Array:
    with _lock:
        net = _net(name)
        net.setInput(blob)
        return np.array(net.forward()[0])


@cache
def _net(name: str) -> Any:
    return cv2.dnn.readNetFromONNX(np.fromfile(MODELS / f"{name}.onnx", np.uint8))
