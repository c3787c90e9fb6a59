"""Keeps other sites' pages from using a player's browser against the table."""

import ipaddress
import re
import socket
from urllib.parse import urlsplit

from flask import request

from companion.errors import Refusal
from web.context import station

# Avahi numbers a name that is taken, and routers add a domain. Nobody can register a name under these.
_LOCAL_FORMS = r"(-\d+)?(\.(local|lan|home|home\.arpa|localdomain|internal))?"


def refuse_other_hosts() -> None:
    """A page that points its own name at this address (DNS rebinding) would count as the table's own."""
    try:
        name = (urlsplit(f"//{request.host}").hostname or "").rstrip(".")
    except ValueError:
        name = ""
    if not (_is_address(name) or name in _names() or _is_own_name(name)):
        raise Refusal("other_host", name=name[:80])


def _is_address(name: str) -> bool:
    try:
        ipaddress.ip_address(name)
    except ValueError:
        return False
    return True


def _names() -> tuple[str, ...]:
    return ("localhost", socket.gethostname().lower(), *station().settings.names)


def _is_own_name(name: str) -> bool:
    return bool(re.fullmatch(re.escape(socket.gethostname().lower().partition(".")[0]) + _LOCAL_FORMS, name))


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
