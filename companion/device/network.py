"""The address at which phones reach this device."""

import socket

import psutil

from companion.errors import Refusal

_PHYSICAL = ("wl", "wi-fi", "en", "eth", "usb")
"""How Wi-Fi and cables are named, the likeliest way for phones first. The rest are VPNs and containers."""
_ANY = ("0.0.0.0", "::", "")


def reachable_address(host: str, port: int) -> str | None:
    """None while the device is on no network. Nothing is sent to find this out."""
    found = (own_address() or own_address(physical=False)) if host in _ANY else host
    if found is None:
        return None
    return f"[{found}]:{port}" if ":" in found else f"{found}:{port}"


def listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family, backlog=256)
    except (OSError, UnicodeError, TypeError) as error:
        cause = getattr(error, "strerror", None) or str(error)
        raise Refusal("port_in_use", port=port, cause=cause.partition(" (while")[0]) from error


def own_address(*, physical: bool = True) -> str | None:
    # A pulled cable keeps its address.
    up = {name for name, link in psutil.net_if_stats().items() if link.isup}
    addresses = [
        (name.lower(), found.address)
        for name, listed in sorted(psutil.net_if_addrs().items())
        for found in listed
        if name in up and found.family == socket.AF_INET and not found.address.startswith("127.")
    ]
    kinds = _PHYSICAL if physical else ("",)
    return next((address for kind in kinds for name, address in addresses if name.startswith(kind)), None)
