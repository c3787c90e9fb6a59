"""`companion doctor`."""

import sys
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path

import click

from companion.cli.common import data_option, echo_json, json_option
from companion.device import check_panel, check_system
from companion.device.check_appliance import check_appliance
from companion.device.findings import Finding
from companion.device.report import report
from companion.device.system import has_panel
from companion.i18n import _
from companion.settings import SYSTEM_FILE, load_settings
from companion.storage.lock import is_running
from vision.process.messages import CameraSetup
from vision.process.supervisor import CameraProcess

_PATTERN_TIME = 3.0


@click.command()
@click.option(
    "--config", metavar="FILE", type=click.Path(path_type=Path), help=f"Settings. Default: {SYSTEM_FILE}."
)
@click.option(
    "--report",
    "report_file",
    metavar="FILE",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Also write the findings, the versions and the log to this file.",
)
@json_option
@data_option
def doctor(config: Path | None, report_file: Path | None, as_json: bool, data: Path) -> None:
    """Test each part, and say how to fix it.

    Exits with 1 if a part that this computer should have does not work.
    """
    findings = []
    for finding in _findings(config, data, attended=not as_json and sys.stdin.isatty()):
        findings.append(finding)
        if as_json:
            echo_json(asdict(finding))
        else:
            click.echo("\n".join(finding.lines()))
    if report_file:
        report_file.write_text(report(load_settings(config)[0], findings), encoding="utf-8")
    sys.exit(1 if any(finding.ok is False for finding in findings) else 0)


def _findings(config: Path | None, data: Path, *, attended: bool) -> Iterator[Finding]:
    from companion.device import check_camera  # loads OpenCV, which `companion --help` must not wait for

    settings, faults = load_settings(config)
    running = is_running(data)
    yield from check_system.check_settings(faults)
    yield from check_appliance(settings)
    yield check_system.check_storage(data)
    yield from check_system.check_power()
    yield check_system.check_network(settings, running=running)
    yield from check_system.check_hotspot(settings)

    def in_use(part: str) -> Finding:
        return Finding(part, None, _("The running table has it"), _("Stop the table to test this"))

    vision = CameraProcess(CameraSetup("none"), lambda report: None)
    try:
        yield in_use("camera") if running else check_camera.check_camera(settings, vision)
        yield check_camera.check_speed(vision)
    finally:
        vision.stop()
    if not has_panel(settings):
        fix = _("The phone page shows the panel. To use one on the pins, set panel = oled")
        yield from (Finding(part, None, _("Not used on this computer"), fix) for part in ("oled", "buttons"))
    elif running:
        yield from map(in_use, ("oled", "buttons"))
    else:
        yield check_panel.check_oled(settings, _PATTERN_TIME * attended)
        yield check_panel.check_buttons(settings, click.echo if attended else None)
