"""What an undo costs in a long game, against one a tenth as long. The aim is 15 at most."""

import json
import random
import time
from collections.abc import Callable

import click

from mexico import Game, Roll, Rules, Thrown

PLAYERS = [f"Player {seat}" for seat in range(10)]
SHORT, LONG = 60, 600
# What is done about a roll as soon as it is thrown, or only at the end of the game.
Habit = Callable[[Game, int], object]
HABITS: dict[str, Habit] = {
    "confirmed": lambda game, roll: game.confirm(roll),
    "corrected": lambda game, roll: game.correct(roll, 4, 3),
}


def played(rolls: int, habit: Habit, at_once: bool) -> Game:
    """Everyone throws 43, so each round is tied and replayed, and the game never ends."""
    game, ids = Game(PLAYERS, Rules(lives=1, tie="all")), []
    for _ in range(rolls):
        ids.append(game.apply(Thrown(Roll(4, 3), "camera", "asked")) or 0)
        if at_once:
            habit(game, ids[-1])
    for roll in [] if at_once else random.Random(1).sample(ids, rolls):
        habit(game, roll)
    return game


def undo_ms(game: Game) -> float:
    def once() -> float:
        copy, start = game.copy(), time.thread_time()
        copy.undo()
        return 1000 * (time.thread_time() - start)

    return round(min(once() for _ in range(5)), 2)


@click.command(help=__doc__)
def main() -> None:
    for name, habit in HABITS.items():
        for at_once in (True, False):
            short, long = (undo_ms(played(rolls, habit, at_once)) for rolls in (SHORT, LONG))
            trial = f"{name} {'at once' if at_once else 'at the end'}"
            figures = {"ms": long, "baseline_ms": short, "ratio": round(long / short, 1)}
            click.echo(json.dumps({"trial": trial, **figures}))


if __name__ == "__main__":
    main()
