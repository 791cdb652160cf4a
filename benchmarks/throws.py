"""A night of rendered throws with every disturbance mixed in: is each counted exactly once?"""

import json
import statistics
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor

import click
import cv2

from models.training.footage import Expected, Film, Look
from models.training.render.chance import Chance
from vision import Frame, Push, Reader, Throw, Tracker

THROWS_IN_A_FILM = 20
EARLY_S, LATE_S = 0.3, 0.5
MATERIALS = {"white": 5.0, "coloured": 3, "black": 1, "translucent": 1, "pearly": 1, "wooden": 1}
SURFACES = {"felt": 3.0, "wood": 3, "plain": 2, "printed": 1, "weave": 1, "blotches": 1}
SPARE = 5  # its index among the dice

Lying = tuple[list[int], list[tuple[float, float]]]  # faces and places
Step = Callable[[Film], object]


def _face(film: Film) -> int:
    return film.chance.randint(1, 6)


def _step_light(film: Film) -> None:
    tint = film.chance.choice([(1, 1, 1), (0.7, 0.9, 1), (1, 0.8, 0.8)])
    film.set_light(film.chance.uniform(0.5, 1.15), tint)


def _throw_one_again(film: Film) -> None:
    other = film.chance.choice(
        [face for face in range(1, 7) if face != film.reel.now.dice[1].value]
    )
    film.pick_up([1]).throw(other, which=[1]).wait(1)


def _reconnect(film: Film) -> None:
    film.reel.skip(4)
    film.lay(_face(film), 0).lay(_face(film), 1).wait(1).pick_up()


WHILE_THEY_LIE: dict[Step, float] = {
    Film.cover: 3,
    Film.nudge: 3,
    Film.bump_camera: 2,
    Film.bump_table: 2,
    Film.pass_shadow: 2,
    _step_light: 2,
    _throw_one_again: 0.7,
    lambda film: film.lose_focus(1): 1,
}
BETWEEN_THROWS: dict[Step, float] = {
    Film.cover: 2,
    Film.pass_shadow: 1,
    Film.bump_camera: 1,
    _step_light: 1,
    _reconnect: 0.7,
    lambda film: film.show_in_palm(_face(film), _face(film)): 3,
    lambda film: film.throw(_face(film), counts=False).wait(1.5).pick_up(): 2,
}


def script(seed: str) -> Film:
    chance = Chance(f"throws/{seed}")
    look = Look(
        die_px=chance.uniform(24, 44),
        degrees=chance.uniform(50, 90),
        material=chance.weighted(MATERIALS),
        surface=chance.weighted(SURFACES),
        noise=chance.uniform(1, 5),
    )
    fps = chance.choice([5, 8, 10, 15, 30])
    film = Film(seed, look, fps, uneven=chance.odds(0.5), hand_held=chance.odds(0.25))
    if chance.odds(0.2):
        film.lay(_face(film), SPARE)
    if chance.odds(0.3):
        film.lay(_face(film), 0).lay(_face(film), 1)
    film.wait(1.5).pick_up()
    last = None
    while sum(expected.kind != "push" for expected in film.expected) < THROWS_IN_A_FILM:
        if last and chance.odds(0.3):  # before a first throw, nothing shows which die is spare
            chance.weighted(BETWEEN_THROWS)(film.wait(0.3))
        last = _play(film.wait(chance.uniform(0.2, 0.8)), last)
    return film.wait(1)


def _play(film: Film, last: Lying | None) -> Lying:
    chance, values = film.chance, [_face(film), _face(film)]
    kinds = {
        "plain": 50,
        "repeat": 10,
        "quick": 12,
        "spin": 8,
        "cup": 8,
        "touching": 6,
        "tilted": 3,
    }
    kind = chance.weighted({**kinds, "third": 2})
    if kind == "repeat" and last:
        near = [(x + chance.around(8), y + chance.around(8)) for x, y in last[1]]
        film.throw(*last[0], spots=near)
    elif kind == "cup":
        film.slam(*values)
    elif kind == "third":
        film.throw(*values, _face(film))
        film.expected[-1].dice = ()  # any two of the three will do, as long as it asks
    else:
        spin, lean = chance.uniform(0.5, 2.5) * (kind == "spin"), 35 * (kind == "tilted")
        film.throw(*values, touching=kind == "touching", spin=spin, lean=lean)
    dice = [film.reel.now.dice[index] for index in (0, 1)]
    film.wait(0.5 if kind == "quick" else chance.uniform(1.5 if kind == "tilted" else 1, 2))
    if kind in ("plain", "repeat", "spin") and chance.odds(0.5):
        chance.weighted(WHILE_THEY_LIE)(film)
        film.wait(0.8)
    if (
        kind in ("plain", "touching")
        and chance.odds(0.25)
        and _gap(film) > (2 if kind == "plain" else 0)
    ):
        film.push(apart=kind == "touching").wait(1.8)
    if kind == "plain" and _gap(film) > 2 and chance.odds(0.15):
        film.scoop(chance.uniform(0.2, 1.6))
    film.pick_up([0, 1, 2])
    return [die.value for die in dice], [die.spot for die in dice]


def _gap(film: Film) -> float:
    (x1, y1), (x2, y2) = (film.reel.now.dice[index].spot for index in (0, 1))
    return float(abs(complex(x1 - x2, y1 - y2))) / film.look.die_px


def score(
    expected: list[Expected], reported: list[Throw | Push]
) -> tuple[Counter[str], list[float]]:
    """A report that matches nothing is a phantom, whether doubled or invented."""
    counts, delays, left = Counter[str](), [], list(reported)
    for truth in expected:
        kind, prefix = (Push, "pushes_") if truth.kind == "push" else (Throw, "")
        start, end = truth.rest - EARLY_S, truth.until + LATE_S
        match = next((r for r in left if isinstance(r, kind) and start <= r.time <= end), None)
        counts["pushes" if prefix else "throws"] += 1
        if match is None:
            counts[f"{prefix}missed"] += 1
            continue
        left.remove(match)
        if isinstance(match, Throw):
            counts.update(_faults(truth, match))
            delays.append(match.time - truth.rest)
    counts.update("phantom" if isinstance(r, Throw) else "pushes_phantom" for r in left)
    return counts, delays


def _faults(truth: Expected, throw: Throw) -> list[str]:
    if truth.kind == "void":
        return [
            "tilted",
            *["tilted_not_void"] * (not throw.void),
            *["tilted_and_sure"] * throw.sure,
        ]
    misread = throw.dice != truth.dice and bool(truth.dice or throw.sure)
    faults = {"misread": misread, "misread_and_sure": misread and throw.sure}
    faults |= {"unsure": not throw.sure, "wrongly_void": throw.void}
    return [fault for fault, found in faults.items() if found]


def watch(seed: str) -> tuple[Counter[str], list[float]]:
    cv2.setNumThreads(1)
    film, tracker = script(seed), Tracker(Reader())
    reports = (tracker.feed(Frame(time, picture)) for time, picture in film.reel.frames())
    return score(film.expected, [report for report in reports if report])


@click.command(help=__doc__)
@click.option("--throws", default=1000, show_default=True)
@click.option("--seed", default="night", show_default=True)
def main(throws: int, seed: str) -> None:
    total, delays = Counter(missed=0, phantom=0, misread=0, misread_and_sure=0), list[float]()
    seeds = [f"{seed}/{film}" for film in range(-(-throws // THROWS_IN_A_FILM))]
    with ProcessPoolExecutor() as workers:
        for name, (counts, waited) in zip(seeds, workers.map(watch, seeds), strict=True):
            click.echo(f"{name}: {dict(counts)}", err=True)
            total.update(counts)
            delays += waited
    click.echo(json.dumps({**total, "median_delay_s": round(statistics.median(delays), 2)}))


if __name__ == "__main__":
    main()
