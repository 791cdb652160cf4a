"""The scorer's verdict on all real photos and clips. It fails if one is worse than it has been.

The reader and the tracker are calibrated on these, so this guards against regressions and is no
estimate for strangers' dice.
"""

import json
import os
import shlex
import subprocess
import sys
from pathlib import Path

import click

from . import yardstick
from .serving import MEXICO


def score(material: Path, what: str, labels: str) -> dict[str, float]:
    command = [sys.executable, str(material / "score.py"), what, str(material / labels)]
    output = subprocess.check_output(command, env={**os.environ, "MEXICO": shlex.join(MEXICO)})
    figures: dict[str, float] = json.loads(output.splitlines()[-1])
    click.echo(json.dumps({"of": what, **figures}))
    return figures


@click.command(help=__doc__)
@yardstick.material
def main(material: Path) -> None:
    photos = score(material, "photos", "photos/dev/all.jsonl")
    clips = score(material, "clips", "clips/all.jsonl")
    floors = {
        "98.5% of photos right": photos["right"] >= 98.5,
        "99% of two dice right": photos["two_dice_right"] >= 99,
        "88% of two dice sure": photos["two_dice_sure"] >= 88,
        "at most one photo sure and wrong": photos["sure_and_wrong"] <= 1,
        "every throw right": clips["right"] == clips["throws"],
        "no phantom": clips["phantom"] == 0,
        "a median delay of 0.35 s at most": clips["median_delay_s"] <= 0.35,
    }
    if missed := [name for name, holds in floors.items() if not holds]:
        raise click.ClickException(f"no longer true: {'; '.join(missed)}")


if __name__ == "__main__":
    main()
