"""Rendered pictures on disk, in shards, so that each is used many times and a run can resume."""

import pickle
from collections.abc import Callable
from pathlib import Path
from typing import Any

from .photos import Photo, parts_without_dice
from .render import subjects
from .render.chance import Array, Chance
from .render.scene import Shot
from .render.surfaces import random_surface

SUBJECTS: dict[str, tuple[Callable[[Chance, Array], Shot], int]] = {
    "close-ups": (subjects.close_up, 2000),
    "tables": (subjects.table, 600),
    "grounds": (subjects.ground, 120),
}
SURFACES_PER_SHARD = 120


def shard_paths(folder: Path, subject: str, pictures: int) -> list[Path]:
    shards = -(-pictures // SUBJECTS[subject][1])
    return [folder / subject / f"{index:04}.pickle" for index in range(shards)]


def render_shard(path: Path, seed: int, photos: list[Photo]) -> None:
    if path.exists():
        return
    draw, count = SUBJECTS[path.parent.name]
    chance = Chance(f"train/{seed}/{path.parent.name}/{path.stem}")
    parts = parts_without_dice(chance, photos, tries=60)
    surfaces = [random_surface(chance, parts) for _ in range(SURFACES_PER_SHARD)]
    store(path, [draw(chance, chance.choice(surfaces)) for _ in range(count)])


def load_shots(paths: list[Path]) -> list[Shot]:
    return [shot for path in paths for shot in load(path)]


def store(path: Path, content: object) -> None:
    """Whole or not at all, so that an interrupted run leaves no half file."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_suffix(".partial")
    partial.write_bytes(pickle.dumps(content))
    partial.replace(path)


def load(path: Path) -> Any:
    return pickle.loads(path.read_bytes())
