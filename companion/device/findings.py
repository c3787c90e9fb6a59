"""What a check of `companion doctor` comes back with."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Finding:
    part: str
    ok: bool | None
    """None if the part is not expected on this computer, or could not be tried."""
    message: str
    fix: str = ""
