"""Keeps sight of a die that has been read, by its pixels, so that it need not be read again."""

from dataclasses import dataclass, field

import cv2
import numpy as np

from ..reader.finding import Finding
from ..reading import Array, Box, Picture
from ..scaling import cut_square

PATCH_PX = 28  # for one length of a die's box
SEARCH = 1.5  # the side of the square in which a patch is looked for, in those lengths
FAINTEST_DETAIL = 2.5  # grey levels
ALIKE = 0.8  # correlation of two patches; a die that turned by ten degrees falls below it


@dataclass(eq=False)
class Patch:
    id: int
    box: Box
    finding: Finding
    read_at: float
    reads: int = 1
    slip: complex = 0  # since it was last read, against the other dice
    by_a_hand: bool = False  # when it was read
    hidden: bool = False
    turns: int = 0  # how often a reading named another face than the one before
    _detail: Array = field(init=False, repr=False)

    def remember(self, picture: Picture) -> "Patch":
        rim = round(PATCH_PX * (SEARCH - 1) / 2) + 2
        self._detail = _detail(picture, self.box)[rim:-rim, rim:-rim]
        return self

    @property
    def is_blank(self) -> bool:
        return bool(self._detail.std() < FAINTEST_DETAIL)

    def move(self, camera: Array) -> None:
        x, y = (camera @ (*self.box.centre, 1)).tolist()
        self.box = Box.around(x, y, *self.box[2:])

    def follow(self, picture: Picture) -> complex:
        """Gives its step."""
        scores = cv2.matchTemplate(_detail(picture, self.box), self._detail, cv2.TM_CCOEFF_NORMED)
        _, likeness, _, place = cv2.minMaxLoc(scores)
        self.hidden = likeness < ALIKE
        if self.hidden:
            return 0
        right, down = ((at - len(scores) // 2) * self.box.size / PATCH_PX for at in place)
        self.box = self.box._replace(x=self.box.x + right, y=self.box.y + down)
        return complex(right, down)


def _detail(picture: Picture, box: Box) -> Array:
    """Pips and edges, without the noise and the light."""
    crop = cut_square(picture, box, SEARCH, round(PATCH_PX * SEARCH))
    grey = cv2.cvtColor(crop, cv2.COLOR_BGR2GRAY).astype(np.float32)
    return np.asarray(cv2.GaussianBlur(grey, (0, 0), 0.9) - cv2.blur(grey, (9, 9)))
