"""The address at which phones reach this device."""

import socket
import struct
import sys
from contextlib import suppress

from companion.errors import Refusal

_SIOCGIFFLAGS, _SIOCGIFADDR = 0x8913, 0x8915
_IFF_RUNNING = 0x40
_ANY = ("0.0.0.0", "::", "")


def reachable_address(host: str, port: int) -> str | None:
    """None while the device is on no network. Nothing is sent to find this out."""
    found = own_address() if host in _ANY else host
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


def own_address() -> str | None:
    if sys.platform != "linux":
        with suppress(OSError):
            return socket.gethostbyname(socket.gethostname())
        return None
    import fcntl

    names = [name for _, name in socket.if_nameindex() if name != "lo"]
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        # Wi-Fi first, then cables, then whatever containers and VPNs have added.
        for name in sorted(names, key=lambda name: (not name.startswith("wl"), not name.startswith("e"))):
            with suppress(OSError):
                question = struct.pack("256s", name.encode())
                (flags,) = struct.unpack_from("H", fcntl.ioctl(probe, _SIOCGIFFLAGS, question), 16)
                if flags & _IFF_RUNNING:  # a port keeps its address after its cable is pulled
                    return socket.inet_ntoa(fcntl.ioctl(probe, _SIOCGIFADDR, question)[20:24])
    return None
