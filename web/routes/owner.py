"""What only the owner does: the PIN, the table's language, backups."""

from typing import Any

from flask import Blueprint, Response, jsonify

from companion.errors import Malformed
from companion.i18n import LANGUAGES
from companion.storage.backup import LARGEST_BACKUP, make_backup, restore_backup
from web.context import station
from web.guards import guests_only, owner_only, with_token
from web.inputs import download, field, upload

routes = Blueprint("owner", __name__, url_prefix="/page/owner")


@routes.get("")
@guests_only
def state() -> dict[str, Any]:
    return _state()


def _state() -> dict[str, Any]:
    return {"pin": station().access.has_pin, "language": station().preferences.language}


@routes.post("/pin")
@owner_only
def set_pin() -> dict[str, Any]:
    station().access.set_pin(field("pin", str))
    return _state()


@routes.post("/language")
@owner_only
def set_language() -> dict[str, Any]:
    language = field("language", str)
    if language not in LANGUAGES:
        raise Malformed("bad_request", field="language", expected=" | ".join(LANGUAGES))
    station().preferences.change(language=language)
    station().table.refresh()
    return _state()


@routes.post("/guests")
@owner_only
def new_guests() -> Response:
    """The phone that asked stays at the table."""
    access = station().access
    access.renew()
    station().table.refresh()
    return with_token(access.new_token(), jsonify(_state()))


@routes.get("/backup.zip")
@owner_only
def backup() -> Response:
    return download(make_backup(station()), "table-companion-backup.zip", "application/zip")


@routes.post("/restore")
@owner_only
def restore() -> dict[str, Any]:
    with upload("backup", LARGEST_BACKUP) as data:
        return {"games": restore_backup(station(), data)}
