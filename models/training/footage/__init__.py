"""Rendered video of a table, with the truth about it: for tests, benchmarks and the demo."""

from .film import Film
from .look import Look
from .night import night
from .truth import Expected

__all__ = ["Expected", "Film", "Look", "night"]
