"""Fits the tracker's decision, tracker.json, to the traces of rendered nights."""

import json
from collections.abc import Iterable, Iterator
from copy import deepcopy
from pathlib import Path

import click
import cv2
from tqdm import tqdm

from vision.tracking.decision import KINDS
from vision.tracking.features import features, tilt_features
from vision.tracking.rests import Rest, Rests

from . import logistic
from .footage import Expected
from .nights import Night, nights

MODELS = Path(__file__).parents[1]
NIGHTS = 60
CAUTION = 0.1


def labelled_rests(night: Night) -> Iterator[tuple[Rest, Expected, str]]:
    """Only the first rest after something happened is that thing; later ones are nothing new.

    A rest is copied, since its tracks go on changing.
    """
    rests, last = Rests(2), None
    for rest in filter(None, map(rests.step, night.trace)):
        truth = night.expected_at(rest.time)
        kind = "cup" if truth.case == "cup" else "throw" if truth.kind == "void" else truth.kind
        is_new = truth is not last and truth.case != "turned"  # turning a die is no question
        yield deepcopy(rest), truth, kind if is_new else "nothing"
        last = truth


def fitted(traces: Iterable[Night]) -> dict[str, dict[str, float]]:
    rests = [each for night in traces for each in labelled_rests(night) if not each[0].unseen]
    kinds = [(features(rest), kind) for rest, _, kind in rests]
    tilts = [
        (tilt_features(r), truth.kind == "void") for r, truth, kind in rests if kind == "throw"
    ]
    return {**logistic.fit_classes(kinds, KINDS, CAUTION), "tilted": logistic.fit(tilts, 1)}


@click.command(help=__doc__)
@click.option("--count", type=click.IntRange(1), default=NIGHTS, help="Nights of 20 throws.")
@click.option("--models", type=click.Path(exists=True, path_type=Path), default=MODELS)
@click.option("--work", type=click.Path(path_type=Path), default="runs/nights")
def main(count: int, models: Path, work: Path) -> None:
    cv2.setNumThreads(1)
    traces = nights([f"fit/{number}" for number in range(count)], models, work)
    weights = fitted(tqdm(traces, "nights", count, mininterval=10))
    (models / "tracker.json").write_text(json.dumps(weights, indent=1) + "\n")


if __name__ == "__main__":
    main()
