"""Counts the panel's presses for a score-only hand of Chimera, with no bids pressed.

python -m benchmarks.score_only ../shared/data/chimera/games.jsonl

Each line of the file is a hand whose `moves` are pairs of a seat and its cards, or `pass`. Seat 0 is the Chimera.
"""

import argparse
import json
import statistics
from collections.abc import Iterator
from pathlib import Path

from companion.games.base import split_words
from companion.games.chimera.rules import RULES
from companion.games.chimera.rules.scoring import Tally
from companion.table.chance import RecordedChance


def keys_for(tally: Tally) -> Iterator[int]:
    """The keys that enter this tally. The panel's tests press them, and check the score."""
    yield from (tally.chimera, tally.bid // 10 - 1, tally.out)
    for seat in range(3):
        for counts in (tally.twos, tally.elevens):
            if sum(counts[:seat]) == 4:
                continue
            yield min(counts[seat], 3)
            if counts[seat] >= 3 and not any(counts[:seat]):
                yield counts[seat] - 1
    if tally.out == tally.chimera:
        yield from [0] * tally.traps + [1] * tally.flight + [2] * tally.idle + [3]


def _tally(moves: list[tuple[int, str]], turned: int) -> Tally:
    match = RULES.start(3, {option.name: option.default for option in RULES.options})
    for seat, move in [
        (0, "bid 40"),
        *((seat, move if move == "pass" else f"play {move}") for seat, move in moves),
    ]:
        match = RULES.apply(match, (seat + turned) % 3, split_words(move), RecordedChance(())).state
    tally = match.sheets[0].tally
    assert tally is not None
    return tally


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("hands", type=Path)
    lines = parser.parse_args().hands.read_text().splitlines()
    tallies = [_tally(json.loads(line)["moves"], number % 3) for number, line in enumerate(lines)]
    counts = sorted(sum(1 for _key in keys_for(tally)) for tally in tallies)
    within = sum(count <= 10 for count in counts)
    print(
        f"{len(counts)} hands: median {statistics.median(counts)}, most {counts[-1]}, {within} in 10 or fewer"
    )


if __name__ == "__main__":
    main()
