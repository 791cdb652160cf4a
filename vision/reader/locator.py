"""Finds what might be a die, whatever it shows."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path

import cv2
import numpy as np

from ..reading import Array, Box, Picture
from ..scaling import fitted, resized, sampled
from .runtime import open_network

CELL_PX = 4
SIDES_DIVIDE_BY = 16
FAINTEST_LOGIT, CANDIDATE = -2.2, 0.2  # a second opinion counts from a score of 0.1
BEST_PX = 26  # the size at which a die is shown, where that is known. The networks take 10 to 64
LARGE_SIDES = 448, 176  # the large network costs ten times as much, so it sees less detail
FRAMED_PX, FRAME_PX, FRAME_GREY = 52, 14, 96  # the last level, for a die that fills the picture
SAME_THING = 0.55  # overlap
NEIGHBOURS = np.ones((3, 3), np.uint8)
MOST_CANDIDATES = 80
WHITE, MOST_GAIN = 230, 6  # dim pictures are brightened, as they were in training


@dataclass(frozen=True)
class Candidate:
    """With each locator's best score for it."""

    box: Box
    small: float = 0
    large: float = 0

    @property
    def score(self) -> float:
        return max(self.small, self.large)

    def joined(self, other: "Candidate") -> "Candidate":
        return replace(self, small=max(self.small, other.small), large=max(self.large, other.large))


class Locator:
    def __init__(self, threads: int, folder: Path | None) -> None:
        self._networks = {
            "small": open_network("locator", threads, folder),
            "large": open_network("large_locator", threads, folder),
        }

    def find(self, picture: Picture) -> list[Candidate]:
        """At any size. The likeliest come first."""
        full = max(picture.shape[:2])
        finest = min(max(full // 2, min(full, 640)), 1600)
        levels = [(finest, "small"), *((s, "small") for s in (640, 256, 96) if s * 1.55 < finest)]
        levels += [(min(LARGE_SIDES[0], full), "large")]
        levels += [(side, "large") for side in LARGE_SIDES[1:] if side * 1.55 < full]
        level, found, whole = _brightened(fitted(picture, finest)), [], _whole(picture)
        for side, network in sorted(levels, reverse=True):
            level = fitted(level, side)
            found += self._peaks(network, level, whole)
        for network in self._networks:
            found += self._peaks(network, fitted(level, FRAMED_PX), whole, FRAME_PX)
        return merged(one for one in found if one.box.size < 1.3 * full)

    def find_in(
        self, picture: Picture, window: Box, die_px: float, networks: Iterable[str]
    ) -> list[Candidate]:
        """Dice of about a known size, in a part of the picture."""
        left, top = (max(round(at), 0) for at in window[:2])
        part = picture[top : round(window.y + window.height), left : round(window.x + window.width)]
        if not part.size:
            return []
        height, width = part.shape[:2]
        scale = min(BEST_PX / die_px, 2)
        level = _brightened(resized(part, *(max(round(s * scale), 1) for s in (width, height))))
        shown = Box(left, top, width, height)
        return merged(one for network in networks for one in self._peaks(network, level, shown))

    def _peaks(self, name: str, level: Picture, shown: Box, frame: int = 0) -> list[Candidate]:
        """`shown` is the part of the picture that the level shows."""
        network, (height, width) = self._networks[name], level.shape[:2]
        level = (
            np.pad(level, [(frame, frame), (frame, frame), (0, 0)], constant_values=FRAME_GREY)
            if frame
            else level
        )
        below, right = (-side % SIDES_DIVIDE_BY for side in level.shape[:2])
        padded = cv2.copyMakeBorder(level, 0, below, 0, right, cv2.BORDER_REPLICATE)
        feed = padded.reshape(1, len(padded), -1, network.get_inputs()[0].shape[3])
        blocks = network.run(None, {"pictures": feed})[0][0]
        blocks = blocks.reshape(*blocks.shape[:2], 5, 2, 2)  # each holds two rows of two cells
        heat = blocks[:, :, 0].transpose(0, 2, 1, 3).reshape(2 * len(blocks), -1)
        is_peak = (heat > FAINTEST_LOGIT) & (heat == cv2.dilate(heat, NEIGHBOURS))
        rows, columns = np.divmod(np.flatnonzero(is_peak), heat.shape[1])
        peaks = blocks[rows // 2, columns // 2, :, rows % 2, columns % 2]
        logit, right_by, down_by, log_width, log_height = peaks.T
        boxes = CELL_PX * np.column_stack(
            [columns + 0.5 + right_by, rows + 0.5 + down_by, np.exp(log_width), np.exp(log_height)]
        )
        boxes = (boxes - (frame, frame, 0, 0)) * ([shown.width / width, shown.height / height] * 2)
        boxes += shown.x, shown.y, 0, 0
        return [
            Candidate(Box.around(*box), **{name: score})
            for box, score in zip(boxes.tolist(), (1 / (1 + np.exp(-logit))).tolist(), strict=True)
        ]


def merged(peaks: Iterable[Candidate]) -> list[Candidate]:
    """One candidate for each thing, in its likeliest box."""
    ranked = sorted(peaks, key=lambda peak: -peak.score)[: 4 * MOST_CANDIDATES]
    same, kept = _overlaps([peak.box for peak in ranked]) > SAME_THING, dict[int, Candidate]()
    for at, peak in enumerate(ranked):
        first = next((n for n in np.flatnonzero(same[at, :at]).tolist() if n in kept), None)
        if first is not None:
            kept[first] = kept[first].joined(peak)
        elif not 0 < peak.score < CANDIDATE:  # a place that was asked for has no score
            kept[at] = peak
    return [*kept.values()][:MOST_CANDIDATES]


def _overlaps(boxes: list[Box]) -> Array:
    """Of each with each."""
    x, y, width, height = np.reshape(boxes, (-1, 4)).T
    across, down = (
        (np.minimum.outer(start + side, start + side) - np.maximum.outer(start, start)).clip(0)
        for start, side in ((x, width), (y, height))
    )
    return np.asarray(
        across * down / (np.add.outer(width * height, width * height) - across * down)
    )


def _whole(picture: Picture) -> Box:
    return Box(0, 0, picture.shape[1], picture.shape[0])


def _brightened(picture: Picture) -> Picture:
    gain = min(WHITE / (1 + int(sampled(picture, 160, 120).max())), MOST_GAIN)
    return cv2.convertScaleAbs(picture, alpha=gain) if gain > 1.05 else picture
