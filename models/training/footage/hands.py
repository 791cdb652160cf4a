"""Drawn hands and a dice cup, as pictures with an alpha channel."""

from typing import Literal

import cv2
import numpy as np

from ..render.chance import Array, Chance
from ..render.surfaces import clouds

Shape = Literal["open", "fist", "finger", "cup"]
DIE_PX = 24  # the scale that they are drawn at
SIZE = 34 * DIE_PX, 10 * DIE_PX  # the arm runs off to the right
GRIP = 7 * DIE_PX, 5 * DIE_PX  # the palm's middle, the fingertip, or the cup's


def draw(chance: Chance, shape: Shape, skin: Array) -> Array:
    mask = np.zeros(SIZE[::-1], np.uint8)

    def limb(start: tuple[float, float], end: tuple[float, float], width: float) -> None:
        ends = [(round(GRIP[0] + x * DIE_PX), round(GRIP[1] + y * DIE_PX)) for x, y in (start, end)]
        cv2.line(mask, ends[0], ends[1], 255, round(width * DIE_PX), cv2.LINE_AA)

    back = {"finger": 5.0, "cup": 3.0}.get(shape, 0.0)
    limb((back - 0.3, 0), (back + 0.5, 0), 4.4)
    limb((back, 0), (30, 0), 3)
    for row in (-1.5, -0.5, 0.5, 1.5):
        reach = 5.6 - 0.5 * abs(row) if shape == "open" else 2.6
        limb((back, row), (back - reach, row * (1.5 if shape == "open" else 1)), 0.9)
    if shape == "open":
        limb((0.8, 1), (-1.2, 4), 1)
    if shape == "finger":
        limb((0.4, 0), (back, -0.5), 0.85)

    roundness = np.minimum(cv2.distanceTransform(mask, cv2.DIST_L2, 3) / DIE_PX, 1.5) ** 0.5
    mottle = cv2.resize(clouds(chance, 60, 20), SIZE)
    light = skin * (0.5 + 0.4 * roundness + 0.03 * mottle)[..., None]
    picture = cv2.convertScaleAbs(light.astype(np.float32) ** (1 / 2.2), alpha=255)
    if shape == "cup":
        leather = (chance.wood() * 0.4) ** (1 / 2.2) * 255
        for radius, shade in ((2.7, 0.7), (2.1, 1)):
            cv2.circle(picture, GRIP, round(radius * DIE_PX), (leather * shade).tolist(), -1)
            cv2.circle(mask, GRIP, round(radius * DIE_PX), 255, -1)
    return np.dstack([picture, mask])
