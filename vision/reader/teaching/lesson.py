"""A table's examples, made ready for reading with."""

from collections.abc import Mapping
from dataclasses import dataclass

from ...odds import Weights
from ...reading import Box, Picture
from ..finding import Finding
from .gallery import Appearance, Gallery
from .ground import Ground
from .memory import Memory

WORTH_COMPARING = -6  # support


@dataclass(frozen=True)
class Lesson:
    weights: Mapping[str, Weights]
    ground: Ground
    dice: tuple[Gallery, Memory] | None
    fewest: int = 0  # dice in an example

    def applied(self, picture: Picture, findings: list[Finding]) -> list[Finding]:
        """Without the table's own marks, and each with what the examples say about it."""
        things = (found for found in findings if not self.ground.holds(picture, found.box))
        return [self.recalled(picture, found, found.box) for found in things]

    def recalled(self, picture: Picture, found: Finding, box: Box) -> Finding:
        """`box` is where it lies in this picture."""
        if self.dice is None or found.support < WORTH_COMPARING:
            return found
        gallery, memory = self.dice
        thing = Appearance.of(picture, found, box, box.size / max(picture.shape[:2]))
        return found.with_recall(memory.recall(self.weights, gallery.compare(thing), thing.faces))


UNTAUGHT = Lesson({}, Ground(()), None)
