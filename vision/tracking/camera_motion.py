"""How the camera moved between two frames, from the table's texture."""

import cv2
import numpy as np

from ..reading import Array, Picture
from ..scaling import fitted

LONG_SIDE_PX = 208
FEWEST_LANDMARKS = 10
LEAST_SPREAD = 0.45  # of the picture; a hand's landmarks lie closer together than a table's
PLAIN_SHIFT, FASTEST_DRIFT_PX = 0.25, 2.0  # the strength of a phase correlation, and its length
HAND_MARGIN = np.ones((15, 15), np.uint8)
FLAT, SLIGHT = 124, 6  # the relief of a plain surface, and a faint grain
BLACK = 6  # added to every level, so that noise in the dark is no large ratio
LOGARITHM = (np.log(np.arange(256) + BLACK)).astype(np.float32)


def relief(picture: Picture) -> Picture:
    """The texture, with the light taken out."""
    grey = cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)
    level = cv2.LUT(fitted(grey, min(LONG_SIDE_PX, max(grey.shape))), LOGARITHM)
    return np.asarray(
        cv2.convertScaleAbs((level - cv2.blur(level, (15, 15))).clip(-0.4, 0.4) + 0.4, alpha=310)
    )


def camera_motion(before: Picture, after: Picture, hands: Array, may_drift: bool) -> Array | None:
    """The 2 x 3 matrix from one relief's pixels to the other's, if the table shows a motion."""
    bare = cv2.bitwise_not(cv2.dilate(cv2.resize(hands, before.shape[::-1]), HAND_MARGIN)) == 255
    if min(before.shape) < 24 or _texture_stayed(before, after, bare):
        return None
    coarse_shift, strength = cv2.phaseCorrelate(_coarse(before), _coarse(after))
    shift = 2 * np.array(coarse_shift) * (strength > 0.08)
    if (matrix := _by_landmarks(before, after, bare, shift)) is not None:
        return matrix if _fits_the_table(before, after, matrix) else None
    # On a plain table only the dice show it, and a slow drift of everything must be the camera's.
    is_drift = strength > PLAIN_SHIFT and np.hypot(*shift) < FASTEST_DRIFT_PX
    return np.column_stack([np.eye(2), shift]) if is_drift and may_drift else None


def _by_landmarks(before: Picture, after: Picture, bare: Array, shift: Array) -> Array | None:
    landmarks = cv2.goodFeaturesToTrack(
        before, 60, 0.005, len(before) // 10, mask=bare.view(np.uint8), blockSize=5
    )
    if landmarks is None or len(landmarks) < FEWEST_LANDMARKS:
        return None
    guess = (landmarks + shift).astype(np.float32)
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
        return None
    matrix, agreeing = cv2.estimateAffinePartial2D(start, end, ransacReprojThreshold=0.8)
    if matrix is None or agreeing.sum() < max(FEWEST_LANDMARKS, 0.3 * len(start)):
        return None
    spread = np.ptp(start[agreeing[:, 0] == 1], axis=0) / before.shape[::-1]
    return matrix if spread.min() > LEAST_SPREAD else None


def _fits_the_table(before: Picture, after: Picture, matrix: Array) -> bool:
    """On a faint table the best landmarks are a hand's, and following them spoils the rest."""
    size, mode = before.shape[::-1], cv2.BORDER_TRANSPARENT
    moved = cv2.warpAffine(before, matrix, size, before.copy(), cv2.INTER_NEAREST, mode)
    misfit, had = (np.minimum(cv2.absdiff(x, after), SLIGHT).mean() for x in (moved, before))
    return bool(misfit < 1.05 * had)


def _texture_stayed(before: Picture, after: Picture, bare: Array) -> bool:
    """Most of the grain is just where it was, whatever has come over the rest."""
    grain = before[::2, ::2].astype(np.int16) - FLAT
    marked, change = (np.abs(grain) > 10) & bare[::2, ::2], np.abs(after[::2, ::2] - grain - FLAT)
    return bool(np.count_nonzero(marked & (change < 4)) > 0.6 * np.count_nonzero(marked))


def _coarse(texture: Picture) -> Array:
    return fitted(texture, max(texture.shape) // 2).astype(np.float32) - FLAT
