"""Times `companion check -`, and totals `companion demo --json` over many seeds.

python -m benchmarks.chimera check ../shared/data/chimera/combos.tsv
python -m benchmarks.chimera demo --seeds 20 [--taught] [--target N]
"""

import argparse
import json
import os
import subprocess
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

COMPANION = [sys.executable, "-m", "companion"]


def time_check(table: Path) -> None:
    plays = [row.split("\t")[0] for row in table.read_text().splitlines()[1:]]
    started = time.perf_counter()
    done = subprocess.run(
        [*COMPANION, "check", "-", "--json"],
        input="\n".join(plays),
        capture_output=True,
        text=True,
        check=True,
    )
    seconds = time.perf_counter() - started
    print(
        f"{len(done.stdout.splitlines())} plays in {seconds:.2f} s with start-up: {len(plays) / seconds:.0f} a second"
    )


def total_demos(seeds: int, taught: bool, target: int, jobs: int) -> None:
    def play(seed: int) -> dict[str, int]:
        command = [
            *COMPANION,
            "demo",
            "--json",
            "--seed",
            str(seed),
            "--target",
            str(target),
            *["--taught"] * taught,
        ]
        game = json.loads(subprocess.check_output(command, env=os.environ | {"OPENCV_FOR_THREADS_NUM": "1"}))
        print(f"seed {seed}: {game}", flush=True)
        return {key: count for key, count in game.items() if key != "game"}

    with ThreadPoolExecutor(jobs) as pool:
        games = list(pool.map(play, range(1, seeds + 1)))
    total = sum(map(Counter, games), Counter())
    print(*(f"{key} {total[key]}" for key in games[0]), sep=", ")
    lowest = min(game["seen"] / game["plays"] for game in games)
    print(f"entered unasked: {total['seen'] / total['plays']:.1%}, and {lowest:.1%} in the worst game")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)
    commands.add_parser("check").add_argument(
        "table", type=Path, help="a header, then a play in the first column"
    )
    demo = commands.add_parser("demo")
    demo.add_argument("--seeds", type=int, default=20)
    demo.add_argument("--taught", action="store_true")
    demo.add_argument("--target", type=int, default=400)
    demo.add_argument("--jobs", type=int, default=2)
    arguments = parser.parse_args()
    if arguments.command == "check":
        time_check(arguments.table)
    else:
        total_demos(arguments.seeds, arguments.taught, arguments.target, arguments.jobs)


if __name__ == "__main__":
    main()
