"""What a route is handed."""

from dataclasses import dataclass
from typing import cast

from flask import current_app

from companion.panel import Panel
from companion.station import Station
from web.streams import Streams

EXTENSION = "companion"


@dataclass(frozen=True)
class Parts:
    station: Station
    panel: Panel | None
    streams: Streams


def parts() -> Parts:
    return cast(Parts, current_app.extensions[EXTENSION])


def station() -> Station:
    return parts().station
