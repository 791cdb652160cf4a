"""Fills a data folder with finished games, through the server's own storage code."""

import random
from contextlib import closing
from pathlib import Path

from mexico import Game, Roll, Thrown
from server.records import history
from server.storage.database import Database
from server.storage.folder import DataFolder

REGULARS = [f"Player {number}" for number in range(60)]
GAMES_A_NIGHT = 20


def fill(path: Path, count: int, everywhere: str | None = None) -> None:
    """The games are at the table main. The player `everywhere` sits in each."""
    chance, folder = random.Random(1), DataFolder(path)
    with folder.claimed(), closing(Database(folder.database)) as database, database.writing() as db:
        for number in range(count):
            first, *others = chance.sample(REGULARS, 4)
            game = Game([everywhere or first, *others])
            stored = history.create(db, "main", game, 1.8e9 + number, 1 + number // GAMES_A_NIGHT)
            while not game.winner:
                dice = Roll(chance.randint(1, 6), chance.randint(1, 6))
                game.apply(Thrown(dice), 100 * number + len(game.log) + 1)
            history.update(db, stored, list(game.log), None)
