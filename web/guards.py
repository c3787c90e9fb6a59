"""Who may use a route."""

from collections.abc import Callable
from functools import wraps
from typing import ParamSpec, TypeVar
from urllib.parse import urlsplit

from flask import Response, request

from companion.access.rights import Actor, Right
from companion.actions.dispatch import Action, dispatch
from companion.errors import Refusal
from web.context import station

COOKIE = "table"
_COOKIE_LIFE = 30 * 24 * 3600

_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")


def _address() -> str:
    return request.remote_addr or ""


def refuse_other_sites() -> None:
    """SameSite cookies are not enough, since another port of this host counts as the same site."""
    if request.method in ("GET", "HEAD", "OPTIONS"):
        return
    origin = request.headers.get("Origin")
    try:
        foreign = origin is not None and urlsplit(origin).netloc != request.host
    except ValueError:
        foreign = True
    if foreign or request.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site"):
        raise Refusal("other_site")


def has_joined() -> bool:
    return station().access.knows(request.cookies.get(COOKIE, ""))


def join(code: str, response: Response) -> Response:
    return with_token(station().access.admit(code, _address()), response)


def with_token(token: str, response: Response) -> Response:
    response.set_cookie(COOKIE, token, _COOKIE_LIFE, httponly=True, samesite="Strict")
    return response


def _check_guest() -> None:
    if has_joined():
        return
    scheme, _, code = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() != "bearer" or not code.strip():
        raise Refusal("no_code")
    station().access.check_code(code, _address())


def guests_only(route: Callable[_Arguments, _Result]) -> Callable[_Arguments, _Result]:
    """Needs the table code."""

    @wraps(route)
    def guarded(*args: _Arguments.args, **kwargs: _Arguments.kwargs) -> _Result:
        _check_guest()
        return route(*args, **kwargs)

    return guarded


def owner_only(route: Callable[_Arguments, _Result]) -> Callable[_Arguments, _Result]:
    """Needs the table code, and the owner's PIN if there is one."""

    @wraps(route)
    def guarded(*args: _Arguments.args, **kwargs: _Arguments.kwargs) -> _Result:
        _check_guest()
        station().access.check_pin(request.headers.get("X-Owner-Pin"), _address())
        return route(*args, **kwargs)

    return guarded


def actor() -> Actor:
    """Who sent this request."""
    _check_guest()
    try:
        station().access.check_pin(request.headers.get("X-Owner-Pin"), _address())
    except Refusal:
        return Actor(Right.GUEST, "phone")
    return Actor(Right.OWNER, "phone")


def do(action: Action[_Result], seen: int | None = None) -> _Result:
    """Has the table do what this request asks, if its sender may."""
    return dispatch(station(), actor(), action, seen)
