"""Who sent a request, and whether they may."""

from collections.abc import Callable
from functools import wraps
from typing import ParamSpec, TypeVar

from flask import Response, request

from companion.access.credentials import TOKEN_LIFE
from companion.access.rights import Actor, Right
from companion.actions.dispatch import Action, dispatch
from companion.errors import Refusal
from web.context import station

SOURCE = "phone"

_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")


def address() -> str:
    return request.remote_addr or ""


def token() -> str:
    return request.cookies.get(_cookie(), "")


def with_token(new: str, response: Response) -> Response:
    response.set_cookie(_cookie(), new, TOKEN_LIFE, httponly=True, samesite="Strict")
    return response


def _cookie() -> str:
    """A browser keeps one set of cookies for all of a host's ports, and each port may be another table."""
    _host, _colon, port = request.host.rpartition(":")
    return f"table-{port}" if port.isascii() and port.isdigit() else "table"


def has_joined() -> bool:
    return station().access.right_of(token()) >= Right.GUEST


def join(code: str, response: Response) -> Response:
    joined = station().access.admit(code, address())
    station().party.note_activity()
    return response if station().access.right_of(token()) is Right.OWNER else with_token(joined, response)


def actor(needed: Right = Right.ANYONE) -> Actor:
    """Who sent this request. If they lack the right that is `needed`, the refusal says why."""
    access = station().access
    right = access.right_of(token())
    scheme, _, code = request.headers.get("Authorization", "").partition(" ")
    pin = request.headers.get("X-Owner-Pin")
    try:
        if right is Right.ANYONE and scheme.lower() == "bearer" and code.strip():
            access.check_code(code, address())
            right = Right.GUEST
        if right is Right.GUEST and pin:  # a stranger gets no guesses, so cannot keep the owner waiting
            access.check_pin(pin, address())
            right = Right.OWNER
    except Refusal as refusal:
        if right < needed and refusal.code in ("wrong_code", "too_many_guesses"):
            raise
    sender = Actor(right, SOURCE)
    sender.require(needed)
    return sender


def do(action: Action[_Result], seen: int | None = None) -> _Result:
    """Has the table do what this request asks, if its sender may."""
    return dispatch(station(), actor(action.right), action, seen)


def guests_only(route: Callable[_Arguments, _Result]) -> Callable[_Arguments, _Result]:
    """Needs the table code."""
    return _guarded(route, Right.GUEST)


def owner_only(route: Callable[_Arguments, _Result]) -> Callable[_Arguments, _Result]:
    """Needs the table code and the PIN, or a phone that the owner has signed in."""
    return _guarded(route, Right.OWNER)


def _guarded(route: Callable[_Arguments, _Result], needed: Right) -> Callable[_Arguments, _Result]:
    @wraps(route)
    def guarded(*args: _Arguments.args, **kwargs: _Arguments.kwargs) -> _Result:
        actor(needed)
        return route(*args, **kwargs)

    return guarded
