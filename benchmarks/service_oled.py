"""Runs `companion` with an I2C bus that prints the time at which the first screen has been sent."""

import time

import smbus2

from companion.cli import main


class _Bus:
    def __init__(self, port: int) -> None:
        self._lit = False

    def write_i2c_block_data(self, address: int, register: int, data: list[int]) -> None:
        pass

    def i2c_rdwr(self, message: smbus2.i2c_msg) -> None:
        if not self._lit and any(bytes(message)[1:]):
            self._lit = True
            print(f"first screen {time.monotonic()}", flush=True)

    def close(self) -> None:
        pass


if __name__ == "__main__":
    smbus2.SMBus = _Bus
    main()
