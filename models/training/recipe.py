"""How much is rendered and trained. Each ONNX file carries the recipe that made it."""

from dataclasses import asdict, dataclass


@dataclass(frozen=True)
class Recipe:
    """The defaults made the shipped models: so many pictures, and so many steps of each network."""

    seed: int = 1
    tables: int = 12_000
    close_ups: int = 52_000
    packed_tables: int = 2_400
    packed_close_ups: int = 10_000
    grounds: int = 1_200
    large_faces: int = 1_000
    large_locator: int = 1_300
    faces: int = 900
    locator: int = 1_200

    def shortened(self, share: float) -> "Recipe":
        sizes = {key: max(round(size * share), 4) for key, size in asdict(self).items()}
        return Recipe(**{**sizes, "seed": self.seed})

    def count(self, name: str) -> int:
        return int(getattr(self, name.replace("-", "_")))
