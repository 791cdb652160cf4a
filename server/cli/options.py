"""Options that several commands share, and what is made from them."""

import json
from pathlib import Path
from typing import TYPE_CHECKING

import click

from ..storage.folder import DataFolder
from ..system.network import Address

if TYPE_CHECKING:
    from vision import Reader

PORT, HTTPS_PORT = 8000, 8443
A_PORT = click.IntRange(0, 65535)

as_json = click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line.")
threads = click.option(
    "--threads",
    type=click.IntRange(1, 256),
    default=1,
    help="Threads for the networks. Default: 1.",
)
data = click.option(
    "--data",
    type=click.Path(path_type=Path),
    envvar="MEXICO_DATA",
    help="The data folder. Default: the user's own.",
)
key = click.option(
    "--key", envvar="MEXICO_KEY", help="The host's key. Default: generated and kept."
)


taught = click.option(
    "--taught", type=click.Path(path_type=Path), help="A file that `mexico teach` wrote."
)


def reader(threads: int, taught: Path | None = None) -> "Reader":
    from vision import Reader, load_examples  # sets OpenCV up, so it comes first

    # isort: split
    import cv2

    cv2.setNumThreads(1)
    made = Reader(threads)
    if taught and not made.teach(load_examples(taught)).passed:
        click.echo(f"mexico: {taught} would make the reading worse, so it is not used", err=True)
    return made


def last_address(folder: DataFolder) -> Address:
    """Where the server last listened."""
    try:
        return Address(**json.loads(folder.address.read_text()))
    except (OSError, ValueError, TypeError):
        return Address("0.0.0.0", PORT, HTTPS_PORT)
