import threading
import time
from contextlib import closing, suppress
from http.server import BaseHTTPRequestHandler, HTTPServer

import cv2
import numpy as np
import pytest

from vision.cameras.capture import Stream, VideoFile

GREEN = np.full((360, 640, 3), (40, 160, 40), np.uint8)


class MotionJpeg(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(200)
        self.send_header("Content-Type", "multipart/x-mixed-replace; boundary=frame")
        self.end_headers()
        jpeg = cv2.imencode(".jpg", GREEN)[1].tobytes()
        head = f"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: {len(jpeg)}\r\n\r\n".encode()
        with suppress(OSError):
            while True:
                self.wfile.write(head + jpeg + b"\r\n")
                time.sleep(0.01)


def assert_shows_green(camera):
    assert camera.glance(0.05).shape == (108, 192, 3)
    assert np.abs(camera.grab().astype(int) - GREEN).max() < 8


def test_a_phones_stream_is_watched(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with HTTPServer(("127.0.0.1", 0), MotionJpeg) as server:
        threading.Thread(target=server.handle_request, daemon=True).start()
        with closing(Stream(f"http://127.0.0.1:{server.server_port}/video")) as camera:
            assert_shows_green(camera)


@pytest.mark.parametrize("codec", ["MJPG", "mp4v"])
def test_a_video_stays_on_its_last_frame(tmp_path, codec):
    video = cv2.VideoWriter(str(tmp_path / "v.avi"), cv2.VideoWriter.fourcc(*codec), 200, (640, 360))
    for frame in [GREEN // 4] * 4 + [GREEN]:
        video.write(frame)
    video.release()
    with closing(VideoFile(tmp_path / "v.avi")) as camera:
        assert_shows_green(camera)
        assert_shows_green(camera)
