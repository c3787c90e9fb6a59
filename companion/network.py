"""The address at which phones reach this device."""

import socket
import struct
import sys
from contextlib import suppress

_SIOCGIFADDR = 0x8915
_ANY = ("0.0.0.0", "::", "")


def reachable_address(host: str, port: int) -> str | None:
    """None while the device is on no network. Nothing is sent to find this out."""
    found = _own_address() if host in _ANY else host
    if found is None:
        return None
    return f"[{found}]:{port}" if ":" in found else f"{found}:{port}"


def _own_address() -> str | None:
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
                answer = fcntl.ioctl(probe, _SIOCGIFADDR, struct.pack("256s", name.encode()))
                return socket.inet_ntoa(answer[20:24])
    return None
