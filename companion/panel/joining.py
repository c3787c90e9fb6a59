"""The screens that bring a phone to the table: its QR code and address, and the hotspot's."""

from functools import partial

from segno.helpers import make_wifi_data

from companion.i18n import _
from companion.panel.font import THIN_SPACE
from companion.panel.host import PageHost
from companion.panel.screen import Key, Page, Screen

_GREETING_TIME = 6.0


def show_address(panel: PageHost, then: Page | None = None) -> None:
    """With `then`, it gives way to that page after a moment."""
    until = panel.clock() + _GREETING_TIME

    def page() -> Screen:
        if then and panel.clock() > until:
            panel.back()
            return then()
        wifi = panel.station.wifi()
        hotspot = Key("Wi-Fi", partial(_show_wifi, panel, *wifi)) if wifi else None
        return address_screen(panel, hotspot, Key(_("OK"), panel.back))

    panel.open(page)


def address_screen(panel: PageHost, third: Key | None, fourth: Key) -> Screen:
    """It counts as moving, because the address comes and goes with the network."""
    station, keys = panel.station, [None, None, third, fourth]
    address = station.address()
    if address is None:
        title = station.party.table_name or "Table Companion"
        return Screen(title, [_("No network. The panel can do it all.")], keys, moving=True)
    host, _colon, port = address.rpartition(":")
    parts = host.split(".")
    where = [".".join(parts[:2]) + ".", ".".join(parts[2:]), f":{port}"] if len(parts) == 4 else [address]
    return Screen(
        lines=[*where, f"{_('Code')}{THIN_SPACE}{station.access.code}"],
        keys=keys,
        qr=station.join_url,
        moving=True,
    )


def _show_wifi(panel: PageHost, name: str, password: str) -> None:
    qr = make_wifi_data(name, password, "WPA")
    panel.open(
        lambda: Screen(lines=[name, password], keys=[None, None, None, Key(_("OK"), panel.back)], qr=qr)
    )
