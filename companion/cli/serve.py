"""`companion serve`."""

import os
import re
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from pathlib import Path

import click

from companion.cli.common import data_option
from companion.cli.running import run_table
from companion.games.base import Malformed
from companion.i18n import _, speaking
from companion.panel import Panel
from companion.panel.display import open_display
from companion.panel.driver import Driver
from companion.panel.pins import header_factory
from companion.settings import PANELS, SYSTEM_FILE, Settings, load_settings
from companion.station import Station, open_station
from companion.watch.folder_memory import FolderMemory
from companion.wording import explain
from vision.messages import CameraSetup
from vision.process import CameraProcess

_MODEL = Path("/proc/device-tree/model")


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
@data_option
def serve(
    host: str | None, port: int | None, config: Path | None, camera: str | None, panel: str | None, data: Path
) -> None:
    """Run the table."""
    settings, faults = load_settings(config)
    if faults and config:
        raise click.ClickException("\n".join(map(explain, faults)))
    flags = {"host": host, "port": port, "camera": camera, "panel": panel}
    settings = replace(settings, **{name: value for name, value in flags.items() if value is not None})  # type: ignore[arg-type]
    if camera and not _is_source(camera):
        raise Malformed("bad_source", source=camera)

    with ExitStack() as stack:
        memory = FolderMemory(data)
        setup = CameraSetup(settings.camera, settings.mains_hz, memory.marks())
        station = open_station(data, settings, lambda hear: CameraProcess(setup, memory.before(hear)))
        stack.callback(station.close)
        stack.enter_context(speaking(station.preferences.language))
        # A device with nobody at its terminal must still start, so the system file's faults are shown instead.
        for number, fault in enumerate(faults):
            click.echo(explain(fault), err=True)
            station.table.report(f"setting {number}", partial(explain, fault))
        shown = _start_panel(station, settings, stack)
        assert isinstance(station.vision, CameraProcess)
        stack.callback(station.vision.stop)
        if settings.camera != "none":
            station.vision.start()
        hint = _("To watch a simulated game, run `make demo`, or `companion demo`.")
        run_table(station, shown, hint, headless_ok=_has_hardware(settings))


def _is_source(source: str) -> bool:
    return bool(re.fullmatch(r"auto|pi|none|usb:[0-9]{1,3}|\w+://.+", source)) or os.access(source, os.R_OK)


def _has_hardware(settings: Settings) -> bool:
    return settings.panel == "oled" or (
        settings.panel == "auto" and _MODEL.exists() and b"Raspberry" in _MODEL.read_bytes()
    )


def _start_panel(station: Station, settings: Settings, stack: ExitStack) -> Panel | None:
    if settings.panel == "none":
        return None
    with station.table.lock:
        panel = Panel(station)
    if _has_hardware(settings):
        driver = Driver(panel, partial(open_display, settings), header_factory)
        driver.start()
        stack.callback(driver.stop)
    return panel
