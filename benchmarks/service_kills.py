"""Kills the real server at random moments, and checks that no acknowledged move is lost.

python -m benchmarks.service_kills --kills 200
"""

import argparse
import http.client
import random
import tempfile
import threading
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, suppress
from itertools import count
from pathlib import Path
from typing import Any

from benchmarks.service_parts import NAMES, Service, random_move
from companion.storage.journal import FILE_NAME, Journal
from companion.storage.salvage import is_sound
from companion.table.table import Table

Step = tuple[str, dict[str, Any], str]
"""A route, its body, and the record after it. Each step raises `seq` by one."""


def steps(twin: Table, luck: random.Random) -> Iterator[Step]:
    """New games, moves and undos without end, tried out on a table that is never killed."""
    for number in count():
        names = [*NAMES[:2], f"Guest {number}"]
        twin.start("chimera", names, {})
        yield "/api/games", {"game": "chimera", "players": names}, twin.game.record()
        while len(twin.game.moves) < 60 and not twin.game.status.over:
            seq = twin.now.seq
            if twin.game.moves and luck.random() < 0.1:
                twin.undo()
                yield "/api/undo", {"seq": seq}, twin.game.record()
            else:
                seat, words = random_move(twin.game, luck)
                twin.move(seat, words, "phone")
                yield "/api/moves", {"seat": seat, "move": " ".join(words), "seq": seq}, twin.game.record()


def survive(folder: Path, kills: int, seed: int, while_starting: float = 0.15) -> Counter[str]:
    """Raises `AssertionError` on a loss."""
    luck, data, tally = random.Random(seed), folder / "killed", Counter[str]()
    script: list[Step] = []
    acknowledged, start_time = 0, 1.0
    with closing(Journal(folder / "twin")) as journal:
        coming = steps(Table(journal, {}), random.Random(seed))
        for turn in range(kills + 1):
            script += [next(coming) for _step in range(acknowledged + 40 - len(script))]
            began = time.monotonic()
            with Service(data) as service:
                if turn < kills and luck.random() < while_starting:
                    time.sleep(luck.uniform(0.3, 1) * start_time)
                    tally["kills while starting"] += 1
                    continue
                stored = service.ready().table["seq"]
                start_time = time.monotonic() - began
                assert stored in (acknowledged, acknowledged + 1), (
                    f"{acknowledged} acknowledged, {stored} stored"
                )
                assert not stored or service.ask("/api/record")[1].decode() == script[stored - 1][2]
                tally["moves stored whose answer was cut off"] += stored - acknowledged
                acknowledged = stored
                if turn < kills:
                    acknowledged += _play_until_killed(service, script[stored:], luck)
                    tally["kills during play"] += 1
    assert is_sound(data / FILE_NAME) and not list(data.glob("damaged-*"))
    tally["moves, undos and new games"] = acknowledged
    return tally


def _play_until_killed(service: Service, script: list[Step], luck: random.Random) -> int:
    """The kill falls somewhere in the few requests after a random one."""
    armed_at, done = luck.randrange(1, 20), 0
    with suppress(OSError, http.client.HTTPException):
        for path, body, _record in script:
            began = time.monotonic()
            status, answer = service.ask(path, body)
            assert status in (200, 201), answer
            done += 1
            if done == armed_at:
                threading.Timer(luck.uniform(0, 3) * (time.monotonic() - began), service.process.kill).start()
    service.process.wait()
    return done


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        for what, number in survive(Path(folder), arguments.kills, arguments.seed).items():
            print(f"{what}: {number}")
    print("No acknowledged move was lost.")


if __name__ == "__main__":
    main()
