import threading
import time
from contextlib import closing, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import cv2
import numpy as np
import pytest

from vision.cameras.sources import open_camera
from vision.process.messages import CameraFault, CameraSetup

GREEN = np.full((360, 640, 3), (40, 160, 40), np.uint8)


class PhoneApp(BaseHTTPRequestHandler):
    def do_GET(self):
        jpeg = cv2.imencode(".jpg", self.server.scene)[1].tobytes()
        kinds = {"/video": "multipart/x-mixed-replace; boundary=frame", "/": "text/html"}
        self.send_response(200)
        self.send_header("Content-Type", kinds.get(self.path, "image/jpeg"))
        self.end_headers()
        head = f"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: {len(jpeg)}\r\n\r\n".encode()
        with suppress(OSError):
            while self.path == "/video":
                self.wfile.write(head + jpeg + b"\r\n")
                time.sleep(0.01)
            self.wfile.write(b"<h1>Camera</h1>" if self.path == "/" else jpeg)

    def log_message(self, *message):
        pass


@pytest.fixture
def phone(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with ThreadingHTTPServer(("127.0.0.1", 0), PhoneApp) as server:
        server.scene = GREEN
        server.open = lambda path: closing(
            open_camera(CameraSetup(f"http://127.0.0.1:{server.server_port}{path}"))
        )
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


def assert_shows(camera, scene):
    glance = camera.glance(0.05)
    assert glance.shape == (108, 192, 3) and np.abs(glance[0, 0].astype(int) - scene[0, 0]).max() < 8
    assert np.abs(camera.grab().astype(int) - scene).max() < 8


def test_a_phones_stream_is_watched(phone):
    with phone.open("/video") as camera:
        assert_shows(camera, GREEN)


@pytest.mark.parametrize("path", ["/shot.jpg", "/capture?size=large"])
def test_a_phones_still_picture_is_asked_for_again_and_again(phone, path):
    with phone.open(path) as camera:
        assert_shows(camera, GREEN)
        phone.scene = GREEN // 2
        assert_shows(camera, GREEN // 2)


def test_the_apps_own_page_is_no_camera(phone):
    with pytest.raises(CameraFault, match="no_stream"):
        phone.open("/")


@pytest.mark.parametrize("codec", ["MJPG", "mp4v"])
def test_a_video_plays_and_stays_on_its_last_frame(tmp_path, codec):
    video = cv2.VideoWriter(str(tmp_path / "v.avi"), cv2.VideoWriter.fourcc(*codec), 200, (640, 360))
    for frame in [GREEN // 4] * 4 + [GREEN]:
        video.write(frame)
    video.release()
    with closing(open_camera(CameraSetup(str(tmp_path / "v.avi")))) as camera:
        assert camera.grab().mean() < 30
        assert_shows(camera, GREEN)
        assert_shows(camera, GREEN)


def test_a_video_that_is_not_there_or_is_none_is_named(tmp_path):
    path = tmp_path / "game.avi"
    with pytest.raises(CameraFault, match="missing"):
        open_camera(CameraSetup(str(path)))
    path.write_text("no video")
    with pytest.raises(CameraFault, match=r"bad_picture.*game\.avi"):
        open_camera(CameraSetup(str(path)))
