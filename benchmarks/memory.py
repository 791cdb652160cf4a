"""The server's peak memory under the heaviest pictures that its limits allow. Linux only.

The aim is 500 MB at most. Each trial has a server of its own; the baseline is its peak after one
small photo.
"""

import io
import json
import re
import tempfile
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from typing import Any

import click
import cv2
import numpy as np
from PIL import Image

from server import limits

from .serving import MAIN, Server

SMALL = Path(__file__).parents[1] / "fixtures" / "images" / "white-2.jpg"
PHOTO, FRAME = (5760, 4320), (3840, 2160)
LARGEST_MOVING, LARGEST_IN_ONE_STRIP = (3680, 2760), (4760, 3570)  # that are not refused


def _saved(format: str, mode: str = "RGB", size: tuple[int, int] = PHOTO, **options: Any) -> bytes:
    """On its side, as phones store them, and in few colours, so that any format fits the limit."""
    file, exif = io.BytesIO(), Image.Exif()
    exif[0x0112] = 6
    image = Image.open(SMALL).resize(size, Image.Resampling.NEAREST).convert(mode)
    if mode == "RGBA":
        image.putpixel((0, 0), (0, 0, 0, 0))
    if options.get("save_all"):
        options["append_images"] = [Image.new(mode, size)]
    image.save(file, format, exif=exif, **options)
    return file.getvalue()


def _deep(ending: str, size: tuple[int, int], *options: int) -> bytes:
    picture = cv2.resize(np.asarray(Image.open(SMALL).convert("RGBA")), size, interpolation=0)
    return cv2.imencode(ending, picture.astype(np.uint16) * 257, options)[1].tobytes()


ONE_STRIP = cv2.IMWRITE_TIFF_COMPRESSION, 8, cv2.IMWRITE_TIFF_ROWSPERSTRIP, PHOTO[1]
PHOTOS: dict[str, Callable[[], bytes]] = {
    "motion_photo": lambda: _saved("JPEG", quality=92).ljust(7_900_000, b"v"),
    "progressive_cmyk": lambda: _saved("JPEG", "CMYK", progressive=True, subsampling=0),
    "png": lambda: _saved("PNG", "RGBA", compress_level=1),
    "deep_png": lambda: _deep(".png", PHOTO, cv2.IMWRITE_PNG_COMPRESSION, 3),
    "webp": lambda: _saved("WEBP", "RGBA", lossless=True, method=0, quality=0),
    "moving_webp": lambda: _saved(
        "WEBP", "RGBA", LARGEST_MOVING, lossless=True, method=0, save_all=True
    ),
    "tiff": lambda: _saved("TIFF", "RGBA", compression="tiff_adobe_deflate"),
    "deep_tiff": lambda: _deep(".tiff", LARGEST_IN_ONE_STRIP, *ONE_STRIP),
    "gif": lambda: _saved("GIF", "L", transparency=0),
}


@cache
def photo(kind: str) -> bytes:
    return PHOTOS[kind]()


def _peak(server: Server) -> int:
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    return round(int(re.findall(r"VmHWM:\s*(\d+)", status)[0]) * 1024 / 1e6)


def _at_once(server: Server, requests: list[tuple[str, bytes, str]]) -> Counter[int]:
    with ThreadPoolExecutor(len(requests)) as senders:
        return Counter(senders.map(lambda sent: server.call("POST", *sent).status, requests))


def _tables(server: Server, count: int) -> dict[str, str]:
    """Each one's address and key."""
    paths = [MAIN, *(f"/api/tables/t{number}" for number in range(1, count))]
    keys = {path: server.call("PUT", path).json["key"] for path in paths}
    for path in paths:
        server.call("POST", f"{path}/game", {"players": ["Ana", "Rui"]})
    return keys


def four_photos(server: Server, kind: str) -> Counter[int]:
    ((path, key),) = _tables(server, 1).items()
    return _at_once(server, [(f"{path}/photo", photo(kind), key)] * 4)


def everything(server: Server, count: int) -> Counter[int]:
    """Every table has a 4K camera, and sends photos of all kinds, padded to the limit."""
    tables, answers = _tables(server, count), Counter[int]()
    frames = [_saved("PNG", size=FRAME, compress_level=1), _saved("JPEG", size=FRAME)]
    for turn, kind in enumerate(PHOTOS):
        padded = photo(kind).ljust(limits.PICTURE_BYTES, b"\0")
        filming = [
            (f"{path}/frames?time={turn / 5}", frames[turn % 2], key)
            for path, key in tables.items()
        ]
        photos = [(f"{path}/photo", padded, key) for path, key in tables.items()]
        for at in range(0, count, 8):
            answers += _at_once(server, filming[at : at + 8] + (photos * 3)[:3] * (at == 0))
        answers += _at_once(server, photos * 2) if turn == 0 else Counter()
    return answers


TRIALS: dict[str, tuple[Callable[..., Counter[int]], object]] = {
    **{kind: (four_photos, kind) for kind in PHOTOS},
    **{f"everything_at_{count}": (everything, count) for count in (1, 4, limits.TABLES)},
}


@click.command(help=__doc__)
@click.argument("trials", nargs=-1, type=click.Choice(list(TRIALS)))
def main(trials: tuple[str, ...]) -> None:
    for name in trials or TRIALS:
        with tempfile.TemporaryDirectory() as folder, Server(Path(folder)) as server:
            server.patience_s = 300
            server.call("POST", f"{MAIN}/photo", SMALL.read_bytes())
            baseline, (trial, argument) = _peak(server), TRIALS[name]
            answers, peak = trial(server, argument), _peak(server)
        figures = {"megabytes": peak, "baseline": baseline, "ratio": round(peak / baseline, 1)}
        click.echo(json.dumps({"trial": name, **figures, "statuses": answers}))


if __name__ == "__main__":
    main()
