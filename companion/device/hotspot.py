"""Opens the Pi's own Wi-Fi where there is no other, through a NetworkManager profile that the installer made.

The profile does not connect by itself, so every start tries the known networks first.
"""

import threading
import time
from collections.abc import Callable
from pathlib import Path

from companion.access import party
from companion.device.network import own_address
from companion.device.system import run
from companion.errors import Malformed
from companion.i18n import _
from companion.station import Station
from companion.storage.textfiles import keyed_lines, read_text

PROFILE = "table-companion-hotspot"
LOGIN_FILE = Path("/etc/table-companion/hotspot.conf")
PATIENCE = 45.0
"""How long NetworkManager gets to find a known network."""
IDLE = 600.0
"""After this long without a player, the hotspot closes to let it look again: one radio cannot do both."""
_TICK = 5.0


def read_login() -> tuple[str, str] | None:
    """The hotspot's name and password, if the installer made one."""
    try:
        values = {line.key: line.value for line in keyed_lines(read_text(LOGIN_FILE, 1000), "=")}
    except Malformed:
        return None
    name, password = values.get("name"), values.get("password")
    return (name, password) if name and password else None


def wifi_profiles(*, active: bool = False) -> list[str]:
    """Raises `OSError`."""
    shown = run("nmcli", "--terse", "--fields", "TYPE,NAME", "connection", "show", *["--active"] * active)
    rows = (line.partition(":") for line in shown.splitlines())
    return [name for kind, _colon, name in rows if kind == "802-11-wireless"]


class Hotspot:
    """Opens when there has been no network for a while, and never closes under a phone or a game that is using it."""

    def __init__(
        self,
        station: Station,
        login: tuple[str, str],
        watched: Callable[[], bool],
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        """`watched`: whether a phone has the page open."""
        self._table = station.table
        self._always = station.settings.hotspot == "always"
        self._login = login
        self._watched = watched
        self._clock = clock
        self._open = False
        self._since = clock() - PATIENCE * self._always
        """When there last was a network or, while the hotspot is open, a player."""
        self._seen: object = ()
        self._seq, self._played_at = self._table.now.seq, clock()

    def login(self) -> tuple[str, str] | None:
        return self._login if self._open else None

    def run(self, stopped: threading.Event) -> None:
        while not stopped.is_set():
            self.tick()
            stopped.wait(_TICK)

    def tick(self) -> None:
        try:
            self._decide()
        except OSError as error:
            cause, self._since = str(error), self._clock()
            self._table.report("hotspot", lambda: _("The hotspot does not open: {cause}").format(cause=cause))

    def _decide(self) -> None:
        now, address = self._clock(), own_address()
        if address != self._seen:  # asking NetworkManager starts a process, which a Pi Zero notices
            self._seen = address
            self._open = bool(address) and PROFILE in wifi_profiles(active=True)
            if address:
                self._table.report("hotspot", None)
        if self._open:
            self._close_if_idle(now)
        elif address and not self._always:
            self._since = now
        elif now - self._since >= PATIENCE:
            run("nmcli", "--wait", "30", "connection", "up", "id", PROFILE, limit=40)
            self._open, self._since = True, self._clock()

    def _close_if_idle(self, now: float) -> None:
        if self._always or self._watched() or self._in_mid_game(now):
            self._since = now
        elif now - self._since >= IDLE:
            self._since = now
            if set(wifi_profiles()) - {PROFILE}:
                run("nmcli", "connection", "down", "id", PROFILE)
                self._open = False

    def _in_mid_game(self, now: float) -> bool:
        """Phones are locked for much of a game, and a locked phone has no page open."""
        table = self._table.now
        if table.seq != self._seq:
            self._seq, self._played_at = table.seq, now
        return table.game is not None and not table.game.status.over and now - self._played_at < party.IDLE
