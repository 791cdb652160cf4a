"""The ranking, and past games."""

from typing import Annotated, Literal

from flask import Blueprint, Response
from msgspec import Meta, Struct

from ..errors import Refusal
from ..limits import LARGEST_ID
from ..records import exports, fairness, history, ranking
from ..records.game_json import game_state
from ..records.shapes import Json, PastGame
from ..storage import games
from .access import Role, needs
from .context import venue
from .openapi import media
from .parsing import typed

GAMES_IN_A_PAGE = 20
GAMES_FOR_FACES = 100

routes = Blueprint("records", __name__, url_prefix="/api")


class RankingQuery(Struct):
    period: Annotated[Literal["all", "tonight"], Meta(description="all or tonight")] = "all"


class GamesQuery(Struct):
    before: Annotated[int, Meta(description="the id of a game")] = LARGEST_ID


@routes.get("/ranking")
@needs(Role.ANYONE)
@typed
def standings(query: RankingQuery) -> Json:
    """The players, best first."""
    night = venue().nights.tonight() if query.period == "tonight" else ranking.ALL_TIME
    with venue().database.reading() as db:
        return {"players": ranking.standings(db, night)}


@routes.get("/tables/<table>/faces")
@needs(Role.ANYONE)
def faces(table: str) -> Json:
    """How often each face came up lately, and whether the dice look fair."""
    with venue().database.reading() as db:
        latest = history.at_table(db, venue().table(table).name, GAMES_FOR_FACES)
    counts = [sum(game["faces"][face] for game in latest) for face in range(6)]
    return {"faces": counts, "verdict": fairness.verdict(counts)}


@routes.get("/tables/<table>/games")
@needs(Role.PLAYER)
@typed
def past_games(table: str, query: GamesQuery) -> Json:
    """The table's games, the newest first, a page at a time."""
    before = min(max(query.before, 0), LARGEST_ID)
    with venue().database.reading() as db:
        found = history.at_table(db, venue().table(table).name, GAMES_IN_A_PAGE + 1, before)
    return {"games": found[:GAMES_IN_A_PAGE], "more": len(found) > GAMES_IN_A_PAGE}


@routes.get(f"/tables/<table>/games/<int(max={LARGEST_ID}):game>")
@needs(Role.PLAYER)
def past_game(table: str, game: int) -> PastGame:
    """One game, round by round."""
    with venue().database.reading() as db:
        found = history.at_table(db, table, 1, before=game + 1)
        if not found or found[0]["id"] != game:
            raise Refusal("not_found", thing="game")
        stored = games.load(db, game)
    return {**game_state(stored), "status": found[0]["status"], "mendable": found[0]["mendable"]}


@routes.get("/export.json")
@needs(Role.HOST)
@media(gives="application/json")
def export_json() -> Response:
    """Every game."""
    return Response(exports.as_json(venue().database), mimetype="application/json")


@routes.get("/export.csv")
@needs(Role.HOST)
@media(gives="text/csv")
def export_csv() -> Response:
    """Every game, with a row for each roll."""
    return Response(exports.as_csv(venue().database), mimetype="text/csv")
