"""Measures the poker reader on labelled photos, and its speed against the baseline.

    python -m benchmarks.poker [PHOTOS] [--mistakes]

PHOTOS holds sources named `poker-*`, or is one source. Sources named `dice-*` and `tokens-*` serve
as pictures with no cards. The speed needs no photos, but it needs the `onnx` package.
"""

import argparse
import importlib.util
import resource
import statistics
import sys
from collections import defaultdict
from itertools import cycle
from pathlib import Path

import cv2

from benchmarks import poker_deck
from benchmarks.photos import Score, mistakes, photos, score, sources, table
from vision.imaging.pictures import load_picture
from vision.poker import PokerReader
from vision.poker.classifier import RANKS, SUITS
from vision.poker.reader import MODELS
from vision.scenes.observations import Frame

SMALL_CARD = 150
DESIGNER_DECKS = "poker-tongjintao"
"""Reported in a row of its own, and left out of the totals."""
HELD_OUT = ("poker-foltys", "poker-notanumber")
"""Their mistakes are never listed, so that nobody tunes to them."""


def shrunk_in_full_frame(reader: PokerReader, frame: Frame) -> Frame:
    """The photo shrunk until its cards are 150 px long, in the middle of a 1080p frame.

    Labels give no sizes, so the length is the reader's own estimate. The large frame matters: the
    reader halves it before searching, as it does a camera's, and would not halve the small photo alone.
    """
    lengths = reader.card_lengths(frame) or [max(frame.shape) / 3]
    height, width = frame.shape[:2]
    factor = min(1, SMALL_CARD / statistics.median(lengths), 1920 / width, 1080 / height)
    small = cv2.resize(frame, (int(width * factor), int(height * factor)), interpolation=cv2.INTER_AREA)
    rows, columns = 1080 - small.shape[0], 1920 - small.shape[1]
    borders = rows // 2, rows - rows // 2, columns // 2, columns - columns // 2
    return cv2.copyMakeBorder(small, *borders, cv2.BORDER_CONSTANT, value=cv2.mean(small))


def accuracy(reader: PokerReader, root: Path, small: bool, verbose: bool) -> dict[str, Score]:
    rows: dict[str, Score] = defaultdict(Score)
    totals = {"**apart**": Score(), "**overlapping**": Score()}
    for source in sources(root, "poker-*"):
        held_out = source.name in HELD_OUT
        for photo in photos(source):
            frame = load_picture(photo.path).frame
            reading = reader.read(shrunk_in_full_frame(reader, frame) if small else frame)
            result = score(photo.cards, reading)
            rows[source.name + " (held out)" * held_out] += result
            if source.name != DESIGNER_DECKS:
                totals["**overlapping**" if photo.overlapping else "**apart**"] += result
            if verbose and not held_out and (wrong := mistakes(photo.cards, reading)):
                print(f"{source.name}/{photo.path.name}: {wrong}")
    return rows | totals


def without_cards(reader: PokerReader, root: Path, verbose: bool) -> Score:
    total = Score()
    for source in sorted({*root.glob("dice-*"), *root.glob("tokens-*")}):
        for photo in photos(source):
            reading = reader.read(load_picture(photo.path).frame)
            total += score((), reading)
            if verbose and (wrong := mistakes((), reading)):
                print(f"{source.name}/{photo.path.name}: {wrong}")
    return total


def twenty_cards(fanned: bool) -> Frame:
    frame = poker_deck.felt()
    cards = [poker_deck.card(*name) for name in zip((RANKS * 2)[:20], cycle(SUITS))]
    if fanned:
        poker_deck.fan(frame, cards, 960, 500, 20)
    else:
        for i, card in enumerate(cards):
            poker_deck.put(frame, card, 200 + 250 * (i % 7), 220 + 310 * (i // 7), 37 * i)
    return frame


def peak_megabytes() -> float:
    """Of this process so far. Linux counts in kilobytes, and macOS in bytes."""
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024 ** (1 + (sys.platform == "darwin"))


def print_speed(reader: PokerReader) -> None:
    if importlib.util.find_spec("onnx") is None:
        print("Speed was not measured: the baseline needs `pip install onnx`.")
        return
    from benchmarks.baseline import race

    print(f"One thread, OpenCV {cv2.__version__}, 1920x1080, median ms of CPU (and wall) time\n")
    print("| 20 cards | read | reader | baseline | times faster |\n|---|---|---|---|---|")
    for name, frame in (("in a fan", twenty_cards(True)), ("apart", twenty_cards(False))):
        ours, baseline = race(lambda frame=frame: reader.read(frame), rounds=25)
        times = " | ".join(f"{timing.cpu:.0f} ({timing.wall:.0f})" for timing in (ours, baseline))
        print(f"| {name} | {len(reader.read(frame).cards)} | {times} | {baseline.cpu / ours.cpu:.1f} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("photos", type=Path, nargs="?")
    parser.add_argument("--mistakes", action="store_true", help="list each photo that is wrong or unsure")
    parser.add_argument("--models", type=Path, default=MODELS, help="a folder with other nets to measure")
    arguments = parser.parse_args()
    cv2.setNumThreads(1)
    reader = PokerReader(arguments.models)
    reader.read(twenty_cards(fanned=False))
    print(f"Peak memory after one 1080p frame, with Python and OpenCV: {peak_megabytes():.0f} MB\n")
    if arguments.photos:
        if not sources(arguments.photos, "poker-*"):
            parser.error(f"{arguments.photos} holds no labels.json, and no poker-* folder with one")
        for title, small in (("As taken", False), (f"Cards {SMALL_CARD} px long, in a 1080p frame", True)):
            print(f"{title}\n\n{table(accuracy(reader, arguments.photos, small, arguments.mistakes))}\n")
        empty = without_cards(reader, arguments.photos, arguments.mistakes)
        if empty.pictures:
            unsure = empty.pictures - empty.sure
            print(
                f"{empty.pictures} pictures with no cards: {empty.reported} cards reported, {unsure} unsure\n"
            )
    print_speed(reader)


if __name__ == "__main__":
    main()
