"""Muon for the inner kernels, where it needs far fewer steps, and AdamW for the rest.

PyTorch's own Muon works in bfloat16, which most processors emulate very slowly.
"""

from typing import Any

import torch
from torch import Tensor, nn

MOMENTUM = 0.93
ADAM_RATE = 1.5e-3
PRETRAINED_SHARE = 0.4  # of the stride, so that a trunk keeps what it knows


class Optimiser:
    def __init__(self, network: nn.Module, stride: float) -> None:
        self._network = network
        free = {name: p for name, p in network.named_parameters() if p.requires_grad}
        self._kernels = {n: p for n, p in free.items() if p.ndim > 1 and min(p.shape[:2]) >= 32}
        self._strides = {
            name: stride * (PRETRAINED_SHARE if name.startswith("trunk") else 1)
            for name in self._kernels
        }
        self._momenta = {name: torch.zeros_like(p) for name, p in self._kernels.items()}
        rest = [p for name, p in free.items() if name not in self._kernels]
        self._adam = torch.optim.AdamW(rest, ADAM_RATE, (0.9, 0.99), weight_decay=0.01, fused=True)

    def step(self, rate: float) -> None:
        nn.utils.clip_grad_norm_(self._network.parameters(), 5)
        with torch.no_grad():
            for name, kernel in self._kernels.items():
                momentum = self._momenta[name].lerp_(kernel.grad, 1 - MOMENTUM)
                way = _orthogonal(kernel.grad.lerp(momentum, MOMENTUM).flatten(1))
                length = rate * self._strides[name] * kernel.norm() / (way.norm() + 1e-12)
                kernel -= length * way.view(kernel.shape)
        self._adam.param_groups[0]["lr"] = ADAM_RATE * rate
        self._adam.step()
        self._network.zero_grad()

    def state(self) -> dict[str, Any]:
        return {"momenta": self._momenta, "adam": self._adam.state_dict()}

    def restore(self, state: dict[str, Any]) -> None:
        self._momenta = state["momenta"]
        self._adam.load_state_dict(state["adam"])


def _orthogonal(matrix: Tensor) -> Tensor:
    """The same directions, all about equally strong but for the faintest."""
    if len(matrix) > matrix.shape[1]:
        return _orthogonal(matrix.T).T.contiguous()
    matrix = matrix / (matrix.norm() + 1e-20)
    strengths, directions = torch.linalg.eigh(matrix @ matrix.T + 1e-5 * torch.eye(len(matrix)))
    return (directions * strengths.clamp(min=1e-5).rsqrt()) @ directions.T @ matrix
