"""Tries the camera, and times recognition, in the same child process that a game uses."""

import os
from functools import partial
from pathlib import Path

from companion.device.check_panel import join_group
from companion.device.findings import Finding
from companion.i18n import _
from companion.settings import Settings
from companion.watch.table_check import SLOW_MS
from companion.wording import explain
from companion.wording.devices import camera_refusal
from vision.cameras.listing import is_pi
from vision.cameras.trial import try_camera
from vision.process import jobs
from vision.process.assignments import Cards
from vision.process.messages import CameraFault, CameraSetup
from vision.process.supervisor import Vision
from vision.scenes.observations import CardReading

DEVICES = Path("/dev")
_CARDS = 20
_NARROWEST = 1280


def check_camera(settings: Settings, vision: Vision) -> Finding:
    finding = partial(Finding, "camera")
    if settings.camera == "none":
        return finding(None, _("The settings turn the camera off"))
    pi_camera = settings.camera == "pi" or (settings.camera == "auto" and is_pi())
    try:
        size, advice = vision.call(try_camera, CameraSetup(settings.camera, settings.mains_hz))
    except CameraFault as fault:
        optional = fault.code == "not_chosen"
        return finding(None if optional else False, explain(camera_refusal(fault)), _fix(fault, pi_camera))
    if size is None:
        return finding(True, _("The folder can be read, and has no picture yet"))
    message = _("The camera gives {width}×{height} pixels").format(width=size[0], height=size[1])
    if "dark" in advice:
        return finding(False, message, _("Its picture is dark: take off the lens cover, or add a lamp"))
    if "blurred" in advice:
        return finding(False, message, _("Its picture is blurred: focus it, and make its stand steady"))
    if max(size) < _NARROWEST:
        return finding(True, message, _("That is few for a whole table: use a camera of 1920×1080 or more"))
    return finding(True, message)


def _fix(fault: CameraFault, pi_camera: bool) -> str:
    devices = [path for pattern in ("video*", "media*", "dma_heap/*cma*") for path in DEVICES.glob(pattern)]
    if not all(os.access(path, os.R_OK | os.W_OK) for path in devices):
        return join_group("video")
    if fault.code == "busy":
        return _("Close that program. sudo fuser -v /dev/video* /dev/media* names it")
    if fault.code == "no_library":
        return _("If it is installed, run the installer again. Python said: {cause}").format(
            cause=fault.detail
        )
    if fault.code == "no_stream":
        return _("Check the address, and that the camera is on the same network")
    if fault.code == "not_chosen":
        return _("Choose a webcam on the page, or name one in the settings")
    if pi_camera:
        return _("Switch off, seat both ends of the ribbon cable again, and try rpicam-hello --list-cameras")
    return _("Plug a webcam in, or name another camera in the settings")


def check_speed(vision: Vision) -> Finding:
    finding = partial(Finding, "recognition")
    photo = rendered_table()
    try:
        looks = [vision.call(jobs.read_photo, Cards(), photo) for _attempt in range(3)]
    except CameraFault as fault:
        return finding(False, explain(camera_refusal(fault)), _("Install Table Companion again"))
    assert isinstance(looks[0].scene, CardReading)
    ms, read = min(look.ms for look in looks), len(looks[0].scene.cards)
    if read < _CARDS * 3 // 4:
        message = _("Only {read} of the {count} cards in a test picture were read")
        return finding(False, message.format(read=read, count=_CARDS), _("Install Table Companion again"))
    message = _("A picture of {count} cards takes {ms} ms to read").format(count=_CARDS, ms=round(ms))
    slow = _("Each play will take that long to show. A smaller play area or a faster Pi shortens it")
    return finding(True, message, slow if ms > SLOW_MS else "")


def rendered_table() -> bytes:
    """A 1080p picture of four fans of poker cards."""
    from companion.simulator.card_art import poker_card
    from companion.simulator.stage import Stage
    from companion.simulator.tabletop import Thing, fan
    from vision.imaging.pictures import to_jpeg

    stage = Stage(1)
    for suit, centre in enumerate([(600, 330), (1300, 330), (600, 750), (1300, 750)]):
        cards = [Thing(poker_card(2 * suit + rank + 1, suit), centre) for rank in range(_CARDS // 4)]
        fan(cards, centre, 20 * suit - 30, 42, 4)
        stage.put(*cards)
    return to_jpeg(stage.grab(), quality=92)
