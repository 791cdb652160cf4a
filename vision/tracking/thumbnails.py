"""Cheap comparisons of tiny pictures: what changed, and how the camera moved."""

import cv2
import numpy as np

from ..reading import Array, Picture
from ..scaling import fitted, resized

LONG_SIDE_PX = 208
CHANGED_BY = 14  # grey levels, on top of the picture's own noise
CHANGED_PIXELS = 3  # a die of 24 pixels in a 720p frame covers 15
UNMOVED = np.eye(2, 3)
FEWEST_LANDMARKS = 10
LEAST_SPREAD = 0.45  # of the picture; a hand's landmarks lie closer together than a table's

FLAT = 124  # the relief of a plain surface
BLACK = 6  # added to every level, so that noise in the dark is no large ratio


def thumbnail(picture: Picture) -> Picture:
    scale = LONG_SIDE_PX / max(picture.shape[:2])
    height, width = (max(round(side * scale), 8) for side in picture.shape[:2])
    return resized(picture, width, height)


def has_changed(before: Picture, after: Picture) -> bool:
    blue, green, red = cv2.split(cv2.absdiff(before, after))
    change = cv2.max(cv2.max(blue, green), red)
    brightness = min(max(cv2.mean(after)[:3]) / 90, 1)
    limit = CHANGED_BY * max(brightness, 0.4) + 2 * min(cv2.mean(change)[0], 6)
    return int(np.count_nonzero(change > limit)) >= CHANGED_PIXELS


def relief(small: Picture) -> Picture:
    """The texture, with the light taken out."""
    level = cv2.log(cv2.cvtColor(small, cv2.COLOR_BGR2GRAY).astype(np.float32) + BLACK)
    return np.asarray(
        cv2.convertScaleAbs((level - cv2.blur(level, (15, 15))).clip(-0.4, 0.4) + 0.4, alpha=310)
    )


def camera_motion(before: Picture, after: Picture) -> Array:
    """The 2 x 3 matrix from one relief's pixels to the other's; `UNMOVED` if nothing shows it."""
    if _texture_stayed(before, after) or _likeness(before, after) > 0.9:
        return UNMOVED
    landmarks = cv2.goodFeaturesToTrack(before, 90, 0.005, 11, blockSize=5)
    if landmarks is None or len(landmarks) < FEWEST_LANDMARKS:
        return UNMOVED
    shift, strength = cv2.phaseCorrelate(_coarse(before), _coarse(after))
    guess = (landmarks + (2 * np.array(shift) if strength > 0.08 else 0)).astype(np.float32)
    moved, found, _ = cv2.calcOpticalFlowPyrLK(
        before,
        after,
        landmarks,
        guess,
        winSize=(13, 13),
        maxLevel=2,
        flags=cv2.OPTFLOW_USE_INITIAL_FLOW,
    )
    start, end = landmarks[found == 1], moved[found == 1]
    if len(start) < FEWEST_LANDMARKS:
        return UNMOVED
    matrix, agreeing = cv2.estimateAffinePartial2D(start, end, ransacReprojThreshold=0.8)
    if matrix is None or agreeing.sum() < max(FEWEST_LANDMARKS, 0.3 * len(start)):
        return UNMOVED
    spread = np.ptp(start[agreeing[:, 0] == 1], axis=0) / before.shape[::-1]
    return matrix if spread.min() > LEAST_SPREAD else UNMOVED


def _texture_stayed(before: Picture, after: Picture) -> bool:
    """Most of the grain is just where it was, whatever has come over the rest."""
    grain = before[::2, ::2].astype(np.int16) - FLAT
    marked, change = np.abs(grain) > 10, np.abs(after[::2, ::2] - grain - FLAT)
    return bool(np.count_nonzero(marked & (change < 4)) > 0.6 * np.count_nonzero(marked))


def _coarse(texture: Picture) -> Array:
    return fitted(texture, LONG_SIDE_PX // 2).astype(np.float32) - FLAT


def _likeness(first: Picture, second: Picture) -> float:
    return float(cv2.matchTemplate(first, second, cv2.TM_CCOEFF_NORMED)[0, 0])
