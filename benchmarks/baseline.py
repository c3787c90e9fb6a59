"""The yardstick for speed: a net with the shape of YOLOv8n, at 640 px, through `cv2.dnn`.

Its weights are random, which changes nothing about its running time. Only the forward pass is
timed: a real detector would also scale the frame, decode boxes and suppress duplicates.
Needs the `onnx` package.
"""

import cv2
import numpy as np
from onnx import TensorProto, helper, numpy_helper

SIDE = 640
CLASSES = 52

Tensor = tuple[str, int]
"""A tensor's name and its count of channels."""


class _Graph:
    def __init__(self) -> None:
        self.nodes: list = []
        self.weights: list = []
        self._rng = np.random.default_rng(0)

    def op(self, kind: str, *inputs: str, **attributes: object) -> str:
        name = f"n{len(self.nodes)}"
        self.nodes.append(helper.make_node(kind, list(inputs), [name], **attributes))
        return name

    def constant(self, values: np.ndarray) -> str:
        name = f"w{len(self.weights)}"
        self.weights.append(numpy_helper.from_array(values.astype(np.float32), name))
        return name

    def conv(self, x: Tensor, width: int, kernel: int = 1, stride: int = 1, silu: bool = True) -> Tensor:
        # This spread keeps activations well away from denormal numbers, which would slow the net down.
        spread = 1.4 / (kernel * x[1] ** 0.5)
        weight = self.constant(self._rng.normal(0, spread, (width, x[1], kernel, kernel)))
        bias = self.constant(self._rng.normal(0, 0.1, width))
        shape = {"kernel_shape": [kernel] * 2, "strides": [stride] * 2, "pads": [kernel // 2] * 4}
        y = self.op("Conv", x[0], weight, bias, **shape)
        return (self.op("Mul", y, self.op("Sigmoid", y)) if silu else y), width

    def concat(self, *parts: Tensor) -> Tensor:
        return self.op("Concat", *(name for name, _ in parts), axis=1), sum(width for _, width in parts)

    def c2f(self, x: Tensor, width: int, depth: int = 1, shortcut: bool = False) -> Tensor:
        half = width // 2
        parts = [self.conv(x, half), self.conv(x, half)]
        for _ in range(depth):
            y = self.conv(self.conv(parts[-1], half, 3), half, 3)
            parts.append((self.op("Add", parts[-1][0], y[0]), half) if shortcut else y)
        return self.conv(self.concat(*parts), width)

    def sppf(self, x: Tensor) -> Tensor:
        parts = [self.conv(x, x[1] // 2)]
        for _ in range(3):
            parts.append((self.op("MaxPool", parts[-1][0], kernel_shape=[5, 5], pads=[2] * 4), x[1] // 2))
        return self.conv(self.concat(*parts), x[1])

    def doubled(self, x: Tensor) -> Tensor:
        scales = self.constant(np.array([1, 1, 2, 2]))
        return self.op("Resize", x[0], "", scales, mode="nearest"), x[1]

    def head(self, x: Tensor) -> Tensor:
        branches = (self.conv(self.conv(x, 64, 3), 64, 3) for _ in range(2))
        return self.concat(
            *(self.conv(y, n, silu=False) for y, n in zip(branches, (64, CLASSES), strict=True))
        )


def yolov8n_shaped() -> bytes:
    """The net as an ONNX file's contents."""
    g = _Graph()
    x = g.c2f(g.conv(g.conv(("image", 3), 16, 3, 2), 32, 3, 2), 32, 1, True)
    p3 = g.c2f(g.conv(x, 64, 3, 2), 64, 2, True)
    p4 = g.c2f(g.conv(p3, 128, 3, 2), 128, 2, True)
    p5 = g.sppf(g.c2f(g.conv(p4, 256, 3, 2), 256, 1, True))
    middle = g.c2f(g.concat(g.doubled(p5), p4), 128)
    small = g.c2f(g.concat(g.doubled(middle), p3), 64)
    medium = g.c2f(g.concat(g.conv(small, 64, 3, 2), middle), 128)
    large = g.c2f(g.concat(g.conv(medium, 128, 3, 2), p5), 256)
    heads = {8: g.head(small), 16: g.head(medium), 32: g.head(large)}
    outputs = [
        helper.make_tensor_value_info(name, TensorProto.FLOAT, [1, width, SIDE // stride, SIDE // stride])
        for stride, (name, width) in heads.items()
    ]
    image = helper.make_tensor_value_info("image", TensorProto.FLOAT, [1, 3, SIDE, SIDE])
    graph = helper.make_graph(g.nodes, "yolov8n-shaped", [image], outputs, g.weights)
    model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 13)], ir_version=7)
    return model.SerializeToString()


class Baseline:
    """Calling it runs one forward pass."""

    def __init__(self) -> None:
        self._net = cv2.dnn.readNetFromONNX(np.frombuffer(yolov8n_shaped(), np.uint8))
        self._outputs = self._net.getUnconnectedOutLayersNames()
        self._image = np.random.default_rng(0).random((1, 3, SIDE, SIDE), np.float32)

    def __call__(self) -> None:
        self._net.setInput(self._image)
        self._net.forward(self._outputs)
