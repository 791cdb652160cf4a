"""From a seed to the two ONNX files. Each stage skips what the work folder already holds."""

import json
import multiprocessing
from concurrent.futures import ProcessPoolExecutor
from dataclasses import asdict, dataclass
from functools import partial
from pathlib import Path

import cv2
import numpy as np
import torch
from tqdm import tqdm

from . import pools
from .export import export
from .face_task import FaceTask
from .fit import Course, Task, fit, restore
from .locator_task import LocatorTask
from .networks import CROP_MARGIN, FaceReader, Locator
from .photos import list_photos
from .render.chance import Chance
from .survey import Lessons, survey

NETWORKS = {"locator": Locator, "faces": FaceReader}
SURVEYED_TABLES = 24_000


@dataclass(frozen=True)
class Recipe:
    """The defaults made the shipped models."""

    seed: int = 1
    tables: int = 33_000
    close_ups: int = 150_000
    locator_steps: int = 36_000
    face_steps: int = 19_000
    # Of those, the steps on renders alone: just enough for the survey to be useful.
    locator_first_steps: int = 7_200
    face_first_steps: int = 1_909

    def shortened(self, share: float) -> "Recipe":
        sizes = {key: max(round(size * share), 4) for key, size in asdict(self).items()}
        return Recipe(**{**sizes, "seed": self.seed})


@dataclass(frozen=True)
class Run:
    recipe: Recipe
    work: Path
    photos: Path | None

    def build(self, out: Path) -> None:
        self._claim_work_folder()
        shards = self._shards("tables") + self._shards("close-ups")
        render = partial(pools.render_shard, seed=self.recipe.seed, photos=list_photos(self.photos))
        spawn = multiprocessing.get_context("spawn")
        with ProcessPoolExecutor(mp_context=spawn, initializer=_use_one_thread) as workers:
            list(tqdm(workers.map(render, shards), "rendering", len(shards)))
            if not (self.work / "lessons.pickle").exists():
                list(workers.map(partial(self._train, to_the_end=False), NETWORKS))
                self._survey()
            list(workers.map(partial(self._train, to_the_end=True), NETWORKS))
        for name in NETWORKS:
            self.export(name, out)

    def _claim_work_folder(self) -> None:
        settings, note = self._settings(), self.work / "settings.json"
        if note.exists() and json.loads(note.read_text()) != settings:
            raise ValueError(f"{self.work} holds a run with other settings; name another folder")
        self.work.mkdir(parents=True, exist_ok=True)
        note.write_text(json.dumps(settings))

    def _settings(self) -> dict[str, int]:
        return {**asdict(self.recipe), "photos": len(list_photos(self.photos))}

    def _shards(self, subject: str) -> list[Path]:
        count = self.recipe.tables if subject == "tables" else self.recipe.close_ups
        return pools.shard_paths(self.work, subject, count)

    def _task(self, name: str, shards: int | None = None) -> Task:
        path = self.work / "lessons.pickle"
        lessons = pools.load(path) if path.exists() else Lessons()
        if name == "locator":
            tables = pools.load_shots(self._shards("tables")[:shards])
            return LocatorTask(tables, lessons.boxed_photos)
        close_ups = pools.load_shots(self._shards("close-ups")[:shards])
        return FaceTask(close_ups, lessons.real_dice, lessons.mistakes)

    def _train(self, name: str, to_the_end: bool) -> None:
        recipe, checkpoint = self.recipe, self.work / f"{name}.pt"
        course = Course(checkpoint, recipe.seed, recipe.face_steps, batch=128, bar_line=1)
        if name == "locator":
            course = Course(checkpoint, recipe.seed, recipe.locator_steps, batch=32)
        first_part = recipe.locator_first_steps if name == "locator" else recipe.face_first_steps
        torch.manual_seed(recipe.seed)
        fit(NETWORKS[name](), self._task(name), course, course.steps if to_the_end else first_part)

    def _survey(self) -> None:
        locator, reader = (restore(make(), self.work / f"{n}.pt") for n, make in NETWORKS.items())
        tables = pools.load_shots(self._shards("tables"))[:SURVEYED_TABLES]
        lessons = survey(locator, reader, list_photos(self.photos), tables)
        pools.store(self.work / "lessons.pickle", lessons)

    def export(self, name: str, out: Path) -> None:
        task, chance = self._task(name, shards=1), Chance(f"train/{self.recipe.seed}/calibration")
        examples = [np.stack([task.example(chance)[0] for _ in range(8)]) for _ in range(60)]
        network = restore(NETWORKS[name](), self.work / f"{name}.pt")
        settings = {"recipe": self._settings(), "crop_margin": CROP_MARGIN}
        outputs = ["cells"] if name == "locator" else ["summary", "pips"]
        out.mkdir(parents=True, exist_ok=True)
        export(network, out / f"{name}.onnx", outputs, examples, settings)


def _use_one_thread() -> None:
    torch.set_num_threads(1)
    cv2.setNumThreads(1)
