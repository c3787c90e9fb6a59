"""The Raspberry Pi camera, through picamera2."""

import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import cv2

from vision.cameras.base import FRAME_RATE, glance_of
from vision.cameras.exposure import ExposureHold
from vision.cameras.listing import has_ribbon
from vision.process.messages import CameraFault
from vision.scenes.observations import Frame

_WAIT = 2.0
"""A stalled camera raises nothing, so every wait has a limit."""
_ENOUGH_WIDTH = 2000
_LARGEST_WIDTH = 2304
_LORES_WIDTH = 384
_STAND_HEIGHT = 0.65
"""Metres, as in the manual. A bare table gives the lens nothing to focus on, and then this is used."""
_FOCUS_PAUSE = 20.0
"""Nothing is watched while the lens moves, so it does that no more often than this."""
_DETAIL = 40


class PiCamera:
    """Sees the whole sensor, with its focus, exposure and white balance held still."""

    live = True

    def __init__(self, mains_hz: int, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        try:
            from libcamera import controls
            from picamera2 import Picamera2
        except (ImportError, ValueError) as error:  # ValueError is a clash of NumPy versions
            raise CameraFault("no_library", str(error)) from error
        if not any("usb" not in str(camera.get("Id", "")) for camera in Picamera2.global_camera_info()):
            raise CameraFault("unlisted" if has_ribbon() else "missing")
        try:
            self._camera = Picamera2()
        except (RuntimeError, IndexError, OSError) as error:
            raise CameraFault("busy", str(error.__cause__ or error)) from error
        try:
            self._start(controls, mains_hz)
        except TimeoutError as error:
            self.close()
            raise CameraFault("hung") from error
        except (RuntimeError, OSError) as error:  # OSError: no memory for its buffers
            self.close()
            raise CameraFault("reader", str(error)) from error

    def _start(self, controls: Any, mains_hz: int) -> None:
        camera, self._manual_focus = self._camera, controls.AfModeEnum.Manual
        mode = _full_view(camera.sensor_modes)
        width, height = mode["size"]
        main, self._lores = (
            _sized(min(width, most), height / width) for most in (_LARGEST_WIDTH, _LORES_WIDTH)
        )
        camera.configure(
            camera.create_video_configuration(
                main={"size": main, "format": "RGB888"},  # which is B, G, R in memory
                lores={"size": self._lores, "format": "YUV420"},
                # Without this, a small `main` selects a mode that crops the table.
                sensor={"output_size": mode["size"], "bit_depth": mode["bit_depth"]},
                controls={"FrameRate": min(FRAME_RATE, mode["fps"])},
                buffer_count=3,
            )
        )
        if "AeFlickerMode" in camera.camera_controls:
            period = round(1_000_000 / (2 * mains_hz))
            camera.set_controls(
                {"AeFlickerMode": controls.AeFlickerModeEnum.Manual, "AeFlickerPeriod": period}
            )
        camera.start()
        self._exposure = ExposureHold(self._clock())
        self._lens = 1 / _STAND_HEIGHT
        self._unfocused = False
        self._glanced = 0.0
        self._focus()

    def refocus(self) -> None:
        """At a coming glance that has something to focus on."""
        self._unfocused = True

    def glance(self, after: float) -> Frame:
        time.sleep(max(0.0, self._glanced + after - self._clock()))
        now = self._glanced = self._clock()
        padded, metadata = self._capture("lores")
        glance = glance_of(cv2.cvtColor(padded, cv2.COLOR_YUV2BGR_I420)[:, : self._lores[0]])
        was_held = self._exposure.held
        self._exposure.see(glance, now)
        if self._exposure.held != was_held:
            self._set_exposure(metadata)
        if self._unfocused and now - self._focused_at >= _FOCUS_PAUSE and _has_detail(glance):
            self._focus()
        return glance

    def grab(self) -> Frame:
        return self._capture("main")[0]

    def _set_exposure(self, metadata: dict[str, Any]) -> None:
        """Setting a value fixes it, and setting zero hands it back to the camera."""
        if self._exposure.held:
            controls = {name: metadata[name] for name in ("ExposureTime", "AnalogueGain", "ColourGains")}
        else:
            controls = {"ExposureTime": 0, "AnalogueGain": 0.0, "ColourGains": (0.0, 0.0)}
        self._camera.set_controls(
            controls | {"AwbEnable": not self._exposure.held, "ExposureValue": self._exposure.stops}
        )

    def _focus(self) -> None:
        """Focuses and holds the lens there, or it would follow every hand. If that fails, it stays where it was."""
        camera = self._camera
        self._unfocused = "AfMode" in camera.camera_controls
        if self._unfocused:
            try:
                if camera.autofocus_cycle(wait=3 * _WAIT):
                    self._lens = float(camera.capture_metadata(wait=_WAIT)["LensPosition"])
                    self._unfocused = False
            except TimeoutError:
                camera.cancel_all_and_flush()  # a camera that has really stalled fails its next capture
            camera.set_controls({"AfMode": self._manual_focus, "LensPosition": self._lens})
        self._focused_at = self._clock()

    def _capture(self, stream: str) -> tuple[Frame, dict[str, Any]]:
        """The newest finished frame. Waiting for a new exposure would halve the rate of glances."""
        try:
            request = self._camera.capture_request(wait=_WAIT)
        except TimeoutError as error:
            raise CameraFault("hung") from error
        try:
            return request.make_array(stream), request.get_metadata()
        finally:
            request.release()

    def close(self) -> None:
        with suppress(RuntimeError):
            self._camera.cancel_all_and_flush()  # or closing would queue behind a capture that never ends
            self._camera.close()


def _has_detail(glance: Frame) -> bool:
    """In the middle of the picture, which is where the lens focuses."""
    height, width = glance.shape[:2]
    middle = cv2.cvtColor(glance[height // 4 : -height // 4, width // 4 : -width // 4], cv2.COLOR_BGR2GRAY)
    return int(middle.max()) - int(middle.min()) > _DETAIL


def _full_view(modes: list[dict[str, Any]]) -> dict[str, Any]:
    """The smallest mode that sees the whole sensor and is sharp enough for cards."""
    widest = max(mode["crop_limits"][2] * mode["crop_limits"][3] for mode in modes)
    whole = [mode for mode in modes if mode["crop_limits"][2] * mode["crop_limits"][3] >= 0.95 * widest]
    sharp = [mode for mode in whole if mode["size"][0] >= _ENOUGH_WIDTH]
    return min(sharp, key=lambda mode: mode["size"]) if sharp else max(whole, key=lambda mode: mode["size"])


def _sized(width: int, aspect: float) -> tuple[int, int]:
    return width // 2 * 2, round(width * aspect / 2) * 2
