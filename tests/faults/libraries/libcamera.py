"""Stands in for libcamera's control enums."""

from enum import Enum
from types import SimpleNamespace

controls = SimpleNamespace(
    AfModeEnum=Enum("AfModeEnum", "Manual Auto Continuous", start=0),
    AeFlickerModeEnum=Enum("AeFlickerModeEnum", "Off Manual Auto", start=0),
)
