"""Every game as JSON or CSV, a piece at a time so that play goes on meanwhile."""

import csv
import io
import json
from collections.abc import Iterator

from ..storage import games
from ..storage.database import Database
from . import history
from .game_json import game_record
from .shapes import Json

COLUMNS = "game table started status winner round player score high low source confirmed lives_lost"
FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "\uff1d", "\uff0b", "\uff0d", "\uff20")


def as_json(database: Database) -> Iterator[str]:
    yield '{"format": 1, "games": ['
    for count, record in enumerate(_records(database)):
        yield "," * bool(count) + "\n" + json.dumps(record, ensure_ascii=False)
    yield "\n]}\n"


def as_csv(database: Database) -> Iterator[str]:
    """One row for each roll. The byte order mark tells spreadsheets that it is UTF-8."""
    yield "\ufeff" + ",".join(COLUMNS.split()) + "\r\n"
    for record in _records(database):
        text = io.StringIO()
        csv.writer(text).writerows([*map(_inert, row)] for row in _rows(record))
        yield text.getvalue()


def _records(database: Database) -> Iterator[Json]:
    with database.reading() as db:
        summaries = history.summaries(db, None, history.NO_LIMIT)
    for summary in reversed(summaries):
        with database.reading() as db:
            record = game_record(games.load(db, summary["id"]))
        yield {**{key: summary[key] for key in ("id", "table", "started", "status")}, **record}


def _rows(record: Json) -> Iterator[list[object]]:
    rolls = {roll["id"]: roll for roll in record["rolls"]}
    game = [record[key] for key in ("id", "table", "started", "status", "winner")]
    for number, round in enumerate(record["rounds"], 1):
        outcome = round["outcome"] or {"losers": []}
        last_of = {turn["player"]: turn["rolls"][-1] for turn in round["turns"]}
        losing_rolls = {last_of[loser] for loser in outcome["losers"]}
        for roll in (rolls[id] for turn in round["turns"] for id in turn["rolls"]):
            (high, low), lost = roll["dice"], roll["id"] in losing_rolls
            facts = [roll["source"], int(roll["confirmed"]), outcome["lives_lost"] if lost else 0]
            yield [*game, number, roll["player"], 10 * high + low, high, low, *facts]


def _inert(cell: object) -> object:
    """A spreadsheet would run a name such as =1+1."""
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(FORMULA_STARTS) else cell
