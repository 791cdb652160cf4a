"""The classic blob-counting reader that speeds are compared with. It is not part of the project."""

import runpy
import time
from collections.abc import Callable
from pathlib import Path

import click

from vision.reading import Picture

MATERIAL = Path("../shared")

material = click.option(
    "--material",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    default=MATERIAL,
    show_default=True,
    help="The folder with baseline.py, photos/dev and clips.",
)


def baseline(folder: Path) -> Callable[[Picture], list[int]]:
    read: Callable[[Picture], list[int]] = runpy.run_path(str(folder / "baseline.py"))["read"]
    return read


def least_cpu_s(*rivals: Callable[[], object], rounds: int = 2) -> list[float]:
    """They take turns, so that a busy machine slows all alike."""

    def timed(work: Callable[[], object]) -> float:
        start = time.process_time()
        work()
        return time.process_time() - start

    return [
        min(times) for times in zip(*([*map(timed, rivals)] for _ in range(rounds)), strict=True)
    ]
