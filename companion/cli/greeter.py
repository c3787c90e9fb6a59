"""Shows phones the way in on the OLED, once there is one."""

from companion.panel import Panel, joining
from companion.station import Station


class Greeter:
    """Wi-Fi comes up later than the table does, so the address is shown when it comes, unless play has begun."""

    def __init__(self, station: Station, panel: Panel) -> None:
        self._station = station
        self._panel = panel
        self._seq = station.table.now.seq
        self._way_in = station.address(), station.wifi()

    def tick(self) -> None:
        station, panel = self._station, self._panel
        if panel.pressed_at or station.table.now.seq != self._seq:
            return
        before, self._way_in = self._way_in, (station.address(), station.wifi())
        if self._way_in != before and station.address():
            with station.table.lock:
                if station.wifi() and station.table.now.game is None:
                    panel.close_all()
                    # Unlike the welcome, it has the key for the hotspot's QR code.
                    joining.show_address(panel)
                panel.greet()
                panel.on_change()
