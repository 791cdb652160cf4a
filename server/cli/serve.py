"""`mexico serve`."""

import logging
import sys
import tempfile
from contextlib import ExitStack, suppress
from importlib import resources
from logging.handlers import RotatingFileHandler
from pathlib import Path

import click

from mexico.names import clean_names

from .. import limits
from ..storage.folder import DataFolder
from ..system.network import Address
from . import options
from .options import A_PORT, HTTPS_PORT, PORT
from .output import show_link

DEMO_PLAYERS, DEMO_RULES = ("Ana", "Rui"), {"lives": 2}


@click.command()
@click.option("--camera", metavar="SOURCE", help='Or "none". Default: the first one found.')
@click.option("--demo", is_flag=True, help="Play a short game from a video, and keep nothing.")
@click.option("--host", default="0.0.0.0", help="The address to listen on. Default: all.")
@click.option("--port", type=A_PORT, default=PORT, show_default=True)
@click.option("--https-port", type=A_PORT, help=f"For phone cameras; 0 for none. [{HTTPS_PORT}]")
@options.data
@options.key
@click.option("--players", metavar="ANA,RUI", help="Start a game, unless one is running.")
@click.option("--no-link", is_flag=True, help="Print no key, for output that goes to a log.")
def serve(
    camera: str | None,
    demo: bool,
    host: str,
    port: int,
    https_port: int | None,
    data: Path | None,
    key: str | None,
    players: str | None,
    no_link: bool,
) -> None:
    """Serve the scorecard."""
    names = None if players is None else clean_names(players.split(","))
    from ..tables.commands import StartGame
    from ..web import service

    def announce(address: Address, host_key: str) -> None:
        if no_link:
            click.echo(f"Mexico is at {address.link('/')}. `mexico link` shows the host's link.")
        else:
            show_link("Mexico is ready. Open the host's link to play:", address.link("/", host_key))
        if camera == "none":
            click.echo("There is no camera. Use a phone as one, or enter rolls by hand.")

    with ExitStack() as stack:
        start = StartGame(names) if names else None
        if demo:
            data = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="mexico-demo-")))
            camera = str(resources.files("server") / "demo.mp4")
            start = StartGame(names or DEMO_PLAYERS, DEMO_RULES)
        folder = DataFolder(data)
        stack.enter_context(folder.claimed())
        _start_log(folder)
        address = Address(host, port, HTTPS_PORT if https_port is None else https_port)
        settings = service.Options(folder, address, https_port is None, key, camera, start)
        service.run(settings, announce)


def _start_log(folder: DataFolder) -> None:
    handlers: list[logging.Handler] = [logging.StreamHandler(sys.stderr)]
    with suppress(OSError):
        file = RotatingFileHandler(folder.log, "a", limits.LOG_BYTES, 1, "utf-8", delay=False)
        file.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
        handlers.append(file)
    logging.raiseExceptions = False  # a full disk must not bury the terminal in tracebacks
    logging.basicConfig(level=logging.WARNING, format="%(message)s", handlers=handlers)
    logging.getLogger("mexico").setLevel(logging.INFO)
