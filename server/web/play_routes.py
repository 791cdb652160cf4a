"""Watching and playing at one table."""

import io
from typing import Annotated
from urllib.parse import urlsplit

import segno
from flask import Blueprint, Response, g, request
from msgspec import Meta, Struct

from ..errors import Refusal, malformed
from ..records import history, players
from ..records.shapes import Json
from ..system.network import is_loopback
from ..tables.commands import AnyAction, StartGame, Text
from ..tables.settings import SettingsChange
from ..tables.state import State
from .access import Role, needs
from .context import site, venue
from .openapi import media
from .parsing import typed
from .streams import SUBSCRIPTION

EARLIEST_DATE, LATEST_DATE = 1.7e9, 4e9  # 2023 and 2096

routes = Blueprint("play", __name__, url_prefix="/api/tables/<table>")


class CodeQuery(Struct):
    camera: Text | None = None


class Time(Struct):
    now: Annotated[
        float, Meta(gt=EARLIEST_DATE, lt=LATEST_DATE, description="the time in seconds since 1970")
    ]


@routes.get("")
@needs(Role.ANYONE)
def state(table: str) -> State:
    """The table's state."""
    return venue().table(table).state


@routes.get("/events")
@needs(Role.ANYONE)
@media(gives="text/event-stream")
def events(table: str) -> Response:
    """The state at once, and at each change."""
    request.environ[SUBSCRIPTION] = venue().table(table).name
    return Response(mimetype="text/event-stream")


@routes.post("/game")
@needs(Role.PLAYER)
@typed
def start_game(table: str, body: StartGame) -> State:
    """Starts a game. A running one is abandoned."""
    return venue().table(table).submit(body)


@routes.post("/actions")
@needs(Role.PLAYER)
@typed
def act(table: str, body: AnyAction) -> State:
    """One action. It answers once that is on disk."""
    return venue().table(table).submit(body)


@routes.patch("/settings")
@needs(Role.PLAYER)
@typed
def configure(table: str, body: SettingsChange) -> State:
    """Changes the settings given. Only the host may change `area`."""
    if g.role < Role.HOST and (body.area, body.camera) != (None, None):
        raise Refusal("not_allowed")
    if body.camera is not None:
        raise malformed("choose a camera with PUT /api/tables/T/camera")
    return venue().table(table).configure(body)


@routes.get("/lobby")
@needs(Role.PLAYER)
def lobby(table: str) -> Json:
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
@media(gives="image/png")
@typed
def join_code(table: str, query: CodeQuery) -> Response:
    """The join code; with `camera`, the one for a camera phone."""
    picture, link = io.BytesIO(), _link(table, "" if query.camera is None else "/camera")
    segno.make(link, error="m", micro=False).save(picture, kind="png", scale=8, border=3)
    return Response(picture.getvalue(), mimetype="image/png")


@routes.post("/clock")
@needs(Role.PLAYER)
@typed
def set_clock(table: str, body: Time) -> dict[str, float]:
    """Tells the box the date. A guest's word is taken only if nobody has since the start."""
    clock = venue().clock
    venue().table(table)
    if g.role is Role.HOST or not clock.is_set:
        clock.set(body.now)
        venue().tidy()
    return {"now": clock.wall()}


def _link(table: str, page: str) -> str:
    """By number where it can be: not every phone can look up a .local name."""
    address, asked = site().address, urlsplit(f"//{request.host}").hostname or ""
    by_number = asked.replace(".", "").isdigit() and not is_loopback(asked) and asked != "0.0.0.0"
    key = venue().table(table).record.key
    return address.link(f"/t/{table}{page}", key, asked if by_number else None)
