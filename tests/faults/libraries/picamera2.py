"""Stands in for picamera2 0.3.38, and fails where it does.

The file that `FAKE_CAMERA` names holds the camera's state, so that a test can change it under a running
process: `imx708`, `imx219`, `missing`, `busy`, `stalled`, `frozen` (a call that ignores its time limit),
`blank` (nothing to focus on) or `slow focus`.
"""

import os
import threading
from pathlib import Path

import cv2
import numpy as np
from libcamera import controls

_MODES = {
    "imx708": [
        ((1536, 864), 120.13, (768, 432, 3072, 1728)),
        ((2304, 1296), 56.03, (0, 0, 4608, 2592)),
        ((4608, 2592), 14.35, (0, 0, 4608, 2592)),
    ],
    "imx219": [
        ((640, 480), 103.33, (1000, 752, 1280, 960)),
        ((1640, 1232), 41.85, (0, 0, 3280, 2464)),
        ((1920, 1080), 47.57, (680, 692, 1920, 1080)),
        ((3280, 2464), 21.19, (0, 0, 3280, 2464)),
    ],
}
COLOUR = (200, 120, 40)
"""Of the table at its metered exposure, as blue, green and red."""
PADDING = 255
room = {"light": 1.0, "card": 0.0, "metres": 0.5}
"""A test may change the lamp, lay a card that is this many times as bright as the table, or move the stand."""
opened = []


class Forever(BaseException):
    """The real library would never return from this call."""


def _state():
    return Path(os.environ["FAKE_CAMERA"]).read_text()


class Picamera2:
    @staticmethod
    def global_camera_info():
        if _state() == "missing":
            return []
        return [{"Model": _state(), "Id": "/base/soc/i2c0mux/i2c@1/camera@1a", "Num": 0}]

    def __init__(self, camera_num=0):
        if camera_num >= len(self.global_camera_info()):
            raise RuntimeError(f"No camera number {camera_num} found")
        if _state() == "busy":
            cause = RuntimeError("Failed to acquire camera: Device or resource busy")
            raise RuntimeError("Camera __init__ sequence did not complete.") from cause
        self.model = "imx219" if _state() == "imx219" else "imx708"
        names = ["FrameDurationLimits", "AeFlickerMode", "AeFlickerPeriod", "ExposureValue"]
        names += ["ExposureTime", "AnalogueGain", "AwbEnable", "ColourGains"]
        names += ["AfMode", "AfTrigger", "LensPosition"] if self.model == "imx708" else []
        self.camera_controls = dict.fromkeys(names, (0, 1, 0))
        self.config, self.controls = None, {}
        self.started = self.closed = self._dead_job = False
        self._held = self.focus_cycles = 0
        opened.append(self)

    @property
    def sensor_modes(self):
        self.configure(None)  # reading them reconfigures the camera
        return [
            {"size": size, "fps": fps, "crop_limits": crop, "bit_depth": 10}
            for size, fps, crop in _MODES[self.model]
        ]

    def create_video_configuration(self, main, lores=None, buffer_count=6, controls=(), sensor=()):
        for key in [*main, *(lores or ())]:
            if key not in ("format", "size", "stride", "preserve_ar"):
                raise ValueError(f"Bad key {key!r}")
        return {"main": main, "lores": lores, "buffers": buffer_count, "controls": controls, "sensor": sensor}

    def configure(self, config):
        if self.started:
            raise RuntimeError("Camera must be stopped before configuring")
        self.config, self.controls = config, {}
        if config is None:
            return
        main, lores = config["main"]["size"], config["lores"]["size"]
        if any(type(size) is not tuple or size[0] % 2 or size[1] % 2 for size in (main, lores)):
            raise RuntimeError("width and height should be even")
        if lores[0] > main[0] or lores[1] > main[1] or config["lores"]["format"] != "YUV420":
            raise RuntimeError("lores stream must be YUV, and no larger than main")
        self.set_controls(dict(config["controls"]))

    @property
    def crop(self):
        """What it sees of the sensor. Unless a mode is named, it takes the smallest that is large enough."""
        wanted = dict(self.config["sensor"]).get("output_size", self.config["main"]["size"])
        return next(crop for size, _fps, crop in _MODES[self.model] if size >= wanted)

    def set_controls(self, values):
        for name, value in values.items():
            if {"FrameRate": "FrameDurationLimits"}.get(name, name) not in self.camera_controls:
                raise RuntimeError(f"Control {name} is not advertised by libcamera")
            assert value is not controls.AeFlickerModeEnum.Auto
            self.controls[name] = value

    def start(self):
        assert self.config
        self.started = True

    def _job(self, wait, *, ends=True):
        if _state() == "frozen":
            threading.Event().wait()
        starved = self._held >= self.config["buffers"]
        if not ends or self._dead_job or starved or not self.started or _state() in ("stalled", "missing"):
            self._dead_job = True
            raise TimeoutError if type(wait) in (int, float) else Forever

    def autofocus_cycle(self, wait=None):
        self.set_controls({"AfMode": controls.AfModeEnum.Auto})
        self._job(wait, ends=_state() != "slow focus")
        self.focus_cycles += 1
        return _state() != "blank"

    @property
    def metadata(self):
        """Unless it is fixed, exposure follows the light at once."""
        metered = round(10_000 * 2 ** self.controls.get("ExposureValue", 0) / room["light"])
        lens = {"LensPosition": 9.0 if _state() == "blank" else 1 / room["metres"]}
        exposure = self.controls.get("ExposureTime") or metered
        return {"ExposureTime": exposure, "AnalogueGain": 1.0, "ColourGains": (1.9, 1.6)} | (
            lens if self.model == "imx708" else {}
        )

    def capture_metadata(self, wait=None):
        self._job(wait)
        return self.metadata

    def capture_request(self, wait=None, signal_function=None, flush=None):
        self._job(wait)
        self._held += 1
        return _Request(self)

    def cancel_all_and_flush(self):
        self._dead_job = False

    def close(self):
        if self._dead_job:
            raise Forever
        self.closed, self.started = True, False


class _Request:
    def __init__(self, camera):
        self._camera = camera

    def get_metadata(self):
        return self._camera.metadata

    def make_array(self, name):
        stream = self._camera.config[name]
        width, height = stream["size"]
        gain = room["light"] * self._camera.metadata["ExposureTime"] / 10_000
        array = np.empty((height, width, 3), np.uint8)
        array[:] = np.clip(np.multiply(COLOUR, gain), 0, 255)
        if room["card"]:
            array[height // 2 : height * 2 // 3, width // 2 : width * 3 // 5] = min(
                255, 105 * room["card"] * gain
            )
        if stream["format"] == "YUV420":
            padded = np.pad(array, ((0, 0), (0, 128 - width % 128), (0, 0)), constant_values=PADDING)
            return cv2.cvtColor(padded, cv2.COLOR_BGR2YUV_I420)
        return {"RGB888": array, "BGR888": array[..., ::-1]}[stream["format"]]

    def release(self):
        self._camera._held -= 1
        self._camera = None
