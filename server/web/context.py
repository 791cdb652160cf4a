"""What every view needs from the application."""

from dataclasses import dataclass

from flask import current_app

from ..storage.folder import DataFolder
from ..system.network import Address
from ..tables.venue import Venue


@dataclass(frozen=True)
class Site:
    venue: Venue
    address: Address
    folder: DataFolder


def site() -> Site:
    found: Site = current_app.extensions["mexico"]
    return found


def venue() -> Venue:
    return site().venue
