"""What a check of `companion doctor` comes back with."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Finding:
    part: str
    ok: bool | None
    """None if the part is not expected on this computer, or could not be tried."""
    message: str
    fix: str = ""

    def lines(self) -> list[str]:
        mark = {True: "✓", False: "✗", None: "–"}[self.ok]
        return [f"{mark} {self.part:<12}{self.message}", *([f"{'→':>13} {self.fix}"] if self.fix else [])]
