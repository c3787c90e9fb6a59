"""The optimiser and the training loop, sized for one CPU core."""

import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn

PRECISION = torch.bfloat16 if torch.cpu._is_avx512_bf16_supported() else torch.float32
"""Where the processor has no bfloat16 of its own, emulating it is half as slow again as float32."""


class Muon(torch.optim.Optimizer):
    """Momentum whose every update is made orthogonal, scaled so that it takes AdamW's learning rate."""

    def __init__(self, weights: list[nn.Parameter], lr: float, weight_decay: float) -> None:
        super().__init__(weights, {"lr": lr, "weight_decay": weight_decay})

    @torch.no_grad()
    def step(self) -> None:
        for group in self.param_groups:
            for weight in group["params"]:
                momentum = self.state[weight].setdefault("momentum", torch.zeros_like(weight))
                momentum.lerp_(weight.grad, 0.08)
                update = _orthogonal(weight.grad.lerp(momentum, 0.92).flatten(1))
                weight.mul_(1 - group["lr"] * group["weight_decay"])
                weight.add_(update.reshape(weight.shape), alpha=-group["lr"] * 0.2 * max(update.shape) ** 0.5)


def _orthogonal(matrix: Tensor) -> Tensor:
    """Five Newton-Schulz steps, which bring every singular value near to 1."""
    tall = matrix.shape[0] > matrix.shape[1]
    x = matrix.T if tall else matrix
    x = (x / (x.norm() + 1e-7)).to(PRECISION).contiguous()
    for _ in range(5):
        gram = x @ x.T
        x = torch.addmm(x, torch.addmm(gram, gram, gram, beta=-4.775, alpha=2.0315), x, beta=3.4445)
    return (x.T if tall else x).float()


def conv(inputs: int, outputs: int, stride: int = 1, kernel: int = 3) -> nn.Sequential:
    """Convolution, batch norm and ReLU, which export as a layer that every OpenCV runs quickly."""
    padding = kernel // 2 if kernel % 2 else (kernel - stride) // 2
    return nn.Sequential(
        nn.Conv2d(inputs, outputs, kernel, stride, padding, bias=False),
        nn.BatchNorm2d(outputs),
        nn.ReLU(inplace=True),
    )


def fit(
    net: nn.Module,
    batches: Iterator[Any],
    losses: Callable[[nn.Module, Any], dict[str, Tensor]],
    steps: int,
    checkpoint: Path,
    rate: float = 3e-3,
) -> None:
    """Minimises the sum of `losses(net, batch)`, saving the weights every 250 steps, with the losses beside them.

    The net's inputs are cast to `PRECISION`.
    The rate holds for the first third and then falls linearly. Layers whose names begin with `head`,
    and all biases, go to AdamW; the other weights go to Muon.
    """
    net.to(memory_format=torch.channels_last).train()
    hidden, others = [], []
    for name, weight in net.named_parameters():
        (hidden if weight.ndim > 1 and not name.startswith("head") else others).append(weight)
    optimisers = (
        Muon(hidden, rate, 0.05),
        torch.optim.AdamW(others, rate, (0.9, 0.98), weight_decay=0, fused=True),
    )
    totals: dict[str, list[float]] = defaultdict(list)
    casting = net.register_forward_pre_hook(
        lambda _, inputs: tuple(x.to(PRECISION) if x.is_floating_point() else x for x in inputs)
    )
    for step in range(1, steps + 1):
        with torch.autocast("cpu", torch.bfloat16, enabled=torch.bfloat16 == PRECISION):
            parts = losses(net, next(batches))
        net.zero_grad()
        sum(parts.values()).backward()
        nn.utils.clip_grad_norm_(net.parameters(), 5)
        for optimiser in optimisers:
            optimiser.param_groups[0]["lr"] = rate * min(step / 40, 1, 1.5 * (1 - step / steps) + 0.01)
            optimiser.step()
        for name, value in parts.items():
            totals[name].append(value.item())
        if step % 250 == 0 or step == steps:
            means = " ".join(f"{name} {sum(values) / len(values):.3f}" for name, values in totals.items())
            print(f"step {step}/{steps}, {time.process_time():.0f} s of CPU: {means}", flush=True)
            checkpoint.with_suffix(".losses").write_text(means, encoding="utf-8")
            totals.clear()
            unfinished = checkpoint.with_suffix(".part")
            torch.save(net.state_dict(), unfinished)
            unfinished.replace(checkpoint)
    casting.remove()
