"""The rules of Mexico, the bar dice game.

>>> game = Game(["Ana", "Rui"], Rules(lives=1))
>>> game.play("43 65. 52 61").winner
'Ana'
"""

from .errors import IllegalAction
from .events import (
    Confirmed,
    Continued,
    Corrected,
    Event,
    Joined,
    Left,
    Redealt,
    Removed,
    Reseated,
    Restored,
    Stood,
    Thrown,
    Undone,
)
from .game import Game
from .roll import MEXICO, SCORES, Roll
from .round import Outcome, Round, Throw, Turn
from .rules import Rules

__all__ = [
    "MEXICO",
    "SCORES",
    "Confirmed",
    "Continued",
    "Corrected",
    "Event",
    "Game",
    "IllegalAction",
    "Joined",
    "Left",
    "Outcome",
    "Redealt",
    "Removed",
    "Reseated",
    "Restored",
    "Roll",
    "Round",
    "Rules",
    "Stood",
    "Throw",
    "Thrown",
    "Turn",
    "Undone",
]
