"""From a picture to its dice, and whether to vouch for them."""

from .reader import Reader

__all__ = ["Reader"]
