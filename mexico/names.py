"""Players' names: which are allowed, and which are the same person."""

import unicodedata
from collections.abc import Iterable

from .errors import IllegalAction

LONGEST_NAME = 24
FEWEST_PLAYERS, MOST_PLAYERS = 2, 10
JOINERS = "\u200c\u200d"  # invisible, but part of Persian words and of many emoji
UNPRINTABLE = {"Cc", "Cf", "Cs", "Zl", "Zp"}


def clean_name(name: str) -> str:
    """The name without its stray spaces."""
    if not isinstance(name, str):
        raise IllegalAction("bad_name")
    name = unicodedata.normalize("NFC", name.strip())
    if not name.strip(JOINERS + " "):
        raise IllegalAction("empty_name")
    kinds = {unicodedata.category(letter) for letter in name if letter not in JOINERS}
    if len(name) > LONGEST_NAME or kinds & UNPRINTABLE:
        raise IllegalAction("bad_name")
    return name


def identity(name: str) -> str:
    """Equal for names that differ only in case or spacing, such as " ana" and "Ana"."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def clean_names(names: Iterable[str]) -> tuple[str, ...]:
    cleaned = tuple(map(clean_name, names))
    if not FEWEST_PLAYERS <= len(cleaned) <= MOST_PLAYERS:
        raise IllegalAction("player_count", count=len(cleaned))
    for seat, name in enumerate(cleaned):
        if identity(name) in map(identity, cleaned[:seat]):
            raise IllegalAction("repeated_name", name=name)
    return cleaned
