from tests.faults.hardware import _libraries, gpio, oled, pi_camera  # noqa: F401
