"""How often Chimera scores itself rightly at a table where nobody watches the screen.

    python -m benchmarks.watched_hands [--seed N] [--poker 100] [--taught 30] [--tapes 2000] [--live 10]

Counts are of hands: `--poker` and `--taught` of each kind of player, five to a table. A rendered hand takes some
seconds of processor time, so with `--keep FOLDER` a run can be stopped and taken up again, and the figures cover
all that the folder holds. After a change to the watcher, delete its results.jsonl: the recordings stay good.
The hands of `--live` are streamed to `companion serve` in real time, and each job then needs a core to itself.
"""

import json
import pickle
import tempfile
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import fields
from functools import partial
from itertools import chain, zip_longest
from pathlib import Path
from typing import Any

import click

from benchmarks import live_hands
from benchmarks.recordings import ENDLESS, Recording, play_back, render
from benchmarks.service_parts import spread
from benchmarks.sketches import Failures, measured, sketch
from companion.games.chimera.simulator.party import Habits
from companion.simulator.rig import Script

AT_A_TABLE = 5
_HEADER = """\
| Players | Hands | Right with no answer | Right after the questions | Wrong, no question open | Questions a hand |
|---|---|---|---|---|---|"""

Table = tuple[Script, int]
"""Its script, and how many hands it plays."""
Line = dict[str, Any]
"""How one hand went."""


def tables(first_seed: int, hands: int, *, careless: bool, taught: bool = False) -> list[Table]:
    counts = [min(AT_A_TABLE, hands - played) for played in range(0, hands, AT_A_TABLE)]
    return [(Script(seed, ENDLESS, taught, careless), count) for seed, count in enumerate(counts, first_seed)]


def row(title: str, lines: Sequence[Line]) -> str:
    before, after, silent, asked = (
        sum(line[name] for line in lines) / len(lines) for name in ("before", "after", "silent", "questions")
    )
    wrong = f"{round(silent * len(lines))} ({silent:.1%})"
    return f"| {title} | {len(lines)} | {before:.1%} | {after:.1%} | {wrong} | {asked:.2f} |"


def scored(recording: Recording, how: str) -> list[Line]:
    script = recording.script
    return [
        {
            "kind": f"{'Careless' if script.careless else 'Tidy'}, {how}",
            "seed": script.seed,
            "hand": number,
            "before": result.right_before,
            "after": result.right_after,
            "silent": result.silently_wrong,
            "questions": result.questions,
            "habits": sorted(result.truth.habits),
        }
        for number, (result, _station) in enumerate(play_back(recording), 1)
    ]


def sketched(failures: Failures, table: Table) -> list[Line]:
    return scored(sketch(*table, failures), "unrendered")


def _rendered(folder: Path, table: Table) -> list[Line]:
    script, hands = table
    path = folder / f"{script.seed}.pickle"
    if not path.exists():
        with tempfile.TemporaryDirectory() as data:
            path.with_suffix(".part").write_bytes(pickle.dumps(render(script, hands, Path(data))))
        path.with_suffix(".part").rename(path)
    return scored(pickle.loads(path.read_bytes()), "taught" if script.taught else "poker")


def _streamed(table: Table) -> list[Line]:
    return [{"kind": "live", "seed": table[0].seed} | vars(live_hands.stream_hand(table[0]))]


def _lines(folder: Path) -> list[Line]:
    path = folder / "results.jsonl"
    return list(map(json.loads, path.read_text().splitlines())) if path.exists() else []


def _run(folder: Path, work: Any, kinds: Sequence[Sequence[Table]], jobs: int) -> None:
    """The kinds take turns, so that a run that is cut short has some of each."""
    done = {line["seed"] for line in _lines(folder)}
    todo = [table for table in chain(*zip_longest(*kinds)) if table and table[0].seed not in done]
    with ProcessPoolExecutor(jobs) as pool:
        for lines in pool.map(work, todo) if jobs > 1 else map(work, todo):
            with (folder / "results.jsonl").open("a") as results:
                results.writelines(json.dumps(line) + "\n" for line in lines)


def _failures(folder: Path) -> Failures:
    paths = list(folder.glob("*.pickle"))
    return measured(pickle.loads(path.read_bytes()) for path in paths) if paths else Failures()


def _report(lines: Sequence[Line]) -> Iterator[str]:
    yield _HEADER
    for kind in sorted({line["kind"] for line in lines} - {"live"}, reverse=True):
        own = [line for line in lines if line["kind"] == kind]
        yield row(kind, own)
        if kind.startswith("Careless"):
            parts = {
                f"with {one.name}": [line for line in own if one.name in line["habits"]]
                for one in fields(Habits)
            }
            parts["with nothing squared"] = [line for line in own if "squared" not in line["habits"]]
            yield from (row(f"… {title}", part) for title, part in parts.items() if part)
    if live := [line for line in lines if line["kind"] == "live"]:
        same, right = (sum(line[name] for line in live) for name in ("same", "right"))
        delays = [delay for line in live for delay in line["delays"]]
        yield f"\nLive: {same} of {len(live)} hands scored as on the simulated clock, {right} rightly with no answer."
        yield f"From the hand leaving until its play shows: {spread(delays) if delays else 'none showed'}"
        yield f"{sum(delay > 1 for delay in delays)} of {len(delays)} took over a second."


@click.command(help=__doc__)
@click.option(
    "--seed", default=10_000, help="Take a new one, 10,000 further on, after a change to the watcher."
)
@click.option("--poker", default=100)
@click.option("--taught", default=30)
@click.option("--tapes", default=2000, help="Unrendered hands, half of them careless.")
@click.option("--live", default=10)
@click.option("--jobs", default=1)
@click.option("--keep", type=click.Path(file_okay=False, path_type=Path))
def main(seed: int, poker: int, taught: int, tapes: int, live: int, jobs: int, keep: Path | None) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        (folder := keep or Path(scratch)).mkdir(parents=True, exist_ok=True)
        rendered = [
            tables(seed + 400 * is_taught + 200 * careless, count, careless=careless, taught=is_taught)
            for is_taught, count in ((False, poker), (True, taught))
            for careless in (False, True)
        ]
        _run(folder, partial(_rendered, folder), rendered, jobs)
        failures = _failures(folder)
        unrendered = [
            tables(seed + 1000 + 4000 * careless, tapes // 2, careless=careless) for careless in (False, True)
        ]
        _run(folder, partial(sketched, failures), unrendered, jobs)
        streamed = [
            (Script(seed + 900 + number, ENDLESS, careless=bool(number % 2)), 1) for number in range(live)
        ]
        _run(folder, _streamed, [streamed], jobs)
        click.echo("\n".join(_report(_lines(folder))))
        click.echo(f"\nThe cues fail at: {failures}")


if __name__ == "__main__":
    main()
