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


def fill(path: Path, count: int) -> None:
    chance, folder = random.Random(1), DataFolder(path)
    with folder.claimed(), closing(Database(folder.database)) as database, database.writing() as db:
        for number in range(count):
            game = Game(chance.sample(REGULARS, 4))
            stored = history.create(db, "main", game, 1.8e9 + number, 1 + number // GAMES_A_NIGHT)
            id = 100 * number
            while not game.winner:
                id += 1
                game.apply(Thrown(Roll(chance.randint(1, 6), chance.randint(1, 6))), id)
                history.append(db, stored, id)
