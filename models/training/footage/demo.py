"""Renders the demo's game. It needs ffmpeg, whose H.264 is a tenth the size of OpenCV's output."""

import subprocess
import tempfile
from pathlib import Path

import click

from . import Film, Look

# Ana and Rui, with two lives each. A full stop is a stand, made by pushing the dice together.
GAME = "43 65. 52 21 54. 32 41 55. 64 63"
LOOK = Look(die_px=40, degrees=66, surface="wood", noise=0)


def game_film(seed: str, game: str, look: Look, pause: float) -> Film:
    film = Film(seed, look).wait(2 * pause)
    for word in game.split():
        film.throw(int(word[0]), int(word[1])).wait(pause)
        if word.endswith("."):
            film.push().wait(1.6)
        film.pick_up().wait(0.3)
    return film


@click.command()
@click.argument("out", type=click.Path(path_type=Path))
def main(out: Path) -> None:
    with tempfile.TemporaryDirectory() as folder:
        raw = game_film("demo/1", GAME, LOOK, pause=2.5).reel.save(Path(folder, "raw.avi"), "FFV1")
        coding = ["-c:v", "libx264", "-crf", "27", "-preset", "slow", "-pix_fmt", "yuv420p"]
        subprocess.run(["ffmpeg", "-v", "error", "-y", "-i", raw, *coding, out], check=True)


if __name__ == "__main__":
    main()
