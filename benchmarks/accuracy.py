"""The reader on the dev photos: by condition, and as they are made darker, tinted and noisier."""

import json
from collections import Counter, defaultdict
from pathlib import Path
from typing import Any

import click
import cv2
import numpy as np

from vision import Reader, load_picture
from vision.reading import Picture

from . import yardstick

NOT_TABLE_PHOTOS = {"low", "stock", "lookalike"}
AMBER, RED, BLUE = (0.45, 0.8, 1), (0.3, 0.3, 1), (1, 0.5, 0.35)
# Share of the levels kept, tint, noise in grey levels, blur in pixels.
BARS = {
    "dim": (0.5, AMBER, 4, 0),
    "dim and blue": (0.4, BLUE, 6, 0),
    "dark and red": (0.3, RED, 8, 1),
    "very dark": (0.15, AMBER, 10, 1),
    "nearly black": (0.07, AMBER, 12, 1.5),
}


def in_a_bar(picture: Picture, bar: str) -> Picture:
    light, tint, noise, blur = BARS[bar]
    soft = cv2.GaussianBlur(picture, (0, 0), blur) if blur else picture
    grain = np.random.default_rng(0).standard_normal(picture.shape, np.float32) * noise
    return (soft * np.array(tint, np.float32) * light + grain).clip(0, 255).astype(np.uint8)


def is_right(label: dict[str, Any], values: list[int]) -> bool:
    if "values" in label:
        return sorted(values) == sorted(label["values"])
    return (sum(values), len(values)) == (label["sum"], label["dice"])


def groups_of(label: dict[str, Any]) -> list[str]:
    tags = label.get("tags", [])
    if NOT_TABLE_PHOTOS & set(tags):
        return ["all", *NOT_TABLE_PHOTOS & set(tags)]
    two = ["two dice"] * (label.get("dice", len(label.get("values", []))) == 2)
    return ["all", "table photos", *two, *tags, f"from {label['file'].split('/')[0]}"]


def _percent(counts: Counter[str], what: str) -> str:
    return f"{100 * counts[what] / counts['photos']:.1f}"


@click.command(help=__doc__)
@yardstick.material
def main(material: Path) -> None:
    folder, reader, baseline = material / "photos/dev", Reader(), yardstick.baseline(material)
    groups = defaultdict[str, Counter[str]](Counter)
    for label in map(json.loads, (folder / "labels.jsonl").read_text().splitlines()):
        picture, names = load_picture(folder / label["file"]), groups_of(label)
        versions = [(names, picture)]
        if "table photos" in names:
            versions += [([f"table photos, {bar}"], in_a_bar(picture, bar)) for bar in BARS]
        for counted_in, version in versions:
            reading = reader.read(version)
            right = is_right(label, [die.value for die in reading.dice])
            facts = {"photos": 1, "right": right, "sure": reading.sure}
            facts |= {"wrong": reading.sure and not right}
            facts |= {"baseline": is_right(label, baseline(version))}
            for name in counted_in:
                groups[name].update(facts)
    click.echo("| photos | count | right % | sure % | sure and wrong | baseline right % |")
    for name, counts in sorted(groups.items()):
        ours, sure, theirs = (_percent(counts, what) for what in ("right", "sure", "baseline"))
        click.echo(
            f"| {name} | {counts['photos']} | {ours} | {sure} | {counts['wrong']} | {theirs} |"
        )


if __name__ == "__main__":
    main()
