"""The owner's page: signing in, the PIN, the table's name and new guests."""

from importlib.metadata import version
from typing import Any

from flask import Blueprint, Response, jsonify

from companion.access.rights import Right
from companion.actions.backups import EmptyBin
from companion.actions.camera import RemoveOldPictures, old_pictures
from companion.actions.party import ChangePin, ChooseLanguage, NameTable, NewGuests, SetHomeTable
from companion.errors import Malformed
from companion.storage.bin import binned_count
from web.context import station
from web.guards import address, do, guests_only, owner_only, token, with_token
from web.inputs import field

routes = Blueprint("owner", __name__, url_prefix="/page/owner")


@routes.get("")
@guests_only
def state() -> dict[str, Any]:
    return _state()


def _state() -> dict[str, Any]:
    here = station()
    return {
        "pin": here.access.has_pin,
        "signed_in": here.access.right_of(token()) is Right.OWNER,
        "language": here.preferences.language,
        "name": here.party.table_name,
        "home": here.party.at_home,
        "binned": binned_count(here.data),
        "old_pictures": sum(1 for _path in old_pictures(here).glob("*.jpg")),
        "version": version("table-companion"),
    }


@routes.post("/sign-in")
@guests_only
def sign_in() -> Response:
    access = station().access
    access.check_pin(field("pin", str), address())
    return with_token(access.new_token(Right.OWNER), jsonify(_state() | {"signed_in": True}))


@routes.post("/sign-out")
@guests_only
def sign_out() -> Response:
    """The phone stays at the table, as a guest."""
    access = station().access
    access.forget_token(token(), Right.OWNER)
    return with_token(access.new_token(Right.GUEST), jsonify(_state()))


@routes.post("/pin")
@owner_only
def set_pin() -> Response:
    """The phone that asked stays signed in."""
    pin = field("pin", str)
    if field("again", str, pin) != pin:
        raise Malformed("pins_differ")
    before = _state()
    do(ChangePin(pin))
    if before["signed_in"]:
        return with_token(station().access.new_token(Right.OWNER), jsonify(before))
    return jsonify(before)


@routes.post("/language")
@guests_only
def set_language() -> dict[str, Any]:
    do(ChooseLanguage(field("language", str)))
    return _state()


@routes.post("/name")
@owner_only
def set_name() -> dict[str, Any]:
    do(NameTable(field("name", str)))
    return _state()


@routes.post("/home")
@owner_only
def set_home() -> dict[str, Any]:
    do(SetHomeTable(field("home", bool)))
    return _state()


@routes.post("/remove-pictures")
@owner_only
def remove_pictures() -> dict[str, Any]:
    do(RemoveOldPictures())
    return _state()


@routes.post("/empty-bin")
@owner_only
def empty_bin() -> dict[str, Any]:
    do(EmptyBin())
    return _state()


@routes.post("/guests")
@owner_only
def new_guests() -> Response:
    """Whoever asked gets the new code, and stays at the table."""
    do(NewGuests())
    access = station().access
    response = jsonify(_state() | {"code": access.code})
    if access.right_of(token()) is Right.OWNER:
        return response
    return with_token(access.new_token(Right.GUEST), response)
