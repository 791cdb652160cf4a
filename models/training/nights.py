"""Rendered nights, observed once and kept as traces: to fit the tracker on, and to measure it."""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import vision
from vision import Reader
from vision.observation import Observation
from vision.tracking.observer import SHORTEST_GAP_S, Observer

from . import pools
from .footage import Expected, Film, night

EARLY_S = 0.3  # a die can lie still enough to be read a little before it has stopped rocking
DECIDING = "tracks", "arrival", "lying", "flatness", "rests", "features", "decision", "tracker"


@dataclass(frozen=True)
class Night:
    seed: str
    trace: list[Observation]
    expected: list[Expected]

    def expected_at(self, time: float) -> Expected:
        return [self.expected[0], *(x for x in self.expected if x.rest - EARLY_S <= time)][-1]


def observed(film: Film, reader: Reader) -> Iterator[Observation]:
    observer, last = Observer(reader), -1.0
    for take in film.reel.takes:
        if take.time - last >= SHORTEST_GAP_S:  # capture skips the others undecoded
            last = take.time
            if seen := observer.observe(film.reel.picture(take), take.time):
                yield seen


def nights(seeds: list[str], models: Path, work: Path) -> Iterator[Night]:
    """Traces are kept in `work`, and made again when the films or the measuring change."""
    code, reader = Path(vision.__file__).parent / "tracking", Reader(models=models)
    files = [*sorted(models.glob("*.onnx")), models / "reader.json"]
    files += [file for file in sorted(code.glob("*.py")) if file.stem not in DECIDING]
    files += sorted(Path(__file__).with_name("footage").glob("*.py"))
    key = hashlib.sha256(b"".join(map(Path.read_bytes, files))).hexdigest()[:12]
    for seed in seeds:
        path = work / key / f"{seed}.pickle"
        if not path.exists():
            film = night(seed)
            pools.store(path, Night(seed, [*observed(film, reader)], film.expected))
        yield pools.load(path)
