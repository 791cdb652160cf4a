"""What only the host may do: tables, cameras, keys and players."""

from dataclasses import asdict

from flask import Blueprint

from vision.capture.cameras import list_cameras
from vision.capture.sources import public_name

from ..errors import Refusal
from ..records import players
from ..records.game_json import Json
from .access import Role, needs
from .context import body, site, venue

routes = Blueprint("host", __name__, url_prefix="/api")


@routes.get("/host")
@needs(Role.HOST)
def overview() -> Json:
    with venue().database.reading() as db:
        names = players.everyone(db)
    return {"tables": [_table(name) for name in venue().tables], "players": names}


@routes.get("/host/cameras")
@needs(Role.HOST)
def cameras() -> Json:
    return {"cameras": [asdict(camera) for camera in list_cameras()]}


@routes.post("/host/key")
@needs(Role.HOST)
def renew_host_key() -> Json:
    venue().host_key.renew()
    return {"key": venue().host_key.value}


@routes.put("/tables/<table>")
@needs(Role.HOST)
def add_table(table: str) -> Json:
    venue().add_table(table)
    return {**venue().table(table).state, "key": venue().table(table).record.key}


@routes.delete("/tables/<table>")
@needs(Role.HOST)
def remove_table(table: str) -> Json:
    venue().remove_table(table)
    return {}


@routes.post("/tables/<table>/key")
@needs(Role.HOST)
def renew_table_key(table: str) -> Json:
    venue().table(table).renew_key()
    return {"key": venue().table(table).record.key}


@routes.put("/tables/<table>/camera")
@needs(Role.HOST)
def choose_camera(table: str) -> Json:
    """Only a camera that is plugged in: no request makes the box open a file or an address."""
    source = body().required("source", str)
    if source not in ("none", *(camera.source for camera in list_cameras())):
        raise Refusal("not_found", thing="camera")
    venue().choose_camera(venue().table(table).name, source)
    return _table(table)


@routes.post("/players/rename")
@needs(Role.HOST)
def rename_player() -> Json:
    old, new = body().required("name", str), body().required("to", str)
    venue().rewrite_names(lambda db: players.rename(db, old, new))
    return {}


@routes.post("/players/delete")
@needs(Role.HOST)
def delete_player() -> Json:
    name = body().required("name", str)
    venue().rewrite_names(lambda db: players.delete(db, name))
    return {}


def _table(name: str) -> Json:
    camera, screen_key = venue().camera(name), venue().host_key.for_screen(name)
    return {
        "name": name,
        "state": venue().table(name).state,
        "camera": public_name(camera.source),
        "camera_problem": camera.problem,
        "tv": site().address.link(f"/t/{name}/tv", screen_key),
    }
