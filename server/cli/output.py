"""Links and dice in the terminal."""

import sys
from contextlib import suppress

import click
import segno


def show_link(heading: str, link: str, always_draw: bool = False) -> None:
    """With its QR code, where a person is looking."""
    click.echo(f"{heading}\n{link}")
    if always_draw or sys.stdout.isatty():
        with suppress(UnicodeError):
            "█▀▄".encode(sys.stdout.encoding)  # a pipe on Windows has no blocks, and gets no code
            segno.make(link, error="l", micro=False).terminal(compact=True, border=2)


def dice_text(values: list[int], roll: int | None, doubt: str | None) -> str:
    faces = f"dice {' '.join(map(str, values))}" if values else "no dice"
    text = {None: faces, 21: "21, Mexico!"}.get(roll, str(roll))
    return f"{text} (unsure: {doubt.replace('_', ' ')})" if doubt else text
