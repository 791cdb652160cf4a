"""Rendered video of a table, with the truth about it: for tests, benchmarks and the demo."""

from .film import Expected, Film
from .stage import Look

__all__ = ["Expected", "Film", "Look"]
