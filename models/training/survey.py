"""Half-trained networks look through the photos and renders, to make more lessons.

The photos' sources box dice in different ways, or not at all, so the locator draws the boxes and
the labels give the values. Whatever else it fires on becomes an example of "not a die".
"""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import nn
from torch.nn import functional

from .locator_task import BoxedPhoto
from .networks import CROP_MARGIN, CROP_PX, LOCATOR_STRIDE
from .photos import Photo
from .render.chance import Array, Chance
from .render.scene import Shot, Truth
from .render.subjects import CLOSE_UP_DIE_PX, CLOSE_UP_PX

SUSPECTED, FOUND = 0.1, 0.35  # the locator's scores
SAME_BOX = 0.65  # overlap at which a source's boxes are taken to be drawn as ours are
SMALLEST_READABLE_PX = 17


@dataclass
class Lessons:
    boxed_photos: list[BoxedPhoto] = field(default_factory=list)
    real_dice: list[Shot] = field(default_factory=list)
    mistakes: list[Shot] = field(default_factory=list)


def survey(
    locator: nn.Module, reader: nn.Module, photos: list[Photo], tables: list[Shot]
) -> Lessons:
    lessons, agreement = Lessons(), defaultdict[Path, list[float]](list)
    seen = [(photo, photo.load()) for photo in photos]
    found = [_locate(locator, picture, (640, 256, 96)) for _, picture in seen]
    for (photo, picture), boxes in zip(seen, found, strict=True):
        fits = overlap(photo.boxes_in(picture), boxes).max(axis=1, initial=0)
        agreement[photo.path.parent] += list(fits)

    for (photo, picture), boxes in zip(seen, found, strict=True):
        if photo.labelled_boxes is None:
            dice = _match_by_value(reader, photo, picture, boxes)
        elif np.median(agreement[photo.path.parent] or [0]) > SAME_BOX:
            dice = np.column_stack([photo.boxes_in(picture), photo.labelled_boxes[:, 0]])
        else:
            dice = _match_by_place(photo.boxes_in(picture), photo.labelled_boxes[:, 0], boxes)
        if dice is None:
            continue
        readable = dice[dice[:, 2:4].max(axis=1) >= SMALLEST_READABLE_PX]
        lessons.real_dice += [_close_up(picture, die[:4], int(die[4])) for die in readable]
        wrong = _mistakes(boxes, dice) if photo.fully_labelled else boxes[:0]
        lessons.mistakes += [_close_up(picture, box[:4], 0) for box in wrong[:6]]
        if photo.fully_labelled:
            anywhere = _mistakes(_random_boxes(Chance(f"train/{photo.path.name}"), picture), dice)
            lessons.mistakes += [_close_up(picture, box, 0) for box in anywhere]
        lessons.boxed_photos.append(BoxedPhoto(picture, dice[:, :4], wrong[:, :4]))

    for shot in tables:
        boxes = _locate(locator, shot.picture, (len(shot.picture),))
        wrong = _mistakes(boxes, np.array([die.box for die in shot.dice]).reshape(-1, 4))
        lessons.mistakes += [_close_up(shot.picture, box[:4], 0) for box in wrong[:3]]
    return lessons


def overlap(first: Array, second: Array) -> Array:
    """Intersection over union of every pair of centred boxes."""
    a, b = first[:, None, :4], second[None, :, :4]
    low = np.maximum(a[..., :2] - a[..., 2:] / 2, b[..., :2] - b[..., 2:] / 2)
    high = np.minimum(a[..., :2] + a[..., 2:] / 2, b[..., :2] + b[..., 2:] / 2)
    shared = np.maximum(high - low, 0).prod(axis=2)
    return np.asarray(shared / (a[..., 2:].prod(axis=2) + b[..., 2:].prod(axis=2) - shared))


def _locate(locator: nn.Module, picture: Array, long_sides: tuple[int, ...]) -> Array:
    """Boxes and their scores, best first."""
    found = []
    for long_side in long_sides:
        scale = long_side / max(picture.shape)
        small = cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
        small = np.pad(small, [(0, -length % 16) for length in small.shape[:2]] + [(0, 0)], "edge")
        with torch.no_grad():
            answer = locator(torch.from_numpy(small[None]))[0]
        heat = answer[:1].sigmoid()
        peaks = (heat == functional.max_pool2d(heat, 3, 1, 1)) & (heat > SUSPECTED)
        for y, x in peaks[0].nonzero().tolist():
            dx, dy, *size = answer[1:, y, x].tolist()
            box = np.array([x + 0.5 + dx, y + 0.5 + dy, *np.exp(size)]) * LOCATOR_STRIDE / scale
            found.append([*box, heat[0, y, x].item()])
    boxes = np.array(sorted(found, key=lambda box: -box[4])).reshape(-1, 5)
    return np.asarray(boxes[~np.tril(overlap(boxes, boxes) > 0.4, -1).any(axis=1)])


def _match_by_place(labelled: Array, values: Array, boxes: Array) -> Array | None:
    boxes = boxes[boxes[:, 4] > FOUND]
    if len(boxes) < len(labelled):
        return None
    dice = []
    for label, value in zip(labelled, values, strict=True):
        off_centre = (np.abs(boxes[:, :2] - label[:2]) / boxes[:, 2:4]).max(axis=1)
        if off_centre.min() > 0.4:
            return None
        dice.append([*boxes[off_centre.argmin(), :4], value])
    return np.array(dice).reshape(-1, 5)


def _match_by_value(reader: nn.Module, photo: Photo, picture: Array, boxes: Array) -> Array | None:
    """With no boxes in the label: the values read must be its values, but for one at most."""
    boxes = boxes[boxes[:, 4] > FOUND, :4]
    if not 0 < len(boxes) == len(photo.values):
        return None
    crops = np.stack([_cut(picture, box, CROP_MARGIN, CROP_PX) for box in boxes])
    with torch.no_grad():
        belief, read = reader(torch.from_numpy(crops))[0][:, 1:7].softmax(1).max(1)
    values, doubted = read.numpy() + 1, int(belief.argmin())
    left = list((Counter(photo.values) - Counter(np.delete(values, doubted).tolist())).elements())
    if len(left) != 1:
        return None
    values[doubted] = left[0]
    return np.column_stack([boxes, values])


def _random_boxes(chance: Chance, picture: Array) -> Array:
    height, width = picture.shape[:2]
    spots = [(chance.uniform(0, width), chance.uniform(0, height)) for _ in range(8)]
    return np.array([(x, y, *[chance.scale(20, 90)] * 2) for x, y in spots])


def _mistakes(boxes: Array, dice: Array) -> Array:
    return np.asarray(boxes[overlap(boxes, dice).max(axis=1, initial=0) < 0.22])


def _cut(picture: Array, box: Array, margin: float, side: int) -> Array:
    length = max(round(max(box[2:4]) * margin), 2)
    part = cv2.getRectSubPix(picture, (length, length), (box[0] - 0.5, box[1] - 0.5))
    smoothing = cv2.INTER_AREA if length > side else cv2.INTER_LINEAR
    return cv2.resize(part, (side, side), interpolation=smoothing)


def _close_up(picture: Array, box: Array, value: int) -> Shot:
    size = box[2:] * CLOSE_UP_DIE_PX / max(box[2:])
    centred = np.array([CLOSE_UP_PX / 2, CLOSE_UP_PX / 2, *size])
    truth = Truth(value, centred, np.zeros((0, 2)), 1, False, np.full(2, np.nan))
    crop = _cut(picture, box, CLOSE_UP_PX / CLOSE_UP_DIE_PX, CLOSE_UP_PX)
    return Shot(crop, [truth] if value else [])
