"""Writes a net as an ONNX file that OpenCV 4.6 and later can load, and reads one back."""

import warnings
from pathlib import Path

import cv2
import numpy as np
import onnx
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


def load_exported(net: nn.Module, path: Path) -> None:
    """Gives a new net the weights of its ONNX file. It must declare its convolutions, and its dense
    layers, in the order in which it runs them.

    Export folds each batch norm into the convolution before it, so those norms are removed from `net`.
    """
    graph = onnx.load(path).graph
    stored = {item.name: torch.tensor(onnx.numpy_helper.to_array(item)) for item in graph.initializer}
    for block in [module for module in net.modules() if isinstance(module, nn.Sequential)]:
        for i, layer in enumerate(block):
            if isinstance(layer, nn.BatchNorm2d):
                block[i] = nn.Identity()
    for kind, operators in ((nn.Conv2d, ("Conv",)), (nn.Linear, ("MatMul", "Gemm"))):
        layers = [module for module in net.modules() if isinstance(module, kind)]
        nodes = [node for node in graph.node if node.op_type in operators]
        for layer, node in zip(layers, nodes, strict=True):
            weight, *bias = (stored[name] for name in node.input[1:])
            layer.weight.data.copy_(weight.T if node.op_type == "MatMul" else weight)
            layer.bias = nn.Parameter(bias[0]) if bias else None
    net.load_state_dict(stored, strict=False)
