"""Resets the PIN from a file on the boot partition, which any computer can write to the SD card."""

from pathlib import Path

from companion.access.credentials import Access, stretched
from companion.storage.textfiles import read_text

BOOT = Path("/boot/firmware")
NAME = "companion-pin"


def take_boot_pin(access: Access, boot: Path = BOOT) -> None:
    """The service cannot delete the file, so it notes which PIN it took. Raises `Refusal`."""
    files = [path for path in sorted(boot.glob("*")) if path.name.lower().partition(".")[0] == NAME]
    pin = read_text(files[0], 1000) if files else None
    mark = "" if pin is None else stretched(pin, NAME)
    if mark != access.file.record.boot_pin:
        if pin is not None:
            access.set_pin(pin)
        access.file.change(boot_pin=mark)
