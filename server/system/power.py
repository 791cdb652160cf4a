"""Shutting the machine down, for a service that has no right to.

It only makes the file that MEXICO_POWER_OFF names. deploy/mexico-off.path watches for that file,
and systemd then stops every service in order and powers off.
"""

import os
from pathlib import Path

from ..errors import Refusal


def can_shut_down() -> bool:
    sign = _sign()
    return sign is not None and os.access(sign.parent, os.W_OK)


def shut_down() -> None:
    sign = _sign()
    if sign is None:
        raise Refusal("cannot_shut_down")
    try:
        sign.touch()
    except OSError as error:
        raise Refusal("cannot_shut_down") from error


def _sign() -> Path | None:
    name = os.environ.get("MEXICO_POWER_OFF")
    return Path(name) if name else None
