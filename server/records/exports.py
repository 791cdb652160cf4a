"""Every game as JSON or CSV, a piece at a time so that play goes on meanwhile."""

import csv
import io
import json
import re
from collections.abc import Iterator

from ..errors import Refusal
from ..storage import games
from ..storage.database import Database
from . import history
from .game_json import game_record
from .shapes import Json

COLUMNS = (
    "game table started status winner round player score high low source confirmed lives_lost "
    "roll_off"
)
# A spreadsheet that splits on semicolons or tabs begins a cell there, whatever our quotes.
FORMULA = re.compile(r"""(^|[;\t])(?=[\s"]*[-=+@\uff1d\uff0b\uff0d\uff20])""")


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
    id = 0
    while True:
        with database.reading() as db:
            summary = history.following(db, id)
            if summary is None:
                return
            id = summary["id"]
            try:
                record: Json = dict(game_record(games.load(db, id)))
            except Refusal:
                record = {"status": "damaged", "winner": None, "rolls": [], "rounds": []}
        about = {"table": summary["table"], "started": summary["started"]}
        yield {"id": id, **about, "status": summary["status"]} | record


def _rows(record: Json) -> Iterator[list[object]]:
    rolls = {roll["id"]: roll for roll in record["rolls"]}
    game = [record[key] for key in ("id", "table", "started", "status", "winner")]
    for number, round in enumerate(record["rounds"], 1):
        outcome = round["outcome"] or {"losers": []}
        last_of = {turn["player"]: turn["rolls"][-1] for turn in round["turns"]}
        losing_rolls = {last_of[loser] for loser in outcome["losers"]}
        for turn in round["turns"]:
            for roll in (rolls[id] for id in turn["rolls"]):
                high, low = roll["dice"]
                lost = outcome["lives_lost"] if roll["id"] in losing_rolls else 0
                facts = [roll["source"], int(roll["confirmed"]), lost, turn["roll_off"]]
                yield [*game, number, roll["player"], 10 * high + low, high, low, *facts]


def _inert(cell: object) -> object:
    """A spreadsheet would run a name such as =1+1."""
    return FORMULA.sub(r"\1'", cell) if isinstance(cell, str) else cell
