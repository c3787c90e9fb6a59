"""The Pi camera and webcams, over fakes of their libraries."""

import sys
from collections import deque
from contextlib import closing
from pathlib import Path

import cv2
import numpy as np
import pytest

from tests.support import Clock
from vision.cameras.listing import list_cameras
from vision.cameras.pi import PiCamera
from vision.cameras.sources import open_camera
from vision.process.camera_loop import CameraLoop
from vision.process.messages import CameraFault, CameraSetup

PI, AUTO = CameraSetup("pi", 60), CameraSetup("auto")
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="only Linux lists its cameras")


def fault_of(act):
    with pytest.raises(CameraFault) as caught:
        act()
    return caught.value.code


@pytest.mark.parametrize(
    ("model", "sensor", "frame"),
    [("imx708", (4608, 2592), (1296, 2304)), ("imx219", (3280, 2464), (1730, 2304))],
)
def test_a_pi_camera_gives_uncropped_frames_and_glances_in_opencvs_colours(pi_camera, model, sensor, frame):
    import picamera2

    pi_camera(model)
    with closing(open_camera(PI)) as camera:
        for _more_than_it_has_buffers in range(5):
            assert np.abs(camera.glance(0) - np.array(picamera2.COLOUR)).max() < 4
        grabbed = camera.grab()
    (device,) = picamera2.opened
    assert grabbed.shape[:2] == frame and tuple(grabbed[0, 0]) == picamera2.COLOUR
    assert device.crop == (0, 0, *sensor) and device.controls["AeFlickerPeriod"] == 8333 and device.closed


class Watched:
    """A Pi camera on a clock of its own."""

    def __init__(self):
        import picamera2

        self.clock = Clock()
        self.camera = PiCamera(50, self.clock)
        self.room, self.device = picamera2.room, picamera2.opened[0]

    def after(self, seconds):
        for _glance in range(round(seconds * 4)):
            self.clock.now += 0.25
            glance = self.camera.glance(0)
        return glance

    @property
    def metres(self):
        assert self.device.controls["AfMode"].name == "Manual"
        return pytest.approx(1 / self.device.controls["LensPosition"])


def test_exposure_is_held_while_an_arm_passes_and_follows_a_lamp(pi_camera):
    table = Watched()
    level = table.after(2).mean()
    assert table.device.controls["AwbEnable"] is False
    table.room["light"] = 0.4
    assert table.after(2.5).mean() == pytest.approx(0.4 * level, abs=3)
    assert table.after(3).mean() == pytest.approx(level, abs=3)
    assert table.device.controls["ExposureTime"] == 25_000


def test_cards_that_burn_out_on_a_dark_cloth_lower_the_exposure(pi_camera):
    table = Watched()
    table.after(2)
    table.room["card"] = 4
    assert table.after(1).min(axis=2).max() > 250
    assert 180 < table.after(12).max() < 250


@pytest.mark.parametrize(("state", "metres"), [("imx708", 0.5), ("blank", 0.65), ("slow focus", 0.65)])
def test_the_lens_is_held_where_it_focused_or_else_at_the_stands_height(pi_camera, state, metres):
    pi_camera(state)
    table = Watched()
    table.camera.grab()
    assert table.metres == metres


def test_a_lens_that_found_nothing_focuses_once_there_are_cards_and_again_when_asked(pi_camera):
    pi_camera("blank")
    table = Watched()
    table.after(25)
    assert table.device.focus_cycles == 1
    pi_camera("imx708")
    table.room["card"] = 2
    table.after(25)
    assert (table.metres, table.device.focus_cycles) == (0.5, 2)
    table.room["metres"] = 0.8
    table.camera.refocus()
    table.after(1)
    assert table.metres == 0.8


@pytest.mark.parametrize("state", ["missing", "busy"])
def test_a_camera_that_cannot_be_opened_says_why(computer, pi_camera, state):
    pi_camera(state)
    assert fault_of(lambda: open_camera(PI)) == state


def test_a_stalled_camera_is_noticed_and_can_be_closed(pi_camera):
    with closing(open_camera(PI)) as camera:
        pi_camera("stalled")
        assert fault_of(camera.grab) == "hung"


class Webcam:
    """OpenCV's way with V4L2: it raises nothing, and fills four buffers that are then not refilled until taken."""

    def __init__(self):
        self.opened = []
        self.scene = 80
        self.streaming, self.released = True, False
        self._settings = {cv2.CAP_PROP_CONVERT_RGB: 1}
        self._queue = deque([self.scene] * 4)

    def open(self, device, backend=None):
        assert backend == cv2.CAP_V4L2
        self.opened.append(Path(device).resolve().name)
        return self

    def isOpened(self):
        return True

    def set(self, name, value):
        self._settings[name] = value

    def get(self, name):
        return float(self._settings.get(name, 0))

    def grab(self):
        self._taken = self._queue.popleft()
        self._queue.append(self.scene)
        return self.streaming

    def retrieve(self):
        frame = np.full((1080, 1920, 3), self._taken, np.uint8)
        if not self._settings[cv2.CAP_PROP_CONVERT_RGB]:
            frame = cv2.imencode(".jpg", frame)[1].reshape(1, -1)
        return True, frame

    def release(self):
        self.released = True


@pytest.fixture
def webcam(monkeypatch):
    device = Webcam()
    monkeypatch.setattr(cv2, "VideoCapture", device.open)
    return device


@on_linux
def test_a_laptops_webcam_is_listed_but_opened_only_once_it_is_chosen(computer, webcam):
    computer.plug_webcam(0)
    assert fault_of(lambda: open_camera(AUTO)) == "not_chosen"
    (choice,) = list_cameras()
    assert (choice.name, webcam.opened) == ("Table Cam", [])
    open_camera(CameraSetup(choice.source))
    computer.plug_webcam(2)
    open_camera(CameraSetup(choice.source))
    assert webcam.opened == ["video0", "video2"]


@on_linux
def test_a_ribbon_camera_that_libcamera_does_not_list_is_not_taken_for_a_busy_webcam(
    computer, pi_camera, webcam
):
    computer.be_a_pi()
    pi_camera("missing")
    assert fault_of(lambda: open_camera(AUTO)) == "missing"
    computer.plug_ribbon()
    assert fault_of(lambda: open_camera(AUTO)) == "unlisted"
    computer.plug_webcam(1)
    open_camera(AUTO)
    assert webcam.opened == ["video1"] and [choice.name for choice in list_cameras()] == [
        "Raspberry Pi",
        "Table Cam",
    ]


def test_the_pi_cameras_library_is_asked_for_only_if_there_is_such_a_camera(computer, monkeypatch):
    monkeypatch.setitem(sys.modules, "picamera2", None)
    computer.be_a_pi()
    assert fault_of(lambda: open_camera(AUTO)) == "missing"
    computer.plug_ribbon()
    assert fault_of(lambda: open_camera(AUTO)) == "no_library"


@on_linux
def test_a_webcam_is_missing_busy_or_unplugged(computer, webcam):
    usb = CameraSetup("usb:7")
    assert fault_of(lambda: open_camera(usb)) == "missing"
    computer.plug_webcam(7)
    camera = open_camera(usb)
    assert (camera.glance(0).shape, camera.grab().shape) == ((108, 192, 3), (1080, 1920, 3))
    webcam.streaming = False
    assert fault_of(lambda: camera.glance(0.1)) == fault_of(camera.grab) == "unplugged"
    assert fault_of(lambda: open_camera(usb)) == "busy" and webcam.released


@on_linux
def test_a_lesson_is_given_the_scene_of_the_moment_though_nothing_is_being_looked_for(computer, webcam):
    computer.plug_webcam(0)
    loop = CameraLoop(lambda report: None)
    loop.attach(open_camera(CameraSetup("usb:0")))
    for webcam.scene in (120, 160, 200):
        for _glance in range(2):
            loop.watch()
        assert loop.grab().mean() == pytest.approx(webcam.scene, abs=2)
