"""Writes a net as an ONNX file that OpenCV 4.6 and later can load."""

import warnings
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import Tensor, nn


def export(net: nn.Module, examples: dict[str, Tensor], path: Path, free_axes: tuple[int, ...] = ()) -> None:
    """Exports a net with one output, and checks that OpenCV computes what PyTorch does.

    `examples` gives each input by name. `free_axes` are the axes whose length may differ at run time.
    """
    net = net.float().to(memory_format=torch.contiguous_format).eval()
    axes = {name: {axis: f"{name}{axis}" for axis in free_axes} for name in (*examples, "output")}
    with warnings.catch_warnings():
        # The newer exporter cannot write opset 13, and the older one warns that it is deprecated.
        warnings.simplefilter("ignore")
        torch.onnx.export(
            net,
            tuple(examples.values()),
            str(path),
            input_names=list(examples),
            output_names=["output"],
            dynamic_axes=axes if free_axes else None,
            opset_version=13,
            dynamo=False,
        )
    loaded = cv2.dnn.readNetFromONNX(str(path))
    for name, example in examples.items():
        loaded.setInput(example.numpy(), name)
    with torch.no_grad():
        np.testing.assert_allclose(loaded.forward(), net(*examples.values()).numpy(), atol=0.02, rtol=0.01)
