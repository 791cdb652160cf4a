"""Checks a box, and says what to do about each fault."""

import http.client
import json
import shutil
import sqlite3
import statistics
import tempfile
import time
from contextlib import closing
from dataclasses import dataclass
from datetime import UTC, datetime
from importlib import resources
from itertools import chain, takewhile

from vision import Reader, Throw, Tracker, VisionError, open_source
from vision.capture.sources import public_name

from ..errors import SetupError
from ..storage.database import is_sound
from ..storage.folder import DataFolder, cause
from . import certificate
from .network import EVERYWHERE, Address, listen

SLOWEST_FRAME_MS = 200  # the tracker needs five frames a second
THROW_FRAMES = 15  # the last second before a throw is reported, when the networks run
LEAST_FREE_MB = 200
WATCHED_S = 3.5  # a camera's first frames are often dark, and shaking takes time to tell
DEMO_FIRST_THROW = 4, 3
CAMERA_FAULTS = {
    "dark": ("too dark", "Uncover the lens, or add light."),
    "blurred": ("out of focus", "Clean and focus it."),
    "small": ("too far", "Move it closer."),
    "low": ("too low", "Raise it, so that it looks down on the dice."),
    "glare": ("glare", "Move the lamp or the camera, or lay a cloth."),
    "shaking": ("shaking", "Prop it up on something that is not the table."),
    "edge": ("throws land at the edge", "Aim it at where the dice land, or use a tray."),
}


@dataclass(frozen=True)
class Finding:
    subject: str
    fact: str
    advice: str | None = None  # None if all is well


def examine(folder: DataFolder, address: Address, camera: str) -> list[Finding]:
    served = _running_server(address)
    ports = [(address.port, "--port"), (address.https_port, "--https-port")]
    return [
        _camera(camera, served),
        _model(),
        _disk(folder),
        _database(folder),
        *(_port(address.host, port, option, bool(served)) for port, option in ports if port),
        _certificate(folder),
    ]


def _running_server(address: Address) -> str | None:
    """The state of its main camera, if a Mexico server is answering at that address."""
    host = "127.0.0.1" if address.host in EVERYWHERE else address.host
    try:
        with closing(http.client.HTTPConnection(host, address.port, timeout=2)) as connection:
            connection.request("GET", "/api/tables/main")
            return str(json.load(connection.getresponse())["camera"]["state"])
    except (OSError, ValueError, LookupError, TypeError, http.client.HTTPException):
        return None


def _camera(source: str, served: str | None) -> Finding:
    if source == "none":
        return Finding("camera", "none is wanted")
    if source == "auto" and served not in (None, "none", "lost"):
        return _judged("the server is using it", served or "")
    try:
        tracker = Tracker(Reader())
        with closing(open_source(source)) as frames:
            first = next(frames)
            for frame in takewhile(
                lambda x: x.time - first.time < WATCHED_S, chain([first], frames)
            ):
                tracker.feed(frame)
    except VisionError as error:
        return Finding("camera", str(error), "Plug one in, or use a phone as the camera.")
    trouble = tracker.observation.trouble if tracker.observation else None
    fact = f"{public_name(source)} gives {first.picture.shape[1]} x {first.picture.shape[0]}"
    return _judged(fact, trouble or next(iter(tracker.advice.causes), ""))


def _judged(fact: str, status: str) -> Finding:
    if status not in CAMERA_FAULTS:
        return Finding("camera", fact)
    fault, advice = CAMERA_FAULTS[status]
    return Finding("camera", f"{fact}; {fault}", advice)


def _model() -> Finding:
    throw, times = None, []
    try:
        tracker = Tracker(Reader())
        with closing(open_source(str(resources.files("server") / "demo.mp4"))) as frames:
            for frame in frames:
                start = time.perf_counter()
                throw = tracker.feed(frame)
                times.append(1000 * (time.perf_counter() - start))
                if isinstance(throw, Throw):
                    break
    except VisionError as error:
        return Finding("model", str(error), "Install Mexico again.")
    if not isinstance(throw, Throw) or throw.dice != DEMO_FIRST_THROW:
        return Finding("model", "it misreads the demo", "Install Mexico again.")
    busy = statistics.fmean(times[-THROW_FRAMES:])
    advice = "Quick throws may be missed. Stop other programs; check the cooling and power supply."
    fact = f"reads the demo rightly, in {busy:.0f} ms a frame"
    return Finding("model", fact, advice if busy > SLOWEST_FRAME_MS else None)


def _disk(folder: DataFolder) -> Finding:
    path = folder.path.absolute()
    place = next(parent for parent in (path, *path.parents) if parent.exists())
    try:
        tempfile.TemporaryFile(dir=place).close()
    except OSError as error:
        advice = "Check its owner, or choose another with --data. A read-only card is worn out."
        return Finding("disk", f"cannot write in {place}: {cause(error)}", advice)
    free = shutil.disk_usage(place).free // 10**6
    return Finding("disk", f"{free} MB free", "Make room." if free < LEAST_FREE_MB else None)


def _database(folder: DataFolder) -> Finding:
    if not folder.database.exists():
        return Finding("database", "none yet; the first start makes it")
    try:
        if is_sound(folder.database, thoroughly=True):
            return Finding("database", "sound")
    except SetupError as error:
        return Finding("database", str(error), "Upgrade Mexico.")
    except sqlite3.Error as error:
        return Finding("database", f"cannot be read: {error}", "Check the folder's owner.")
    return Finding(
        "database", "damaged", "The next start sets it aside. Then use `mexico restore`."
    )


def _port(host: str, port: int, option: str, served: bool) -> Finding:
    try:
        for listening in listen(host, port, option):
            listening.close()
    except SetupError as error:
        if served:
            return Finding(f"port {port}", "Mexico is serving")
        return Finding(f"port {port}", str(error), f"Stop what holds it, or use {option}.")
    return Finding(f"port {port}", "free")


def _certificate(folder: DataFolder) -> Finding:
    current, now = certificate.stored(folder), datetime.now(UTC)
    renew = "Restart the server, which makes a new one."
    if current is None:
        if folder.certificate.exists():
            return Finding("certificate", "unreadable", renew)
        return Finding("certificate", "none yet; the first start makes it")
    if now < current.not_valid_before_utc:
        return Finding("certificate", "not valid yet", "This machine's date is wrong: set it.")
    ending = current.not_valid_after_utc - now < certificate.RENEW_WITHIN
    fact = f"valid until {current.not_valid_after_utc:%Y-%m-%d}"
    return Finding("certificate", fact, renew if ending else None)
