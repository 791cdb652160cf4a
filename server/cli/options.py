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


def reader(threads: int) -> "Reader":
    from vision import Reader  # sets OpenCV up, so it comes first

    # isort: split
    import cv2

    cv2.setNumThreads(1)
    return Reader(threads)


def last_address(folder: DataFolder) -> Address:
    """Where the server last listened."""
    try:
        return Address(**json.loads(folder.address.read_text()))
    except (OSError, ValueError, TypeError):
        return Address("0.0.0.0", PORT, HTTPS_PORT)
