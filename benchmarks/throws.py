"""The tracker on rendered nights, with seeds that it was neither fitted nor tuned on."""

import json
import statistics
from collections import Counter
from collections.abc import Iterator, Mapping
from pathlib import Path

import click
import cv2

from models.training.fit_tracker import MODELS
from models.training.footage import Expected
from models.training.nights import Night, nights
from vision.odds import Weights
from vision.reader.runtime import open_weights
from vision.tracking.decision import Verdict, decide
from vision.tracking.rests import Rest, Rests

Report = tuple[Rest, Verdict]
FAULTS = "sure and wrong", "sure and invented", "lost", "unsure and invented", "gesture"


def outcomes(night: Night, weights: Mapping[str, Weights]) -> Iterator[tuple[Expected, str, float]]:
    """What became of each true rest, and when."""
    reports: dict[int, list[Report]] = {id(truth): [] for truth in night.expected}
    for rest in filter(None, map(Rests(2).step, night.trace)):
        if (verdict := decide(rest, weights)).kind != "nothing":
            reports[id(night.expected_at(rest.time))].append((rest, verdict))
    for truth in night.expected:
        left = reports[id(truth)]
        if truth.kind in ("throw", "void"):
            first = next((report for report in left if report[1].kind != "push"), None)
            yield (
                truth,
                _of_throw(truth, *first) if first else "lost",
                (first or _at(truth))[0].time,
            )
            left = [report for report in left if report is not first]
        elif truth.kind == "push":
            first = next((report for report in left if report[1].kind == "push"), None)
            yield truth, "stood" if first else "gesture missed", truth.rest
            left = [report for report in left if report is not first]
        elif truth.kind == "set_down" and not left:
            yield truth, "set down, no question", truth.rest
        for rest, verdict in left:
            yield truth, _of_other(truth, verdict), rest.time


def _at(truth: Expected) -> Report:
    return Rest(truth.rest, (), (), (), 0, ()), Verdict("nothing")


def _of_throw(truth: Expected, rest: Rest, verdict: Verdict) -> str:
    faces = tuple(sorted((die.value for die in rest.sightings), reverse=True))
    if verdict.void and truth.kind == "void":
        return "void"
    if verdict.doubt:
        return f"asked: {'void' if verdict.void else verdict.doubt}"
    return "sure" if faces == truth.dice and truth.kind == "throw" else "sure and wrong"


def _of_other(truth: Expected, verdict: Verdict) -> str:
    if verdict.kind == "question":
        return "set down, asked" if truth.kind == "set_down" else "needless question"
    if verdict.kind == "push":
        return "gesture invented"
    return "unsure and invented" if verdict.doubt else "sure and invented"


@click.command(help=__doc__)
@click.option("--count", type=click.IntRange(1), default=100, help="Nights of 20 throws.")
@click.option(
    "--seeds", default="report", help="The family of seeds. The tracker is fitted on 'fit'."
)
@click.option("--models", type=click.Path(exists=True, path_type=Path), default=MODELS)
@click.option("--work", type=click.Path(path_type=Path), default="runs/nights")
def main(count: int, seeds: str, models: Path, work: Path) -> None:
    cv2.setNumThreads(1)
    weights, delays = open_weights("tracker", models), []
    counts = {name: Counter[str]() for name in ("ordinary", "tilted", "other throws", "no throw")}
    for night in nights([f"{seeds}/{number}" for number in range(count)], models, work):
        for truth, outcome, time in outcomes(night, weights):
            is_throw = truth.kind in ("throw", "void") and not outcome.endswith(
                ("invented", "question")
            )
            kind = (
                "ordinary"
                if truth.ordinary
                else "tilted"
                if truth.kind == "void"
                else "other throws"
            )
            counts[kind if is_throw else "no throw"][outcome] += 1
            delays += [time - truth.rest] * (truth.ordinary and outcome == "sure")
            if outcome.startswith(FAULTS):
                facts = " ".join([truth.kind, truth.case, *sorted(truth.flags)])
                click.echo(f"{night.seed} at {time:.1f} s: {outcome} ({facts})", err=True)
    for kind, group in counts.items():
        click.echo(json.dumps({"of": kind, "count": group.total(), **dict(group.most_common())}))
    click.echo(json.dumps({"median_delay_s": round(statistics.median(delays), 2)}))


if __name__ == "__main__":
    main()
