"""`mexico link`."""

from pathlib import Path

import click

from ..errors import SetupError
from ..storage.folder import DataFolder
from ..system.keys import HostKey
from . import options
from .output import show_link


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
    host_key, address = HostKey(folder, key), options.last_address(folder)
    path, secret = "/", host_key.value
    if tv:
        from ..tables import names, record

        tv = names.normalised(tv)
        path, secret = f"/t/{tv}/tv", host_key.for_screen(tv, record.renewals(folder.database, tv))
    if plain:
        click.echo(address.link(path, secret, host))
    else:
        heading = "The TV's link:" if tv else "The host's link. Keep it to yourself:"
        show_link(heading, address.link(path, secret, host), always_draw=True)
