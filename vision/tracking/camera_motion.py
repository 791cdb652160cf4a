"""How the camera moved between two frames, from the table's texture."""

import cv2
import numpy as np

from ..reading import Array, Picture
from ..scaling import fitted, resized

LONG_SIDE_PX = 208
FEWEST_LANDMARKS = 10
LEAST_SPREAD = 0.45  # of the picture; a hand's landmarks lie closer together than a table's
PLAIN_SHIFT, FASTEST_DRIFT_PX = 0.25, 2.0  # the strength of a phase correlation, and its length
HAND_MARGIN = np.ones((15, 15), np.uint8)
FLAT = 124  # the relief of a plain surface
TILE_PX = 16
FITS, CLEARLY = 0.95, 0.75  # misfits: of the median tile, and of one that shows a motion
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
    matrix = _by_landmarks(before, after, bare, shift)
    if matrix is not None and np.median(_misfits(before, after, matrix, bare)) < FITS:
        return matrix
    # On a plain table only the dice show it, and a slow drift of everything must be the camera's.
    if not (may_drift and strength > PLAIN_SHIFT and np.hypot(*shift) < FASTEST_DRIFT_PX):
        return None
    matrix = np.column_stack([np.eye(2), shift])
    misfits = _misfits(before, after, matrix, bare)
    return matrix if (misfits < CLEARLY).sum() > 1 + 2 * (misfits > 1 / CLEARLY).sum() else None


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


def _misfits(before: Picture, after: Picture, matrix: Array, bare: Array) -> Array:
    """For each bare tile, the motion's misfit against that of no motion or the opposite one.

    Any warp smooths noise and so seems to fit, but the opposite warp smooths it just as much.
    """
    size, mode = before.shape[::-1], cv2.BORDER_REPLICATE
    tiles = size[0] // TILE_PX, size[1] // TILE_PX
    ways = cv2.INTER_LINEAR, cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    warped = [cv2.warpAffine(before, matrix, size, None, way, mode) for way in ways]
    forth, back, still = (
        resized(cv2.absdiff(each, after).astype(np.float32), *tiles) + 0.1
        for each in (*warped, before)
    )
    ratios = np.maximum(forth / back, forth / still)
    return np.asarray(np.append(ratios[resized(bare.astype(np.float32), *tiles) > 0.5], 1))


def _texture_stayed(before: Picture, after: Picture, bare: Array) -> bool:
    """Most of the grain is just where it was, whatever has come over the rest."""
    grain = before[::2, ::2].astype(np.int16) - FLAT
    marked, change = (np.abs(grain) > 10) & bare[::2, ::2], np.abs(after[::2, ::2] - grain - FLAT)
    return bool(np.count_nonzero(marked & (change < 4)) > 0.6 * np.count_nonzero(marked))


def _coarse(texture: Picture) -> Array:
    """Padded, since OpenCV is half a pixel off when it pads a side to an odd length."""
    half = fitted(texture, max(texture.shape) // 2).astype(np.float32) - FLAT
    return np.pad(half, [(0, 2 * cv2.getOptimalDFTSize((n + 1) // 2) - n) for n in half.shape])
