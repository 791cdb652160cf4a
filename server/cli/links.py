"""Links in the terminal."""

import sys
from contextlib import suppress

import click
import segno


def show_link(heading: str, link: str, always_draw: bool = False) -> None:
    """With its QR code, where a person is looking."""
    click.echo(f"{heading}\n{link}")
    if always_draw or sys.stdout.isatty():
        with suppress(UnicodeError):
            segno.make(link, error="l", micro=False).terminal(compact=True, border=2)
