"""Asks the operating system."""

import os
import subprocess

from companion.errors import Refusal
from companion.settings import Settings
from vision.cameras.listing import is_pi

_POWER_OFF = (
    *("busctl", "call", "--allow-interactive-authorization=no"),
    *("org.freedesktop.login1", "/org/freedesktop/login1", "org.freedesktop.login1.Manager"),
    *("PowerOff", "b", "false"),
)


def has_panel(settings: Settings) -> bool:
    """Whether an OLED and buttons are expected on the pins."""
    return settings.panel == "oled" or (settings.panel == "auto" and is_pi())


def run(*command: str, limit: float = 10.0) -> str:
    """A command's output. Raises `OSError` with its complaint."""
    try:
        done = subprocess.run(
            command,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=limit,
            env=os.environ | {"LC_ALL": "C.UTF-8"},
        )
    except subprocess.TimeoutExpired as error:
        raise OSError(f"{command[0]} did not answer") from error
    if done.returncode:
        raise OSError(done.stderr.strip() or f"{command[0]} failed")
    return done.stdout


def power_off() -> None:
    """logind does it, because the installer's polkit rule lets the service's user ask."""
    try:
        run(*_POWER_OFF)
    except OSError as error:
        raise Refusal("shutdown_failed", cause=str(error)) from error
