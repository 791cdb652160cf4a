"""The Pi's own Wi-Fi, as the installer set it up."""

import os
from dataclasses import dataclass
from pathlib import Path

from segno.helpers import make_wifi_data

from . import network


@dataclass(frozen=True)
class Hotspot:
    name: str
    password: str

    def as_code(self) -> str:
        """What a phone's camera takes for an invitation to a network."""
        return make_wifi_data(self.name, self.password, "WPA")


def installed() -> Hotspot | None:
    """The file that MEXICO_HOTSPOT names has the name on one line and the password on the next."""
    try:
        name, password = Path(os.environ["MEXICO_HOTSPOT"]).read_text("utf-8").splitlines()
    except (KeyError, OSError, ValueError):
        return None
    return Hotspot(name, password)


def running() -> Hotspot | None:
    own = installed()
    return own if own and network.HOTSPOT_ADDRESS in network.own_addresses() else None
