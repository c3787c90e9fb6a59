"""The computer that the table runs on: systemd, power, the hotspot, and the checks of `companion doctor`."""
