"""Real training photos: a folder with a `labels.jsonl`, whose format is in the model card."""

import json
from collections import Counter
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path

import cv2
import numpy as np

from .render.chance import Array, Chance

FULLY_LABELLED_UP_TO = 6  # dice; in a heap, the hidden ones are often left out of the labels
UNLABELLED_DICE = {"unreadable", "lookalike"}  # tags


@dataclass(frozen=True)
class Photo:
    path: Path
    values: list[int]
    labelled_boxes: Array | None  # value, then centre x, centre y, width, height as fractions
    tags: frozenset[str] = frozenset()

    @property
    def fully_labelled(self) -> bool:
        return len(self.values) <= FULLY_LABELLED_UP_TO and not self.tags & UNLABELLED_DICE

    def load(self) -> Array:
        picture = cv2.imread(str(self.path))
        if picture is None:
            raise ValueError(f"{self.path} is not a picture")
        return picture

    def boxes_in(self, picture: Array) -> Array:
        height, width = picture.shape[:2]
        boxes = np.zeros((0, 5)) if self.labelled_boxes is None else self.labelled_boxes
        return boxes[:, 1:] * (width, height, width, height)


def list_photos(folder: Path | None) -> list[Photo]:
    if folder is None:
        return []
    lines = (folder / "labels.jsonl").read_text(encoding="utf-8").splitlines()
    return [
        Photo(
            folder / label["file"],
            label["values"],
            np.array(label["boxes"]).reshape(-1, 5) if "boxes" in label else None,
            frozenset(label.get("tags", ())),
        )
        for label in map(json.loads, filter(str.strip, lines))
    ]


def source_weights(sources: list[str]) -> list[float]:
    """Cumulative weights under which a source counts by the square root of its size."""
    sizes = Counter(sources)
    return list(accumulate(sizes[source] ** -0.5 for source in sources))


def parts_without_dice(chance: Chance, photos: list[Photo], tries: int) -> list[Array]:
    """Squares of real table, cable and keyboard, for rendered dice to lie on."""
    usable = [p for p in photos if p.labelled_boxes is not None and p.fully_labelled]
    parts = []
    weights = source_weights([photo.path.parent.name for photo in usable])
    for photo in chance.choices(usable, cum_weights=weights, k=tries) if usable else []:
        picture = photo.load()
        boxes, side = (
            photo.boxes_in(picture),
            int(min(picture.shape[:2]) * chance.uniform(0.25, 0.8)),
        )
        x, y = (chance.randint(0, length - side) for length in picture.shape[1::-1])
        # Some sources box only the pips, so keep well clear of each box.
        clear = side / 2 + 0.6 * boxes[:, 2:].max(axis=1) + 0.09 * max(picture.shape)
        if (np.abs(boxes[:, :2] - (x + side / 2, y + side / 2)).max(axis=1) > clear).all():
            parts.append(picture[y : y + side, x : x + side].copy())
    return parts
