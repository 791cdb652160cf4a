"""A film's clock and camera: moments go in as time passes, and frames come out."""

import math
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import cv2

from ..render.chance import Array, Chance
from .stage import Look, Moment, Stage


class Reel:
    def __init__(self, seed: str, look: Look, fps: float, uneven: bool, hand_held: bool) -> None:
        self._seed, self._look, self.fps = f"footage/{seed}", look, fps
        self._uneven, self._hand_held = uneven, hand_held
        self._chance = Chance(f"{self._seed}/reel")
        self._sway = [self._chance.angle() for _ in range(6)]
        self._moments: list[Moment] = []
        self._next_frame = 0.0
        self.now = Moment()

    def set(self, **changes: Any) -> None:
        self.now = replace(self.now, **changes)

    def during(self, seconds: float) -> Iterator[float]:
        """Gives the progress, from 0 to 1, before each frame is taken; and lastly 1."""
        start = self.now.time
        while self._next_frame < start + seconds:
            self.set(time=self._next_frame)
            yield (self._next_frame - start) / seconds
            self._moments.append(self._swayed(self.now) if self._hand_held else self.now)
            self._next_frame += (self._chance.uniform(0.75, 1.25) if self._uneven else 1) / self.fps
        self.set(time=start + seconds)
        yield 1

    def skip(self, seconds: float) -> None:
        """Time in which the camera sends nothing."""
        self._next_frame += seconds
        self.set(time=self.now.time + seconds)

    def frames(self, since: float = 0) -> Iterator[tuple[float, Array]]:
        stage = Stage(self._seed, self._look)
        return ((m.time, stage.paint(m)) for m in self._moments if m.time >= since)

    def save(self, path: Path, codec: str = "mp4v") -> Path:
        writer = cv2.VideoWriter(
            str(path), cv2.VideoWriter.fourcc(*codec), self.fps, self._look.size
        )
        for _, picture in self.frames():
            writer.write(picture)
        writer.release()
        return path

    def _swayed(self, moment: Moment) -> Moment:
        """A slow drift, and a tremor."""
        reach = 0.5 * self._look.die_px, 0.4 * self._look.die_px, 2
        sway = [
            far * math.sin(0.9 * moment.time + slow)
            + 0.12 * far * math.sin(6 * moment.time + quick)
            for far, slow, quick in zip(reach, self._sway[:3], self._sway[3:], strict=True)
        ]
        right, down, degrees = (a + b for a, b in zip(moment.camera, sway, strict=True))
        return replace(moment, camera=(right, down, degrees))
