"""Options that several commands share."""

from pathlib import Path

import click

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
