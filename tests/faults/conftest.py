from tests.faults.hardware import _libraries, computer, gpio, oled, pi_camera  # noqa: F401
