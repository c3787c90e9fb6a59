"""Runs the corner net, whose file lies beside this one."""

import threading
from functools import cache
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from vision.observations import Frame
from vision.taught.geometry import Array

MODEL = Path(__file__).with_name("corners.onnx")
_lock = threading.Lock()


def run(picture: Frame) -> Array:
    """Gives planes, rows, columns."""
    blob = cv2.dnn.blobFromImage(picture, 1 / 128, mean=(128, 128, 128))
    with _lock:
        net = _net()
        net.setInput(blob)
        return np.array(net.forward()[0])


def chance(logits: Array) -> Array:
    return np.asarray(1 / (1 + np.exp(-np.clip(logits, -30, 30))))


@cache
def _net() -> Any:
    return cv2.dnn.readNetFromONNX(np.frombuffer(MODEL.read_bytes(), np.uint8))
