"""What every view needs from the application and the request."""

from dataclasses import dataclass

from flask import current_app, request

from .. import limits
from ..errors import Refusal
from ..storage.folder import DataFolder
from ..system.network import Address
from ..tables.fields import Fields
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


def body() -> Fields:
    if len(request.get_data()) > limits.JSON_BYTES:
        raise Refusal("too_large", most=limits.JSON_BYTES)
    return Fields.parse(request.get_data())
