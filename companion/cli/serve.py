"""`companion serve`."""

from collections.abc import Callable
from contextlib import ExitStack, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

import click

from companion.access.boot_pin import take_boot_pin
from companion.cli.common import data_option
from companion.cli.running import Chore, run_table
from companion.device.hotspot import Hotspot, read_login
from companion.device.network import reachable_address
from companion.device.system import has_panel, power_off
from companion.errors import Malformed, Refusal
from companion.i18n import _, speaking
from companion.panel import Panel, widgets
from companion.panel.display import open_display
from companion.panel.driver import Driver
from companion.panel.pins import header_factory
from companion.panel.screen import Screen
from companion.settings import PANELS, SYSTEM_FILE, is_camera, load_settings
from companion.station import Station, open_station
from companion.watch.folder_memory import FolderMemory
from companion.wording import explain
from vision.process.messages import CameraSetup
from vision.process.supervisor import CameraProcess

_BOOT_ID = Path("/proc/sys/kernel/random/boot_id")


@click.command()
@click.option("--host", metavar="H", help="The address to listen on. Default: all.")
@click.option("--port", metavar="N", type=click.IntRange(0, 65535), help="Default: 8080.")
@click.option(
    "--config", metavar="FILE", type=click.Path(path_type=Path), help=f"Settings. Default: {SYSTEM_FILE}."
)
@click.option(
    "--camera",
    metavar="SOURCE",
    help="auto, pi, usb:N, a video file, a folder of pictures, a stream URL, or none.",
)
@click.option("--panel", type=click.Choice(PANELS), help="virtual is the mirror on the phone page alone.")
@click.option(
    "--appliance",
    is_flag=True,
    help="This computer is only the table: offer Shut down, and open the hotspot.",
)
@data_option
def serve(
    host: str | None,
    port: int | None,
    config: Path | None,
    camera: str | None,
    panel: str | None,
    appliance: bool,
    data: Path,
) -> None:
    """Run the table."""
    settings, faults = load_settings(config)
    if faults and config:
        raise click.ClickException("\n".join(map(explain, faults)))
    flags = {"host": host, "port": port, "camera": camera, "panel": panel}
    settings = replace(settings, **{name: value for name, value in flags.items() if value is not None})  # type: ignore[arg-type]
    if camera and not is_camera(camera):
        raise Malformed("bad_source", source=camera)

    with ExitStack() as stack:
        memory = FolderMemory(data)
        setup = CameraSetup(settings.camera, settings.mains_hz, memory.marks())
        station = open_station(data, settings, lambda hear: CameraProcess(setup, memory.before(hear)))
        stack.callback(station.close)
        stack.enter_context(speaking(station.preferences.language))
        # A device with nobody at its terminal must still start, so the system file's faults are shown instead.
        for number, fault in enumerate(faults):
            station.table.report(f"setting {number}", partial(explain, fault))
        if appliance:
            _after_boot(station)
        if settings.port:
            station.address = partial(reachable_address, settings.host, settings.port)
        shown = None if settings.panel == "none" else Panel(station)
        driver = None
        if shown and has_panel(settings):
            driver = Driver(shown, partial(open_display, settings), header_factory)
            driver.start()
            stack.callback(driver.stop)
        if shown and appliance:
            station.shut_down = partial(_shut_down, shown, driver)
        assert isinstance(station.vision, CameraProcess)
        stack.callback(station.vision.stop)
        if station.vision.source != "none":
            station.vision.start()
        run_table(
            station,
            shown,
            _("To watch a simulated game, run `make demo`, or `companion demo`."),
            panel_answers=driver.answers if driver else None,
            chores=lambda watched: _hotspot(station, watched) if appliance else [],
        )


def _after_boot(station: Station) -> None:
    with suppress(OSError):
        station.party.started(_BOOT_ID.read_text())
    try:
        take_boot_pin(station.access)
    except Refusal as refusal:
        station.table.report("boot PIN", partial(_boot_pin_fault, refusal))


def _boot_pin_fault(refusal: Refusal) -> str:
    return _("The PIN on the boot partition was not taken: {cause}").format(cause=explain(refusal))


def _shut_down(panel: Panel, driver: Driver | None = None) -> None:
    """The words stay on the OLED, since the program ends well before the power may be cut."""
    words = _("Shutting down. Switch off once the green light stays off")
    power_off()
    if driver:
        driver.farewell = Screen(lines=[words])
    widgets.notice(panel, words)


def _hotspot(station: Station, watched: Callable[[], bool]) -> list[Chore]:
    login = read_login()
    if login is None or station.settings.hotspot == "off":
        return []
    hotspot = Hotspot(station, login, watched)
    station.wifi = hotspot.login
    return [hotspot.run]
