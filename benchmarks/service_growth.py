"""Processor time and peak memory of each heavy job, at its usual size and at ten times that. Linux only.

    python -m benchmarks.service_growth [JOB…]

Each run has a server of its own. It fails if that takes more memory than a 512 MB Pi has to give.
"""

import argparse
import base64
import io
import json
import random
import resource
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image

from benchmarks.service_parts import NAMES, Service, play, upload
from benchmarks.watching import cpu_seconds, family, megabytes
from companion.games.comet_race.boards import Boards
from companion.games.comet_race.boards.mapfile import write_map
from companion.games.comet_race.rules.shops import SHOPS
from companion.storage.backup import MANIFEST
from companion.storage.entries import standing
from companion.storage.folder import open_table
from companion.watch.decks import Decks
from vision.taught import Deck

CAP_MB = 300
_PIN = "2468"
_OWNER = {"X_Owner_Pin": _PIN}


class Meter:
    """Measures one job, and prints its row."""

    def __init__(self, data: Path) -> None:
        self.data = data
        self.over_the_cap: list[str] = []

    @contextmanager
    def serving(self, what: str, data: Path | None = None) -> Iterator[Service]:
        """The time leaves the start out. The memory is that of the server and of the camera's process together."""
        with Service(data or self.data, COMPANION_PIN=_PIN) as service:
            assert service.ready().table
            before = cpu_seconds(family(service.process.pid))
            yield service
            processes = family(service.process.pid)
            self.note(what, cpu_seconds(processes) - before, megabytes(processes, "VmHWM"))

    def note(self, what: str, seconds: float, peak_mb: float) -> None:
        print(f"| {what} | {seconds:.2f} s | {peak_mb:.0f} MB |", flush=True)
        self.over_the_cap += [what] * (peak_mb > CAP_MB)


def _expect(status: int, answer: tuple[int, Any]) -> Any:
    assert answer[0] == status, answer
    return answer[1]


@cache
def _photo(width: int, height: int, kind: str, grain: int = 0, **options: Any) -> bytes:
    """Our board, enlarged."""
    with tempfile.TemporaryDirectory() as folder:
        picture = Image.open(io.BytesIO(Boards(Path(folder)).picture("comet-town"))).resize((width, height))
    if grain:
        noise = np.random.default_rng(1).integers(0, grain, (height, width, 3), np.uint8)
        picture = Image.fromarray(np.asarray(picture) ^ noise)
    picture.save(saved := io.BytesIO(), kind, **options)
    return saved.getvalue()


def board_files(meter: Meter, times: int) -> None:
    photo = _photo(2600, 1838, "JPEG", 128 if times > 1 else 0, quality=97 if times > 1 else 85)
    picture = base64.b64encode(photo).decode()
    exported = write_map(Boards(meter.data).document("comet-town") | {"name": "Ours", "picture": picture})
    with meter.serving(f"Importing a board file of {len(exported) / 1e6:.1f} MB") as service:
        _expect(200, upload(service.port, "/page/boards/import", "board", exported))
    with meter.serving(f"Refusing a board file of {20_000 * times:,} escaped quotes") as service:
        _expect(400, upload(service.port, "/page/boards/import", "board", b'"' + b'\\"' * 20_000 * times))


def board_photos(meter: Meter, times: int) -> None:
    width, height = (6000, 4000) if times > 1 else (1897, 1265)
    photos = {
        f"{2.4 * times:g} MP PNG": _photo(width, height, "PNG", compress_level=1),
        f"{2.4 * times:g} MP WebP": _photo(width, height, "WEBP", method=0),
        f"{3.6 * times:g} MP progressive JPEG": _photo(width * 3 // 2, height, "JPEG", progressive=True),
    }
    for name, photo in photos.items():
        with meter.serving(f"A {name} as a board's photo") as service:
            _expect(200, upload(service.port, f"/page/boards/add?name={len(photo)}", "photo", photo))
    if times > 1:
        for what, path in {"Finding its cells": "cells", "Printing it": "print.pdf"}.items():
            with meter.serving(what) as service:
                _expect(200, service.ask(f"/page/boards/{path}?name={len(photo)}"))
        with meter.serving("Printing our own board") as service:
            _expect(200, service.ask("/page/boards/print.pdf?name=comet-town"))


def dense_board(meter: Meter, times: int) -> None:
    """A ring of cells that each link to 24 others."""
    names = ["start", "graduation", *SHOPS, *map(str, range(40 * times - len(SHOPS) - 3))]
    steps = [away * (5 if times > 1 else 1) for away in range(-12, 13) if away]
    cells = [
        {"id": name, "kind": "plain" if name.isdigit() else name, "x": 1, "y": 1}
        | {"links": [names[(at + step) % len(names)] for step in steps]}
        for at, name in enumerate(names)
    ]
    board = {
        "size": [9, 9],
        "cells": [*cells, {"id": "school", "kind": "school", "x": 1, "y": 1, "links": []}],
    }
    with meter.serving(f"The choices after a 6, on {40 * times} cells of 24 links") as service:
        _expect(
            201,
            service.ask("/api/games", {"game": "comet-race", "players": NAMES, "options": {"board": board}}),
        )
        for move in ("first @0", "roll 6"):
            _expect(200, service.move(0, move))
        assert _expect(200, service.ask("/page/comet-race/step?seat=0&after=go"))["choices"]


def _hand(number: int) -> str:
    return f"tally @{number % 3} 20 @{(number + 1) % 3}" if number % 4 == 0 else "score 0 0 0"


def long_game(meter: Meter, times: int) -> None:
    hands = 100 * times
    with meter.serving(f"Scoring {hands:,} hands of one game") as service:
        new = {"game": "chimera", "players": NAMES, "options": {"target": 10_000}}
        seq = _expect(201, service.ask("/api/games", new))["seq"]
        for hand in range(hands):
            _expect(200, service.ask("/api/moves", {"seat": 0, "move": _hand(hand), "seq": seq + hand}))
        _expect(201, service.ask("/api/games", {"game": "comet-race", "players": NAMES}))
    with meter.serving("Opening that game") as service:
        assert len(_expect(200, service.ask("/page/games/1", **_OWNER))["moves"]) == hands


def long_record(meter: Meter, times: int) -> None:
    """Up to the limit of 2 MB."""
    record = meter.data / "record.txt"
    record.write_text("game: chimera\nplayers: An, Bo, Chi\n" + "An: score 0 0 0\n" * 12_400 * times)
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    program = "import sys, companion; assert companion.replay_record(open(sys.argv[1]).read())['ok']"
    report = "; print(open('/proc/self/status').read().partition('VmHWM:')[2].split()[0])"
    peak = subprocess.check_output([sys.executable, "-c", program + report, record])
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    seconds = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    meter.note(f"Replaying a record of {record.stat().st_size / 1e6:.1f} MB", seconds, int(peak) / 1024)


def _there_and_back(meter: Meter, what: str) -> None:
    with meter.serving(f"Backing up {what}") as service:
        packed = _expect(200, service.ask("/page/owner/backup.zip", **_OWNER))
    with meter.serving(f"Restoring that, {len(packed) / 1e6:.1f} MB", meter.data / "other") as service:
        _expect(200, upload(service.port, "/page/owner/restore", "backup", packed, **_OWNER))


def many_games(meter: Meter, times: int) -> None:
    with closing(open_table(meter.data)) as table:
        table.start("chimera", NAMES, {"target": 100})
        play(table, random.Random(1))
        game = table.journal.load(1)
        for number in range(1, 30 * times):
            table.journal.create(replace(game.header, secret=b"%d" % number), game.entries)
    _there_and_back(meter, f"{30 * times} games of {len(standing(game.entries))} moves")


def many_decks(meter: Meter, times: int) -> None:
    luck, deck = np.random.default_rng(1), Deck()
    for number in range(100):
        deck = deck.with_card(str(number), luck.integers(0, 255, (420, 300, 3), np.uint8))
    file = deck.to_bytes()
    count = round(15e6 / len(file)) * times
    for number in range(count):
        Decks(meter.data).save(f"Deck {number}", file)
    _there_and_back(meter, f"{count} decks")


def packed_tightly(meter: Meter, times: int) -> None:
    for name, method in (("bzip2", zipfile.ZIP_BZIP2), ("deflate", zipfile.ZIP_DEFLATED)):
        with zipfile.ZipFile(packed := io.BytesIO(), "w", method) as archive:
            archive.writestr(MANIFEST, json.dumps({"format": 2, "preferences": {}}))
            archive.writestr("games/000001.json", b"[]," * 1_400_000 * times)
        with meter.serving(
            f"Refusing a backup that unpacks by {name} to {4.2 * times:g} MB of brackets"
        ) as service:
            _expect(400, upload(service.port, "/page/owner/restore", "backup", packed.getvalue(), **_OWNER))


JOBS: dict[str, Callable[[Meter, int], None]] = {
    job.__name__: job
    for job in (
        board_files,
        board_photos,
        dense_board,
        long_game,
        long_record,
        many_games,
        many_decks,
        packed_tightly,
    )
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("jobs", nargs="*", metavar="JOB", help=", ".join(JOBS))
    over_the_cap = []
    print("| Job | Processor time | Peak memory |\n|---|---|---|")
    for name in parser.parse_args().jobs or JOBS:
        for times in (1, 10):
            with tempfile.TemporaryDirectory() as folder:
                JOBS[name](meter := Meter(Path(folder)), times)
            over_the_cap += meter.over_the_cap
    if over_the_cap:
        sys.exit(f"Over {CAP_MB} MB: {'; '.join(over_the_cap)}")


if __name__ == "__main__":
    main()
