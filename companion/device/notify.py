"""Tells systemd how the service is, as sd_notify(3) describes. Without systemd nothing is sent."""

import os
import socket
from contextlib import suppress


def notify(state: str) -> None:
    address = os.environ.get("NOTIFY_SOCKET", "")
    if not address.startswith(("/", "@")):
        return
    with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as line:
        line.settimeout(1)
        line.sendto(state.encode(), "\0" + address[1:] if address.startswith("@") else address)
