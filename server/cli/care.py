"""Looking after a box: `mexico link`, `doctor`, `backup` and `restore`."""

import json
from dataclasses import asdict
from pathlib import Path

import click

from ..errors import SetupError
from ..keys import HostKey
from ..network import Address
from ..storage import backup as backups
from ..storage.folder import DataFolder
from . import options
from .links import show_link
from .serve import A_PORT, HTTPS_PORT, PORT

FILE = click.Path(dir_okay=False, path_type=Path)


@click.command()
@click.option("--tv", metavar="TABLE", help="The link for that table's TV instead.")
@click.option("--host", help="The name to put in the link. Default: this machine's address.")
@click.option("--plain", is_flag=True, help="Print the link alone.")
@options.data
@options.key
def link(tv: str | None, host: str | None, plain: bool, data: Path | None, key: str | None) -> None:
    """Show the host's link, and its QR code."""
    folder = DataFolder(data)
    if key is None and not folder.host_key.exists():
        raise SetupError(f"{folder.path} holds no key: run `mexico serve` first, or give --key")
    host_key, address = HostKey(folder, key), _last_address(folder)
    path, secret = (f"/t/{tv}/tv", host_key.for_screen(tv)) if tv else ("/", host_key.value)
    if plain:
        click.echo(address.link(path, secret, host))
    else:
        heading = "The TV's link:" if tv else "The host's link. Keep it to yourself:"
        show_link(heading, address.link(path, secret, host), always_draw=True)


@click.command()
@click.option("--camera", metavar="SOURCE", default="auto", help="Default: the first one found.")
@click.option("--host", help="Default: as at the last start; so are the ports.")
@click.option("--port", type=A_PORT)
@click.option("--https-port", type=A_PORT)
@options.data
@options.as_json
def doctor(
    camera: str,
    host: str | None,
    port: int | None,
    https_port: int | None,
    data: Path | None,
    as_json: bool,
) -> int:
    """Check the camera, model, disk, ports and certificate."""
    from ..doctor import examine

    folder = DataFolder(data)
    last = _last_address(folder)
    https_port = last.https_port if https_port is None else https_port
    findings = examine(folder, Address(host or last.host, port or last.port, https_port), camera)
    for found in findings:
        line = f"{'FAULT' if found.advice else 'ok':5}  {found.subject}: {found.fact}"
        advice = f"\n       {found.advice}" if found.advice else ""
        click.echo(json.dumps(asdict(found)) if as_json else line + advice)
    return int(any(found.advice for found in findings))


@click.command()
@click.argument("file", type=FILE)
@options.data
def backup(file: Path, data: Path | None) -> None:
    """Copy all games to FILE, even while the server runs."""
    backups.back_up(DataFolder(data), file)
    click.echo(f"Saved to {file}.")


@click.command()
@click.argument("file", type=FILE)
@options.data
def restore(file: Path, data: Path | None) -> None:
    """Put a backup in place. Stop the server first."""
    aside = backups.restore(DataFolder(data), file)
    click.echo("Restored." + (f" What was there before is kept as {aside}." if aside else ""))


def _last_address(folder: DataFolder) -> Address:
    try:
        return Address(**json.loads(folder.address.read_text()))
    except (OSError, ValueError, TypeError):
        return Address("0.0.0.0", PORT, HTTPS_PORT)
