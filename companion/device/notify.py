"""Tells systemd how the service is, as sd_notify(3) describes. Without systemd nothing is sent."""

import os
import socket
import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import TypeVar

_Item = TypeVar("_Item")
_ASK_EVERY = 5.0


def notify(state: str) -> None:
    address = os.environ.get("NOTIFY_SOCKET", "")
    if not address.startswith(("/", "@")):
        return
    with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as line:
        line.settimeout(1)
        line.sendto(state.encode(), "\0" + address[1:] if address.startswith("@") else address)


def with_patience(items: Iterable[_Item]) -> Iterator[_Item]:
    """Keeps systemd waiting while items come. Restarting a long repair would only begin it again."""
    told = time.monotonic()
    for item in items:
        if time.monotonic() - told > _ASK_EVERY:
            notify("WATCHDOG=1\nEXTEND_TIMEOUT_USEC=60000000")
            told = time.monotonic()
        yield item
