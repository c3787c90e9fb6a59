"""Measures the running service: phones, buttons, starting, memory and a large history. Linux only.

    python -m benchmarks.service

Times are by the wall clock, so run it on a quiet machine. It prints a table for docs/figures.md.
"""

import argparse
import gc
import os
import queue
import random
import re
import shutil
import sqlite3
import statistics
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path

from gpiozero.pins.mock import MockFactory

from benchmarks import service_phones
from benchmarks.service_parts import NAMES, PATIENCE, Service, play, random_move, resident_mb, spread
from companion.panel import Panel
from companion.panel.display import open_display
from companion.panel.driver import Driver
from companion.settings import Settings
from companion.station import open_station
from companion.storage.journal import FILE_NAME, Journal
from companion.storage.preferences import Preferences
from companion.storage.salvage import check_and_copy
from vision.process.messages import CameraSetup
from vision.process.supervisor import CameraProcess
from web import create_app
from web.context import EXTENSION

Figures = Iterator[tuple[str, str]]
GAMES, STORED, PRESSES, STARTS = 100, 1000, 30, 5
_PIN = "2468"


class _Bus:
    """Notes when each whole picture has been sent."""

    def __init__(self) -> None:
        self.pictures: queue.SimpleQueue[float] = queue.SimpleQueue()
        self._sent = 0

    def write_i2c_block_data(self, address: int, register: int, data: list[int]) -> None:
        if register:
            self._sent += len(data)
            if self._sent % 1024 == 0:
                self.pictures.put(time.perf_counter())


@contextmanager
def _device(data: Path) -> Iterator[tuple[Panel, Driver, MockFactory, _Bus]]:
    settings, pins, bus = Settings(camera="none"), MockFactory(), _Bus()
    with closing(open_station(data, settings, partial(CameraProcess, CameraSetup("none")))) as station:
        panel = Panel(station)
        driver = Driver(panel, partial(open_display, settings, bus), lambda: pins)
        try:
            yield panel, driver, pins, bus
        finally:
            driver.stop()


def buttons(folder: Path) -> Figures:
    """Each press is a pass in Chimera, so it includes writing the move to disk."""
    with _device(folder / "buttons") as (panel, driver, pins, bus):
        table, luck, delays = panel.station.table, random.Random(1), []
        driver.start()
        table.start("chimera", NAMES, {"target": 9000})
        while len(delays) < PRESSES:
            labels = [key and key.label for key in panel.screen().keys]
            turn = table.game.status.turn
            if "Pass" not in labels or turn is None or "pass" not in table.game.offers(turn).next:
                play(table, luck, 1)
                continue
            pin, seq = pins.pin(Settings.buttons[labels.index("Pass")]), table.now.seq
            time.sleep(1.3)  # a press counts only for a screen that has been up for a second
            pin.drive_low()
            time.sleep(0.08)
            released = time.perf_counter()
            pin.drive_high()
            while (sent := bus.pictures.get(timeout=PATIENCE)) < released or table.now.seq == seq:
                assert sent < released + PATIENCE, "the press made no move"
            delays.append(sent - released)
    yield "A button that makes a move reaches the OLED's buffer", spread(delays)


def memory(folder: Path) -> Figures:
    """Whole games of both kinds in turn, with an event stream and the OLED following."""
    with _device(folder / "played") as (panel, driver, _pins, bus):
        table, luck, sizes, moves = panel.station.table, random.Random(1), [], 0
        stream = create_app(panel.station, panel).extensions[EXTENSION].streams.events("vi", lambda: False)
        for number in range(GAMES):
            game, options = (("chimera", {"target": 100}), ("comet-race", {}))[number % 2]
            table.start(game, [*NAMES[:2], f"Guest {number}"], options)
            while not table.game.status.over:
                table.move(*random_move(table.game, luck), "phone")
                next(stream)
                moves += 1
                if moves % 20 == 0:
                    driver.pump()
                    driver.display.flush()
                    bus.pictures = queue.SimpleQueue()
            if (number + 1) % (GAMES // 5) == 0:
                gc.collect()
                sizes.append((resident_mb(os.getpid()), sys.getallocatedblocks()))
    after = f"after every {GAMES // 5} of {GAMES} games"
    yield f"Memory {after} ({moves:,} moves)", ", ".join(f"{size:.1f}" for size, _ in sizes) + " MB"
    yield f"Python's live blocks {after}", ", ".join(f"{blocks // 1000}k" for _, blocks in sizes)


def history(folder: Path) -> Figures:
    """The games of `memory`, copied until there are enough. The same Comet Race is on each table."""
    few, many, other = folder / "few", folder / "many", folder / "vietnamese"
    _multiply(shutil.copytree(folder / "played", many) / FILE_NAME)
    with closing(Journal(many / FILE_NAME)) as large, closing(Journal(few / FILE_NAME)) as small:
        last = large.load(STORED)
        small.create(last.header, last.entries)
        assert check_and_copy(large) and check_and_copy(small) and len(large.summaries()) == STORED
    Preferences(shutil.copytree(few, other)).change(language="vi")

    cases = {"1 stored game": few, f"{STORED:,} stored games": many, "1 stored game, in Vietnamese": other}
    rounds = [[_start(data) for data in cases.values()] for _round in range(STARTS)]
    for name, starts in zip(cases, zip(*rounds, strict=True), strict=True):
        screen, page = map(statistics.median, zip(*starts, strict=True))
        yield f"Start to first screen, and to first answer, {name}", f"{screen:.2f} s, {page:.2f} s"
    with Service(many, COMPANION_PIN=_PIN) as service:
        service.ready()
        for name, paths in {
            "A page of stored games": [f"/page/games?from={start}" for start in range(0, STORED, 20)],
            "One stored game, replayed": [f"/page/games/{number}" for number in range(1, 41)],
            "The players' totals": ["/page/players"] * 20,
        }.items():
            yield f"{name}, of {STORED:,}", spread([_timed(service, path) for path in paths])


def _multiply(path: Path) -> None:
    with closing(sqlite3.connect(path)) as db, db:
        (entries,) = db.execute("SELECT max(seq) FROM entries").fetchone()
        for copy in range(1, STORED // GAMES):
            games, seqs = copy * GAMES, copy * entries
            db.execute(
                f"INSERT INTO games SELECT id + {games}, secret || '0{copy}', game, players, started, status, over,"
                f" last_seq + {seqs}, header FROM games WHERE id <= {GAMES}"
            )
            db.execute(
                f"INSERT INTO entries SELECT seq + {seqs}, game_id + {games}, place, body FROM entries"
                f" WHERE seq <= {entries}"
            )
        db.execute("UPDATE head SET (seq, game_id) = (SELECT max(last_seq), id FROM games)")


def _start(data: Path) -> tuple[float, float]:
    began = time.monotonic()
    with Service(data, "--panel", "oled", program=("-m", "benchmarks.service_oled")) as service:
        assert service.ready().table["game"]
        answered = time.monotonic()
        while not (screen := re.search(r"first screen ([0-9.]+)", service.printed)):
            service.read_line()
    return float(screen[1]) - began, answered - began


def _timed(service: Service, path: str) -> float:
    began = time.perf_counter()
    assert service.ask(path, X_Owner_Pin=_PIN)[0] == 200
    return time.perf_counter() - began


def main() -> None:
    parts = {
        "memory": memory,
        "history": history,
        "buttons": buttons,
        "phones": service_phones.measure,
        "uploads": service_phones.uploads,
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--only", nargs="+", choices=parts, default=parts, help="history needs memory before it"
    )
    chosen, began, load = parser.parse_args().only, time.monotonic(), os.getloadavg()[0]
    print("| What | Measured |\n|---|---|")
    with tempfile.TemporaryDirectory(
        dir="/var/tmp"
    ) as folder:  # /tmp may be in memory, where syncing is free
        for name in chosen:
            for what, figure in parts[name](Path(folder)):
                print(f"| {what} | {figure} |", flush=True)
    print(
        f"\n{time.monotonic() - began:.0f} s on {os.cpu_count()} cores."
        f" Load average: {load:.1f} before, {os.getloadavg()[0]:.1f} after."
    )


if __name__ == "__main__":
    main()
