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
    Dismissed,
    Event,
    Joined,
    Left,
    Noticed,
    Redealt,
    Removed,
    Repaired,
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
    "Dismissed",
    "Event",
    "Game",
    "IllegalAction",
    "Joined",
    "Left",
    "Noticed",
    "Outcome",
    "Redealt",
    "Removed",
    "Repaired",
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
