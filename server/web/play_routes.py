"""Watching and playing at one table."""

import io
from typing import Any
from urllib.parse import urlsplit

import segno
from flask import Blueprint, Response, g, request

from ..errors import Refusal, malformed
from ..records import history, players
from ..records.game_json import Json
from ..system.network import is_loopback
from ..tables.fields import is_number
from ..tables.settings import HOSTS_OWN
from .access import Role, needs
from .context import body, site, venue
from .streams import SUBSCRIPTION

EARLIEST_DATE, LATEST_DATE = 1.7e9, 4e9  # 2023 and 2096

routes = Blueprint("play", __name__, url_prefix="/api/tables/<table>")


@routes.get("")
@needs(Role.ANYONE)
def state(table: str) -> Json:
    return venue().table(table).state


@routes.get("/events")
@needs(Role.ANYONE)
def events(table: str) -> Response:
    request.environ[SUBSCRIPTION] = venue().table(table).name
    return Response(mimetype="text/event-stream")


@routes.post("/game")
@needs(Role.PLAYER)
def start_game(table: str) -> Json:
    return venue().table(table).start_game(body())


@routes.post("/actions")
@needs(Role.PLAYER)
def act(table: str) -> Json:
    return venue().table(table).act(body())


@routes.patch("/settings")
@needs(Role.PLAYER)
def configure(table: str) -> Json:
    changes = body().content
    if g.role < Role.HOST and HOSTS_OWN & changes.keys():
        raise Refusal("not_allowed")
    if "camera" in changes:
        raise malformed("choose a camera with PUT /api/tables/T/camera")
    return venue().table(table).configure(changes)


@routes.get("/lobby")
@needs(Role.PLAYER)
def lobby(table: str) -> dict[str, Any]:
    """What a page with a key may know besides the state."""
    with venue().database.reading() as db:
        regulars, last = players.regulars(db, table), history.summaries(db, table, 1)
    return {
        "host": g.role is Role.HOST,
        "key": venue().table(table).record.key,
        "join": _link(table, ""),
        "regulars": regulars,
        "unfinished": last[0] if last and last[0]["status"] == "abandoned" else None,
    }


@routes.get("/code.png")
@needs(Role.PLAYER)
def join_code(table: str) -> Response:
    picture, link = io.BytesIO(), _link(table, "/camera" if "camera" in request.args else "")
    segno.make(link, error="m", micro=False).save(picture, kind="png", scale=8, border=3)
    return Response(picture.getvalue(), mimetype="image/png")


@routes.post("/clock")
@needs(Role.PLAYER)
def set_clock(table: str) -> dict[str, float]:
    """A guest's word is taken once, if nobody has told the time since the start."""
    clock, now = venue().clock, body().content.get("now", "")
    venue().table(table)
    if not (is_number(now) and EARLIEST_DATE < now < LATEST_DATE):
        raise malformed("now must be the time in seconds since 1970")
    if g.role is Role.HOST or not clock.is_set:
        clock.set(now)
        venue().tidy()
    return {"now": clock.wall()}


def _link(table: str, page: str) -> str:
    """By number where it can be: not every phone can look up a .local name."""
    address, asked = site().address, urlsplit(f"//{request.host}").hostname or ""
    by_number = asked.replace(".", "").isdigit() and not is_loopback(asked) and asked != "0.0.0.0"
    key = venue().table(table).record.key
    return address.link(f"/t/{table}{page}", key, asked if by_number else None)
