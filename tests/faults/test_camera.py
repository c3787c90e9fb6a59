import os
import queue
import signal
import sys
import time
from contextlib import closing
from pathlib import Path

import cv2
import numpy as np
import pytest

from benchmarks.service_parts import NAMES, PATIENCE, Service, process_status, wait_until
from vision import cameras
from vision.cameras import capture, open_camera
from vision.process import worker
from vision.process.assignments import Cards
from vision.process.messages import CameraFault, CameraSetup, Health, Orders
from vision.process.supervisor import CameraProcess

PI = CameraSetup("pi", 60)


def fault_of(act):
    with pytest.raises(CameraFault) as caught:
        act()
    return caught.value.code


@pytest.mark.parametrize(
    ("model", "sensor", "frame"),
    [("imx708", (4608, 2592), (1296, 2304)), ("imx219", (3280, 2464), (1730, 2304))],
)
def test_a_pi_camera_gives_fresh_uncropped_frames_in_opencvs_colours(pi_camera, model, sensor, frame):
    import picamera2

    pi_camera(model)
    with closing(open_camera(PI)) as camera:
        for _more_than_it_has_buffers in range(5):
            assert (camera.glance(0) == picamera2.GREY).all()
        grabbed = camera.grab()
    (device,) = picamera2.opened
    assert grabbed.shape[:2] == frame and tuple(grabbed[0, 0]) == picamera2.COLOUR
    assert device.crop == (0, 0, *sensor) and device.controls["AeFlickerPeriod"] == 8333 and device.closed


@pytest.mark.parametrize(("state", "metres"), [("imx708", 0.5), ("blank", 0.65), ("slow focus", 0.65)])
def test_the_lens_is_held_where_it_focused_or_else_at_the_stands_height(pi_camera, state, metres):
    import picamera2

    pi_camera(state)
    with closing(open_camera(PI)) as camera:
        camera.grab()
    controls = picamera2.opened[0].controls
    assert controls["AfMode"].name == "Manual" and 1 / controls["LensPosition"] == pytest.approx(metres)


@pytest.mark.parametrize("state", ["missing", "busy"])
def test_a_camera_that_cannot_be_opened_says_why(pi_camera, state):
    pi_camera(state)
    assert fault_of(lambda: open_camera(PI)) == state


def test_a_stalled_camera_is_noticed_and_can_be_closed(pi_camera):
    with closing(open_camera(PI)) as camera:
        pi_camera("stalled")
        assert fault_of(camera.grab) == "hung"


def test_a_ribbon_camera_without_its_library_is_not_taken_for_a_webcam(monkeypatch, tmp_path):
    monkeypatch.setitem(sys.modules, "picamera2", None)
    monkeypatch.setattr(cameras, "_FIRST_VIDEO", tmp_path / "name")
    (tmp_path / "name").write_text("unicam-image\n")
    assert fault_of(lambda: open_camera(CameraSetup("auto"))) == "no_library"


class Capture:
    """OpenCV's way with a webcam: it raises nothing, and only returns False."""

    streaming, released = True, False

    def isOpened(self):
        return True

    def __init__(self):
        self.settings = {cv2.CAP_PROP_CONVERT_RGB: 1}

    def set(self, name, value):
        self.settings[name] = value
        return True

    def get(self, name):
        return float(self.settings.get(name, 0))

    def grab(self):
        return self.streaming

    def read(self):
        frame = np.zeros((1080, 1920, 3), np.uint8)
        if not self.settings[cv2.CAP_PROP_CONVERT_RGB]:
            frame = cv2.imencode(".jpg", frame)[1].reshape(1, -1)
        return (True, frame) if self.streaming else (False, None)

    def release(self):
        self.released = True


def test_a_webcam_is_missing_busy_or_unplugged(monkeypatch, tmp_path):
    device, usb = Capture(), CameraSetup("usb:7")
    monkeypatch.setattr(cv2, "VideoCapture", lambda number: device)
    monkeypatch.setattr(capture, "Path", lambda name: tmp_path / Path(name).name)
    if sys.platform == "linux":
        assert fault_of(lambda: open_camera(usb)) == "missing"
    (tmp_path / "video7").touch()
    camera = open_camera(usb)
    assert (camera.glance(0).shape, camera.grab().shape) == ((108, 192, 3), (1080, 1920, 3))
    device.streaming = False
    assert fault_of(lambda: camera.glance(0.1)) == fault_of(camera.grab) == "unplugged"
    assert fault_of(lambda: open_camera(usb)) == "busy" and device.released


def test_a_video_file_plays_and_a_bad_one_is_named(tmp_path):
    path = tmp_path / "game.avi"
    assert fault_of(lambda: open_camera(CameraSetup(str(path)))) == "missing"
    path.write_text("no video")
    assert fault_of(lambda: open_camera(CameraSetup(str(path)))) == "bad_picture"
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), 100, (64, 48))
    for shade in (0, 100, 200):
        writer.write(np.full((48, 64, 3), shade, np.uint8))
    writer.release()
    with closing(open_camera(CameraSetup(str(path)))) as video:
        assert video.grab().mean() < 10
        assert video.glance(0.1).mean() == pytest.approx(200, abs=10)


class Enough(BaseException):
    pass


class Failing:
    def reader(self):
        return self

    def look(self, grab, area):
        raise IndexError("a strange picture")


def follow(monkeypatch, setup, assignment, *script):
    """Runs the worker's loop here. `script` is each fault to wait for, and what to do once it has come."""
    monkeypatch.setattr(worker, "_RETRY", 0)
    monkeypatch.setattr(worker, "_REST", 0.001)
    inbox, steps, until = queue.SimpleQueue(), list(script), time.monotonic() + PATIENCE
    inbox.put(Orders(assignment))

    def send(message):
        assert time.monotonic() < until, f"still waiting for {steps[0][0]}"
        if isinstance(message, Health) and (message.fault and message.fault.code) == steps[0][0]:
            steps.pop(0)[1]()
        if not steps:
            raise Enough

    with pytest.raises(Enough):
        worker.watch(setup, inbox, send)


def test_a_folder_outlasts_its_drive_a_bad_file_and_a_reader_that_fails(monkeypatch, tmp_path):
    folder = tmp_path / "drive"

    def add(name, data):
        (folder / name).write_bytes(data)
        os.utime(folder / name, (1, 1))

    follow(
        monkeypatch,
        CameraSetup(str(folder)),
        Failing(),
        ("missing", folder.mkdir),
        (None, folder.rmdir),
        ("missing", folder.mkdir),
        (None, lambda: add("1.jpg", b"no picture")),
        ("bad_picture", lambda: add("2.png", cv2.imencode(".png", np.zeros((9, 9), np.uint8))[1].tobytes())),
        ("reader", lambda: None),
    )


def test_a_process_gives_way_before_a_busy_camera_uses_up_its_files(pi_camera, monkeypatch):
    pi_camera("busy")
    monkeypatch.setattr(worker, "_RETRY", 0)
    monkeypatch.setattr(worker, "_REST", 0.001)
    reports = []
    worker.watch(PI, queue.SimpleQueue(), reports.append)
    assert len(reports) < 1000 and reports[-1].fault.code == "busy"


def test_a_child_that_freezes_is_killed_and_replaced(pi_camera):
    reports = []
    process = CameraProcess(PI, reports.append)
    process.order(Orders(Cards()))
    process.start()
    try:
        wait_until(lambda: Health() in reports)
        first, process._silence = process.child, 0.5
        pi_camera("frozen")
        wait_until(lambda: first.poll() is not None and getattr(reports[-1], "fault", None))
        assert reports[-1].fault.code == "hung" and first.returncode == -signal.SIGKILL
        pi_camera("imx708")
        wait_until(lambda: reports[-1] == Health())
    finally:
        process.stop()


def test_reading_an_upload_does_not_pass_for_a_working_camera():
    reports = []
    process = CameraProcess(CameraSetup("none"), reports.append)
    try:
        assert "Eye" in process.call(repr) and "Eye" in process.call(repr)
    finally:
        process.stop()
    assert reports == []


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_the_game_goes_on_through_each_fault_and_the_camera_rejoins_by_itself(pi_camera, tmp_path):
    pi_camera("missing")
    with Service(tmp_path / "data", "--camera", "pi") as service:
        service.ready().ask("/api/games", {"game": "chimera", "players": NAMES})

        def shown():
            return service.table["view"]["table"]

        for state, words, seat, move in [
            ("missing", "No camera", 0, "bid 20"),
            ("busy", "Another program", 1, "pass"),
        ]:
            pi_camera(state)
            wait_until(lambda words=words: words in str(shown()["problems"]), words)
            assert service.move(seat, move)[0] == 200 and not shown()["camera"]
        pi_camera("imx708")
        wait_until(lambda: shown()["camera"] and not shown()["problems"])
        pi_camera("stalled")
        wait_until(lambda: "has stopped" in str(shown()["problems"]))
        assert service.move(2, "pass")[0] == 200
        pi_camera("imx708")
        wait_until(lambda: shown()["camera"] and not shown()["problems"])
        assert "No camera" in service.log and "Traceback" not in service.log

        pi_camera("frozen")
        child = service.child()
        service.process.kill()
        wait_until(lambda: process_status(child).get("State", "Z") == "Z", "the child outlived the table")
