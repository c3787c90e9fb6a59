"""The Raspberry Pi camera, through picamera2."""

import time
from contextlib import suppress
from typing import Any

from vision.cameras.base import FRAME_RATE, glance_of
from vision.process.messages import CameraFault
from vision.scenes.observations import Frame

_WAIT = 2.0
"""A stalled camera raises nothing, so every wait has a limit."""
_ENOUGH_WIDTH = 2000
_LARGEST_WIDTH = 2304
_LORES_WIDTH = 384
_STAND_HEIGHT = 0.65
"""Metres, as in the manual. A bare table gives the lens nothing to focus on, and then this is used."""


class PiCamera:
    live = True

    def __init__(self, mains_hz: int) -> None:
        try:
            from libcamera import controls
            from picamera2 import Picamera2
        except (ImportError, ValueError) as error:  # ValueError is a clash of NumPy versions
            raise CameraFault("no_library", str(error)) from error
        if not any("usb" not in str(camera.get("Id", "")) for camera in Picamera2.global_camera_info()):
            raise CameraFault("missing")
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
        camera = self._camera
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
        if "AfMode" in camera.camera_controls:
            # Focus once, or the lens would follow every hand.
            camera.set_controls({"AfMode": controls.AfModeEnum.Manual, "LensPosition": self._focus()})

    def _focus(self) -> float:
        """In dioptres."""
        try:
            if self._camera.autofocus_cycle(wait=3 * _WAIT):
                return float(self._camera.capture_metadata(wait=_WAIT)["LensPosition"])
        except TimeoutError:
            self._camera.cancel_all_and_flush()  # a camera that has really stalled fails its next capture
        return 1 / _STAND_HEIGHT

    def glance(self, after: float) -> Frame:
        time.sleep(after)
        width, height = self._lores
        return glance_of(self._capture("lores")[:height, :width])

    def grab(self) -> Frame:
        return self._capture("main")

    def _capture(self, stream: str) -> Frame:
        try:
            request = self._camera.capture_request(wait=_WAIT, flush=True)
        except TimeoutError as error:
            raise CameraFault("hung") from error
        try:
            frame: Frame = request.make_array(stream)
        finally:
            request.release()
        return frame

    def close(self) -> None:
        with suppress(RuntimeError):
            self._camera.cancel_all_and_flush()  # or closing would queue behind a capture that never ends
            self._camera.close()


def _full_view(modes: list[dict[str, Any]]) -> dict[str, Any]:
    """The smallest mode that sees the whole sensor and is sharp enough for cards."""
    widest = max(mode["crop_limits"][2] * mode["crop_limits"][3] for mode in modes)
    whole = [mode for mode in modes if mode["crop_limits"][2] * mode["crop_limits"][3] >= 0.95 * widest]
    sharp = [mode for mode in whole if mode["size"][0] >= _ENOUGH_WIDTH]
    return min(sharp, key=lambda mode: mode["size"]) if sharp else max(whole, key=lambda mode: mode["size"])


def _sized(width: int, aspect: float) -> tuple[int, int]:
    return width // 2 * 2, round(width * aspect / 2) * 2
