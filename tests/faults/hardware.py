"""Fixtures that fake the lowest layer: the I2C bus, the GPIO chip and the camera's library."""

import errno
import importlib
import os
import sys
from pathlib import Path

import pytest
import smbus2
from PIL import Image

from companion.panel import pins
from vision.cameras import listing

LIBRARIES = Path(__file__).with_name("libraries")
_OPERANDS = dict.fromkeys((0x20, 0x81, 0x8D, 0xA8, 0xD3, 0xD5, 0xD9, 0xDA, 0xDB), 1) | {0x21: 2, 0x22: 2}


class Ssd1306:
    """The chip and its bus, under luma's real driver. Without power it forgets its set-up and its picture."""

    def __init__(self):
        self.address = 0x3C
        self.open_error = None
        self.open_buses = self.blanked = self.frames = 0
        self.fail_in_pixels = False
        self.unplug()
        self.plugged = True

    def unplug(self):
        self.plugged = self._on = self._pumping = False
        self._memory = bytes(1024)
        self.contrast = 0x7F

    @property
    def picture(self):
        """None while it is dark."""
        if not (self.plugged and self._on and self._pumping):
            return None
        picture = Image.new("1", (128, 64))
        picture.putdata(
            [255 * (self._memory[y // 8 * 128 + x] >> y % 8 & 1) for y in range(64) for x in range(128)]
        )
        return picture

    def open(self, port):
        if self.open_error:
            raise OSError(self.open_error, os.strerror(self.open_error), f"/dev/i2c-{port}")
        self.open_buses += 1
        return _Bus(self)

    def acknowledge(self, address):
        if not self.plugged or address != self.address:
            raise OSError(errno.EREMOTEIO, "Remote I/O error")

    def command(self, data):
        while data:
            command, *operands = data[: 1 + _OPERANDS.get(data[0], 0)]
            data = data[1 + len(operands) :]
            if command in (0xAE, 0xAF):
                self.blanked += self._on and command == 0xAE
                self._on = command == 0xAF
            elif command == 0x8D:
                self._pumping = operands == [0x14]
            elif command == 0x81:
                self.contrast = operands[0]

    def pixels(self, data):
        if self.fail_in_pixels:
            self.unplug()
            raise OSError(errno.EREMOTEIO, "Remote I/O error")
        self._memory, self.frames = data, self.frames + 1


class _Bus:
    def __init__(self, chip):
        self._chip = chip

    def write_i2c_block_data(self, address, register, data):
        assert register == 0 and len(data) <= 32
        self._chip.acknowledge(address)
        self._chip.command(data)

    def i2c_rdwr(self, message):
        self._chip.acknowledge(message.addr)
        self._chip.pixels(bytes(message)[1:])

    def close(self):
        if self._chip:
            self._chip.open_buses -= 1
        self._chip = None


@pytest.fixture
def oled(monkeypatch):
    chip = Ssd1306()
    monkeypatch.setattr(smbus2, "SMBus", chip.open)
    return chip


@pytest.fixture
def _libraries(monkeypatch):
    names = ("lgpio", "gpiozero.pins.lgpio", "picamera2", "libcamera")
    for name in names:
        monkeypatch.delitem(sys.modules, name, raising=False)
    monkeypatch.syspath_prepend(LIBRARIES)
    yield
    for name in names:
        sys.modules.pop(name, None)


@pytest.fixture
def gpio(_libraries, monkeypatch, tmp_path):
    """A Pi 5, on a kernel that numbers the header's chip 15."""
    from gpiozero.pins import local

    lgpio = importlib.import_module("lgpio")
    lgpio.chips |= {4: "gpio-brcmstb@107d508500", 11: "gpio-brcmstb@107d517c00", 15: "pinctrl-rp1"}
    for number in lgpio.chips:
        (tmp_path / f"gpiochip{number}").touch()
    monkeypatch.setattr(pins, "DEVICES", tmp_path)
    monkeypatch.setattr(local, "get_pi_revision", lambda: 0xD04170)
    local.LocalPiFactory.pins.clear()  # which all factories share
    local.LocalPiFactory._reservations.clear()
    return lgpio


class Computer:
    """The files in which Linux lists its model and its cameras."""

    def __init__(self, root):
        self.root = root

    def write(self, path, text=""):
        (self.root / path).parent.mkdir(parents=True, exist_ok=True)
        (self.root / path).write_text(text)

    def be_a_pi(self):
        self.write("proc/device-tree/model", "Raspberry Pi 4 Model B Rev 1.5\0")

    def add_node(self, number, name):
        self.write(f"dev/video{number}")
        self.write(f"sys/class/video4linux/video{number}/name", name + "\n")

    def plug_ribbon(self):
        self.add_node(0, "unicam-image")

    def plug_webcam(self, number):
        """It makes two nodes, of which the second gives no picture."""
        links = self.root / "dev/v4l/by-id"
        links.mkdir(parents=True, exist_ok=True)
        for index in (0, 1):
            self.add_node(number + index, "Table Cam: Table Cam")
            (links / f"usb-Table_Cam-video-index{index}").unlink(missing_ok=True)
            (links / f"usb-Table_Cam-video-index{index}").symlink_to(f"../../video{number + index}")


@pytest.fixture
def computer(monkeypatch, tmp_path):
    """A laptop with no camera, until it is told otherwise. Only this process is deceived."""
    monkeypatch.setattr(listing, "ROOT", tmp_path / "root")
    return Computer(tmp_path / "root")


@pytest.fixture
def pi_camera(_libraries, monkeypatch, tmp_path):
    """Sets the camera's state, for this process and for its children."""
    state, coming = tmp_path / "camera", tmp_path / "camera.new"
    monkeypatch.setenv("FAKE_CAMERA", str(state))
    monkeypatch.setenv("PYTHONPATH", str(LIBRARIES), prepend=os.pathsep)

    def become(what):
        coming.write_text(what)
        coming.replace(state)

    become("imx708")
    return become
