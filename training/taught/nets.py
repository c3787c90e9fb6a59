"""The corner net. It has only plain convolutions, which every supported OpenCV runs."""

from collections.abc import Iterable
from pathlib import Path

import onnx
import torch
from onnx import numpy_helper
from torch import Tensor, nn

from training.common.fitting import conv


def _up(inputs: int, outputs: int) -> nn.Sequential:
    return nn.Sequential(conv(inputs, outputs, kernel=1), nn.Upsample(scale_factor=2.0))


class CornerNet(nn.Module):
    """Maps a picture to the planes that `vision.outlines.corners` names, at a quarter of its size."""

    def __init__(self) -> None:
        super().__init__()
        self.down4 = nn.Sequential(conv(3, 16, 2, 4), conv(16, 32, 2), conv(32, 32))
        self.down8 = nn.Sequential(conv(32, 48, 2), conv(48, 48))
        self.down16 = nn.Sequential(conv(48, 64, 2), conv(64, 64))
        self.down32 = nn.Sequential(conv(64, 96, 2), conv(96, 96), conv(96, 96))
        self.up16, self.up8, self.up4 = _up(96, 64), _up(64, 48), _up(48, 32)
        self.mix16, self.mix8, self.mix4 = conv(64, 64), conv(48, 48), conv(32, 32)
        self.head = nn.Conv2d(32, 14, 1)
        nn.init.zeros_(self.head.bias)
        self.head.bias.data[0] = -4

    def forward(self, picture: Tensor) -> Tensor:
        at4 = self.down4(picture)
        at8 = self.down8(at4)
        at16 = self.down16(at8)
        at16 = self.mix16(at16 + self.up16(self.down32(at16)))
        at8 = self.mix8(at8 + self.up8(at16))
        return self.head(self.mix4(at4 + self.up4(at8)))


@torch.no_grad()
def resume(net: nn.Module, path: Path, inputs: Iterable[Tensor]) -> None:
    """Loads an exported net. Export folded its batch norms away, so they are rebuilt from `inputs`."""
    graph = onnx.load(path).graph
    values = {one.name: torch.tensor(numpy_helper.to_array(one)) for one in graph.initializer}
    nodes = {node.name: node for node in graph.node}
    layers, outputs = dict(net.named_modules()), {}
    for name, layer in layers.items():
        if isinstance(layer, nn.Conv2d):
            weight, bias = (values[key] for key in nodes[_node_name(name)].input[1:])
            layer.weight.copy_(weight)
            if layer.bias is not None:
                layer.bias.copy_(bias)
                continue
            norm = layers[name.removesuffix("0") + "1"]
            norm.bias.copy_(bias)
            outputs[layer, norm] = taken = []
            layer.register_forward_hook(lambda _, __, out, taken=taken: _note(out, taken))
    net.eval()
    for batch in inputs:
        net(batch)
    for (layer, norm), taken in outputs.items():
        layer._forward_hooks.clear()
        mean, square = torch.stack(taken).mean(0)
        spread = (square - mean**2).sqrt()
        size = layer.weight.flatten(1).norm(dim=1) + 1e-8
        layer.weight /= size[:, None, None, None]
        norm.running_mean.copy_(mean / size)
        norm.running_var.copy_((spread / size) ** 2)
        norm.weight.copy_(spread)
        norm.bias += mean


def _note(out: Tensor, taken: list[Tensor]) -> None:
    taken.append(torch.stack([out.mean((0, 2, 3)), out.square().mean((0, 2, 3))]))


def _node_name(module: str) -> str:
    """`up4.0.0` is exported as `/up4/up4.0/up4.0.0/Conv`."""
    parts = module.split(".")
    return "".join("/" + ".".join(parts[: n + 1]) for n in range(len(parts))) + "/Conv"
