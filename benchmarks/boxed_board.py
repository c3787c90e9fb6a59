"""Measures tokens, shops and the die on rendered boards in the boxed game's style, and on the real one's photo.

python -m benchmarks.boxed_board [--photos PHOTOS] [--tables 40] [--seed 0] [--harsh] [--mistakes DIR]
"""

import argparse
import itertools
import json
import statistics
import time
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

import cv2
import numpy as np

from benchmarks.board import VISIBLE, judged, nearest, save_marked
from benchmarks.boxed_table import BoxedTable, RaceScene
from vision.board import BoardReader, BoardReading, ShopLayout, TokenColour
from vision.dice import DiceReader

SCENES = 6
VIEWS = tuple(itertools.product((1, 0.5), (False, True), range(4)))
"""Of the real photo: its size, whether it is mirrored, and its quarter turns."""


def set_up(table: BoxedTable, reader: BoardReader) -> tuple[dict[str, TokenColour], ShopLayout | None]:
    """The tokens' colours and the shops' layout, from at most three views of the board as it is set up."""
    known: dict[str, TokenColour] = {}
    layout = None
    for _ in range(3):
        scene = table.shot()
        reading = reader.read(scene.frame)
        for token in scene.tokens:
            if found := nearest(list(reading.tokens), token.foot, 0.8 * token.width):
                known.setdefault(token.name, found.look)
        layout = layout.improved(reading, table.stocks) if layout else ShopLayout.learn(reading, table.stocks)
        if len(known) == len(scene.tokens) and layout and not layout.unclear:
            break
        table.scatter(crowded=False)
    return known, layout


def shops_judged(scene: RaceScene, counts: dict[str, int | None]) -> Counter[str]:
    tally = Counter[str]()
    for shop, true in scene.counts.items():
        group, count = "obscured shops" if shop in scene.obscured else "shops in view", counts.get(shop)
        tally[group] += 1
        tally[f"{group}, {'in doubt' if count is None else 'right' if count == true else 'WRONG'}"] += 1
    return tally


def race(
    seed: tuple[int, int], harsh: bool = False
) -> Iterator[tuple[RaceScene, BoardReading, Counter[str]]]:
    """One table. Every other board was photographed with its crates on, and every other scene has a new light.

    As in a game, an unclear shop is looked at again once its stock is known, which is after it has been judged.
    """
    rng, dice = np.random.default_rng(seed), DiceReader()
    table = BoxedTable(rng, harsh=harsh, pictures=True)
    reader = BoardReader(*table.photo(crates_on=seed[1] % 2 == 1))
    known, layout = set_up(table, reader)
    for number in range(SCENES):
        for _ in range(min(3, len(table.crates))):
            table.take_crate()
        if number == SCENES - 1:
            table.heap()
        if number % 2:
            table.relight()
        table.scatter()
        scene = table.shot(hand=rng.random() < 0.15)
        reading, rolled = reader.read_with_dice(scene.frame, dice.read(scene.frame), known)
        tally = shops_judged(scene, layout.count(reading) if layout else {})
        layout = layout and layout.improved(reading, table.stocks)
        for token in (token for token in scene.tokens if token.visible >= VISIBLE):
            group = "near-black tokens" if token.name == "black" else "other tokens"
            right = any((found.known, found.cell) == (token.name, token.cell) for found in reading.tokens)
            tally.update({group: 1, f"{group}, on the right cell": right})
        verdict, pips = judged(scene, reading, by_name=True), [die.pips for die in rolled.dice]
        tally.update({"scenes": 1, "scenes, tokens sure": verdict["sure"]})
        tally.update({"scenes, tokens WRONG while sure": verdict["sure_but_wrong"]})
        tally.update({"scenes, die right": pips == [scene.pips]})
        tally.update({"scenes, die WRONG": any(read != scene.pips for read in pips)})
        yield scene, reading, tally


def real(
    source: Path, views: Iterable[tuple[float, bool, int]] = VIEWS
) -> Iterator[tuple[str, dict[str, object]]]:
    """The one labelled photo of the real board, read without a map."""
    empty, played = json.loads((source / "labels.json").read_text(encoding="utf-8"))["images"]
    originals = [cv2.imread(str(source / image["file"])) for image in (empty, played)]
    dice, (figure,), side = DiceReader(), played["tokens"], len(originals[1])
    for scale, mirrored, turns in views:
        pictures = [
            cv2.resize(each, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA) for each in originals
        ]
        picture, frame = (np.rot90(each[:, :: -1 if mirrored else 1], turns).copy() for each in pictures)
        places = np.array([(figure["x"], figure["y"]), *played["crates"]]) @ (1, 1j)
        places = side - places.conj() if mirrored else places
        foot, *crates = ((places - side * (0.5 + 0.5j)) * (-1j) ** turns + side * (0.5 + 0.5j)) * scale
        reading, rolled = BoardReader(picture).read_with_dice(frame, dice.read(frame))
        found, reach = [complex(crate.x, crate.y) for crate in reading.crates], 0.035 * side * scale
        hits = sum(any(abs(one - crate) < reach for one in found) for crate in crates)
        yield (
            f"size {scale}, turned {90 * turns}°{', mirrored' * mirrored}",
            {
                "dice": [die.pips for die in rolled.dice],
                "tokens": [bool(abs(complex(token.x, token.y) - foot) < reach) for token in reading.tokens],
                "crates": hits,
                "other crates": len(found) - hits,
            },
        )


def timed(seed: int) -> dict[str, float]:
    """Median milliseconds of CPU for the board in a 1080p frame."""
    times: dict[str, list[float]] = {"an ordinary turn": [], "everything moved": []}
    for number in range(3):
        table = BoxedTable(np.random.default_rng((seed, number)))
        reader = BoardReader(*table.photo(crates_on=False))
        known, _ = set_up(table, reader)
        for name in table.dyes:
            table.move(name)
            table.roll()
            table.take_crate()
            for what, frame in (("an ordinary turn", table.shot().frame), ("everything moved", None)):
                if frame is None:
                    table.relight()
                    table.scatter()
                    frame = table.shot().frame
                started = time.process_time()
                reader.read(frame, known)
                times[what].append(1000 * (time.process_time() - started))
    return {what: statistics.median(taken) for what, taken in times.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--photos", type=Path, help="a folder with comet-race-box in it")
    parser.add_argument("--tables", type=int, default=40)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--harsh", action="store_true", help="add glare, haze, shake, dusk and low lamps")
    parser.add_argument("--mistakes", type=Path, help="save the scenes that were misread here")
    parser.add_argument("--times", action="store_true", help="time the reader too")
    options = parser.parse_args()
    cv2.setNumThreads(1)
    for view, seen in real(options.photos / "comet-race-box") if options.photos else ():
        print(f"{view}: {seen}")
    total = Counter[str]()
    for table in range(options.tables):
        for number, (scene, reading, tally) in enumerate(race((options.seed, table), options.harsh)):
            total += tally
            missed = any(
                tally[f"{who} tokens"] > tally[f"{who} tokens, on the right cell"]
                for who in ("other", "near-black")
            )
            if options.mistakes and (missed or any("WRONG" in name for name in +tally)):
                save_marked(options.mistakes / f"{table}-{number}.png", scene, reading)
    for name, count in sorted(total.items()):
        whole = total[name.partition(",")[0]]
        print(f"{name}: {count}" + f" ({count / whole:.1%})" * ("," in name))
    for what, ms in timed(options.seed).items() if options.times else ():
        print(f"{what}: {ms:.0f} ms")


if __name__ == "__main__":
    main()
