"""The ranking, and past games."""

from flask import Blueprint, Response, request

from ..errors import Refusal, malformed
from ..records import exports, fairness, history, ranking
from ..records.game_json import Json, game_record
from ..storage import games
from ..tables.fields import LARGEST_ID
from .access import Role, needs
from .context import venue

GAMES_IN_A_PAGE = 20
GAMES_FOR_FACES = 100

routes = Blueprint("records", __name__, url_prefix="/api")


@routes.get("/ranking")
@needs(Role.ANYONE)
def standings() -> Json:
    period = request.args.get("period", "all")
    if period not in ("all", "tonight"):
        raise malformed("period must be all or tonight")
    night = venue().tonight() if period == "tonight" else ranking.ALL_TIME
    with venue().database.reading() as db:
        return {"players": ranking.standings(db, night)}


@routes.get("/tables/<table>/faces")
@needs(Role.ANYONE)
def faces(table: str) -> Json:
    with venue().database.reading() as db:
        latest = history.summaries(db, venue().table(table).name, GAMES_FOR_FACES)
    counts = [sum(game["faces"][face] for game in latest) for face in range(6)]
    return {"faces": counts, "verdict": fairness.verdict(counts)}


@routes.get("/tables/<table>/games")
@needs(Role.PLAYER)
def past_games(table: str) -> Json:
    before = min(max(request.args.get("before", LARGEST_ID, int), 0), LARGEST_ID)
    with venue().database.reading() as db:
        found = history.summaries(db, venue().table(table).name, GAMES_IN_A_PAGE + 1, before)
    return {"games": found[:GAMES_IN_A_PAGE], "more": len(found) > GAMES_IN_A_PAGE}


@routes.get(f"/tables/<table>/games/<int(max={LARGEST_ID}):game>")
@needs(Role.PLAYER)
def past_game(table: str, game: int) -> Json:
    with venue().database.reading() as db:
        stored = games.load(db, game)
    if stored.table != table:
        raise Refusal("not_found", thing="game")
    return {"id": game, **game_record(stored.game)}


@routes.get("/export.json")
@needs(Role.HOST)
def export_json() -> Response:
    return Response(exports.as_json(venue().database), mimetype="application/json")


@routes.get("/export.csv")
@needs(Role.HOST)
def export_csv() -> Response:
    return Response(exports.as_csv(venue().database), mimetype="text/csv")
