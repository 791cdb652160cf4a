"""Rebuilds the shipped models."""

from pathlib import Path

import click

from .recipe import Recipe, Run

FOLDER = click.Path(file_okay=False, path_type=Path)


@click.command()
@click.option("--seed", default=Recipe.seed, show_default=True)
@click.option("--photos", type=FOLDER, help="A folder with labels.jsonl. Default: renders alone.")
@click.option("--work", type=FOLDER, default="runs/latest", help="Renders and checkpoints.")
@click.option("--out", type=FOLDER, default=Path(__file__).parents[1], help="For the ONNX files.")
@click.option(
    "--share", type=click.FloatRange(0, min_open=True), default=1.0, help="0.1 is a tenth as long."
)
def main(seed: int, photos: Path | None, work: Path, out: Path, share: float) -> None:
    """Renders, trains and exports. Run it again with the same options to resume."""
    try:
        Run(Recipe(seed).shortened(share), work, photos).build(out)
    except (OSError, ValueError) as error:
        raise click.ClickException(str(error)) from error


if __name__ == "__main__":
    main()
