"""What a table is taught from. They are small pictures, so they outlast any model."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Literal

import cv2
import msgspec
from msgspec import Meta

from .errors import LessonError, PictureError
from .pictures import decode_picture
from .reading import Box, Picture
from .scaling import cut_square

CROP_PX, CROP_MARGIN = 112, 1.75  # the margin is in lengths of the thing
_SIDE = CROP_PX / CROP_MARGIN
IN_A_CROP = Box.around(CROP_PX / 2, CROP_PX / 2, _SIDE, _SIDE)
# With colour in full detail: some prints differ from their dice in nothing else.
FULL_COLOUR = cv2.IMWRITE_JPEG_SAMPLING_FACTOR, cv2.IMWRITE_JPEG_SAMPLING_FACTOR_444
CODING = cv2.IMWRITE_JPEG_QUALITY, 94, *FULL_COLOUR
MOST_BYTES = 20_000_000

Share = Annotated[float, Meta(ge=-1, le=2)]


@dataclass(frozen=True)
class Crop:
    """One thing on the table. Its place and size are in lengths of the picture's long side."""

    jpeg: bytes = field(repr=False)
    place: tuple[Share, Share]
    size: Annotated[float, Meta(gt=0, le=2)]
    up: Annotated[int, Meta(ge=0, le=3)] = 0  # quarter turns clockwise from the top

    @classmethod
    def of(cls, picture: Picture, box: Box, up: int = 0) -> "Crop":
        side, (x, y) = max(picture.shape[:2]), box.centre
        square = cut_square(picture, box, CROP_MARGIN, CROP_PX)
        jpeg = cv2.imencode(".jpg", square, CODING)[1].tobytes()
        return cls(jpeg, (round(x / side, 4), round(y / side, 4)), round(box.size / side, 4), up)

    def picture(self) -> Picture:
        picture = decode_picture(self.jpeg, CROP_PX**2)
        if picture.shape[:2] != (CROP_PX, CROP_PX):
            raise PictureError(f"a crop must be {CROP_PX} pixels square")
        return picture

    def is_at(self, other: "Crop") -> bool:
        return math.dist(self.place, other.place) < self.size / 4


@dataclass(frozen=True)
class Example:
    """Dice and their faces, in any order. Without faces, the crops are of the empty table."""

    crops: tuple[Crop, ...]
    faces: tuple[Annotated[int, Meta(ge=1, le=6)], ...] = ()

    def __post_init__(self) -> None:
        if self.faces and len(self.faces) != len(self.crops):
            raise ValueError("an example needs one face for each die")


@dataclass(frozen=True)
class _File:
    taught: Literal[1]
    examples: tuple[Example, ...]


def save_examples(examples: Sequence[Example], path: str | Path) -> None:
    """Whole or not at all. Raises `LessonError`."""
    partial = Path(f"{path}.partial")
    try:
        partial.write_bytes(msgspec.json.encode(_File(1, tuple(examples))) + b"\n")
        partial.replace(path)
    except OSError as error:
        raise LessonError(f"cannot write {path}: {str(error.strerror).lower()}") from error


def load_examples(path: str | Path) -> tuple[Example, ...]:
    """From a file that `save_examples` or `mexico teach` wrote. Raises `LessonError`."""
    try:
        with Path(path).open("rb") as file:
            examples = msgspec.json.decode(file.read(MOST_BYTES), type=_File).examples
        for example in examples:
            for crop in example.crops:
                crop.picture()
    except OSError as error:
        raise LessonError(f"cannot open {path}: {str(error.strerror).lower()}") from error
    except (msgspec.DecodeError, ValueError, RecursionError, PictureError) as error:
        raise LessonError(f"{path} is not a file that `mexico teach` wrote: {error}") from error
    return examples
