"""Pictures in and out. All need a key, since the camera sees people."""

import math

from flask import Blueprint, Response, request

from vision import decode_picture

from .. import limits
from ..errors import Refusal, malformed
from ..records.game_json import Json
from ..storage import pictures
from ..tables.fields import Fields
from .access import Role, needs
from .context import venue

routes = Blueprint("camera", __name__, url_prefix="/api/tables/<table>")


@routes.post("/frames")
@needs(Role.PLAYER)
def take_frame(table: str) -> Json:
    camera, time = venue().camera(table), request.args.get("time", type=float)
    if "time" in request.args and (time is None or not math.isfinite(time)):
        raise malformed("time must be a number of seconds")
    picture = decode_picture(request.get_data(), limits.FRAME_PIXELS)
    camera.offer(_sender(), picture, time, request.args.get("take_over") == "1")
    state = venue().table(table).state
    return {"version": state["version"], "camera": state["camera"]}


@routes.delete("/frames")
@needs(Role.PLAYER)
def stop_sending(table: str) -> Json:
    venue().camera(table).release(_sender())
    return venue().table(table).state


@routes.post("/photo")
@needs(Role.PLAYER)
def take_photo(table: str) -> Json:
    throw = (
        venue().camera(table).read_photo(decode_picture(request.get_data(), limits.PHOTO_PIXELS))
    )
    return venue().table(table).take_photo(throw, Fields({"request": request.args.get("request")}))


@routes.get("/camera.jpg")
@needs(Role.PLAYER)
def preview(table: str) -> Response:
    return _jpeg(venue().camera(table).preview())


@routes.get("/rolls/<int(max=9007199254740992):roll>.jpg")
@needs(Role.PLAYER)
def roll_picture(table: str, roll: int) -> Response:
    with venue().database.reading() as db:
        return _jpeg(pictures.load(db, table, roll))


def _sender() -> str:
    return request.args.get("sender") or request.remote_addr or ""


def _jpeg(content: bytes | None) -> Response:
    if content is None:
        raise Refusal("not_found", thing="picture")
    return Response(content, mimetype="image/jpeg")
