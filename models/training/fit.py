"""The training loop. It saves as it goes, and carries on from its last save."""

import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol

import numpy as np
import torch
from torch import Tensor, nn
from tqdm import tqdm

from .render.chance import Array, Chance

SAVE_EVERY_S = 60
WARM_UP_STEPS = 150
MUON_RATE, ADAM_RATE = 3e-3, 2e-3
MUON_DECAY = 0.06
COOLING_SHARE = 0.6  # the rate falls to nothing over this last share of the steps


class Task(Protocol):
    def example(self, chance: Chance) -> tuple[Array, ...]: ...

    @property
    def loss(self) -> Any: ...


@dataclass(frozen=True)
class Course:
    checkpoint: Path
    seed: int
    steps: int
    batch: int
    bar_line: int = 0

    def rate(self, step: int) -> float:
        return min((step + 1) / WARM_UP_STEPS, 1, (1 - step / self.steps) / COOLING_SHARE)


class Optimiser:
    """Muon for the inner convolutions, where it needs far fewer steps, and AdamW for the rest."""

    def __init__(self, network: nn.Module) -> None:
        self.network = network
        self.kernels = [p for p in network.parameters() if p.ndim == 4 and min(p.shape[:2]) >= 32]
        rest = [p for p in network.parameters() if not any(p is k for k in self.kernels)]
        self.matrices = [_as_matrix(kernel.detach()) for kernel in self.kernels]
        self.parts = [
            torch.optim.Muon(
                self.matrices, MUON_RATE, MUON_DECAY, ns_steps=4, adjust_lr_fn="match_rms_adamw"
            ),
            torch.optim.AdamW(rest, ADAM_RATE, (0.9, 0.99), weight_decay=0.02, fused=True),
        ]

    def step(self, rate: float) -> None:
        nn.utils.clip_grad_norm_(self.network.parameters(), 5)
        for matrix, kernel in zip(self.matrices, self.kernels, strict=True):
            matrix.grad = None if kernel.grad is None else _as_matrix(kernel.grad)
        for part in self.parts:
            part.param_groups[0]["lr"] = part.defaults["lr"] * rate
            part.step()
        self.network.zero_grad()


def _as_matrix(kernel: Tensor) -> Tensor:
    """A view, so that updating the matrix updates the channels-last kernel."""
    return kernel.permute(0, 2, 3, 1).view(len(kernel), -1)


def restore(network: nn.Module, checkpoint: Path) -> nn.Module:
    network.load_state_dict(torch.load(checkpoint)["network"])
    return network.eval()


def fit(network: nn.Module, task: Task, course: Course, until: int) -> None:
    network = network.to(memory_format=torch.channels_last)
    optimiser, first = Optimiser(network), 0
    if course.checkpoint.exists():
        saved = torch.load(course.checkpoint)
        network.load_state_dict(saved["network"])
        for part, state in zip(optimiser.parts, saved["optimiser"], strict=True):
            part.load_state_dict(state)
        first = saved["step"]
    forward = torch.compile(network) if until - first > 500 else network
    fast_bfloat16 = bool(torch.ops.mkldnn._is_mkldnn_bf16_supported())
    name, saved_at, average = course.checkpoint.stem, time.monotonic(), None

    steps = range(first, until)
    bar = tqdm(steps, name, course.steps, initial=first, position=course.bar_line, mininterval=2)
    for step in bar:
        chance = Chance(f"train/{course.seed}/{name}/{step}")
        examples = [task.example(chance) for _ in range(course.batch)]
        pictures, *wanted = (torch.from_numpy(np.stack(x)) for x in zip(*examples, strict=True))
        with torch.autocast("cpu", torch.bfloat16, enabled=fast_bfloat16):
            answer = forward(pictures)
        loss = task.loss(answer, *wanted)
        loss.backward()
        optimiser.step(course.rate(step))

        average = loss.item() if average is None else 0.99 * average + 0.01 * loss.item()
        bar.set_postfix(loss=f"{average:.3f}", refresh=False)
        if step + 1 == until or time.monotonic() - saved_at > SAVE_EVERY_S:
            states = [part.state_dict() for part in optimiser.parts]
            partial = course.checkpoint.with_suffix(".partial")
            torch.save(
                {"network": network.state_dict(), "optimiser": states, "step": step + 1}, partial
            )
            partial.replace(course.checkpoint)
            saved_at = time.monotonic()
