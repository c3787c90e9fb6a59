"""One table's parts, wired together. The panel and the phone page are both handed this."""

import os
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

from companion.access.credentials import Access
from companion.access.party import Party
from companion.settings import Settings
from companion.storage.folder import open_table
from companion.storage.preferences import Preferences
from companion.table.table import Table
from companion.watch.base import Kit
from companion.watch.camera_duty import CameraDuty
from companion.watch.camera_jobs import CameraJobs
from companion.watch.decks import Decks
from companion.watch.teaching import Teacher
from companion.watch.watch import Watch
from vision.process.messages import Report
from vision.process.supervisor import Vision


@dataclass
class Station:
    """Everything of one running table but its screens. `open_station` makes one, and `close` frees its data folder."""

    data: Path
    settings: Settings
    table: Table
    preferences: Preferences
    access: Access
    party: Party
    decks: Decks
    watch: Watch
    vision: Vision
    jobs: CameraJobs
    teacher: Teacher
    duty: CameraDuty
    address: Callable[[], str | None] = lambda: None
    """The host and port that phones reach, if there is a network."""
    wifi: Callable[[], tuple[str, str] | None] = lambda: None
    """The name and password of the device's own hotspot, while that is open."""
    shut_down: Callable[[], None] | None = None
    """Powers the device off, where that is possible. Raises `Refusal`."""

    @property
    def join_url(self) -> str | None:
        address = self.address()
        return f"http://{address}/?code={quote(self.access.code)}" if address else None

    def camera_work(self) -> str | None:
        return self.duty.other_work()

    def tick(self) -> None:
        """Comes every second. It takes the table's lock, so it stops if the table is stuck."""
        self.party.tick()
        self.duty.tick()
        self.watch.tick()

    def close(self) -> None:
        self.table.close()


def open_station(
    data: Path,
    settings: Settings,
    make_vision: Callable[[Callable[[Report], None]], Vision],
    clock: Callable[[], float] = time.monotonic,
) -> Station:
    """`make_vision` is given the function that takes the camera's reports."""
    table = open_table(data)
    preferences = Preferences(data, settings.language)
    decks = Decks(data)
    decks.bin_old_copies()
    access = Access(data, os.environ.get("COMPANION_CODE"), os.environ.get("COMPANION_PIN"))
    party = Party(access, table, preferences, clock)
    party.tick()

    vision = make_vision(lambda report: watch.hear(report))
    jobs = CameraJobs(vision, table.lock)
    kit = Kit(table, preferences, decks, jobs, data, clock)
    teacher = Teacher(kit)
    duty = CameraDuty(kit, vision, teacher, party)  # it listens first, since a move ends a check
    photos = os.path.isdir(settings.camera)  # noqa: PTH112 (a URL can be too long for Path)
    watch: Watch = Watch(kit, vision, duty.has_other_work, photos=photos)
    table.refresh()
    return Station(
        data, settings, table, preferences, access, party, decks, watch, vision, jobs, teacher, duty
    )
