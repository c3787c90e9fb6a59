"""Measures the dice reader on real photos, as they are and shrunk until a die is 25 pixels wide.

python -m benchmarks.dice PHOTOS
"""

import argparse
import json
import statistics
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import cv2

from benchmarks import photos
from benchmarks.photos import Score
from vision.dice import DiceReader, DiceReading
from vision.imaging.pictures import load_picture
from vision.scenes.observations import CardReading, Frame, SeenCard

SMALL_EDGE = 25


def labelled(source: Path) -> Iterator[tuple[str, Frame, list[str]]]:
    """Each photo's name, its frame and the pips of its dice."""
    for image in json.loads((source / "labels.json").read_text(encoding="utf-8"))["images"]:
        yield (
            image["file"],
            load_picture(source / image["file"]).frame,
            [str(pips) for pips in image.get("dice", ())],
        )


def as_cards(reading: DiceReading) -> CardReading:
    """Dice are scored as cards are, with their pips for a face."""
    return CardReading(
        tuple(SeenCard(str(die.pips), die.confidence, die.box) for die in reading.dice), reading.doubts
    )


def from_afar(frame: Frame, reading: DiceReading) -> Frame:
    """The photo as a part of a 1080p frame, shrunk by the size of the dice that were found in it."""
    edge = statistics.median([die.box[2] for die in reading.dice] or [100])
    scale = min(SMALL_EDGE / edge, 1920 / frame.shape[1], 1080 / frame.shape[0])
    small = cv2.resize(frame, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    below, beside = 1080 - small.shape[0], 1920 - small.shape[1]
    return cv2.copyMakeBorder(small, 0, below, 0, beside, cv2.BORDER_CONSTANT, value=cv2.mean(small))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("photos", type=Path)
    parser.add_argument("--leave-out", metavar="SOURCE", help="a source that is to stay unseen while tuning")
    options = parser.parse_args()
    cv2.setNumThreads(1)
    reader, rows, small, strays = DiceReader(), {}, Score(), Counter[str]()
    for source in photos.sources(options.photos):
        if source.name == options.leave_out:
            continue
        images = list(labelled(source))
        for name, frame, pips in images:
            reading = reader.read(frame)
            if mistakes := photos.mistakes(pips, as_cards(reading)):
                print(f"{source.name}/{name}: {mistakes}")
            if any(pips for _, _, pips in images):
                rows[source.name] = rows.get(source.name, Score()) + photos.score(pips, as_cards(reading))
            else:
                strays.update(photos=1, dice=len(reading.dice), doubts=len(reading.doubts))
            if pips:
                small += photos.score(pips, as_cards(reader.read(from_afar(frame, reading))))
    print(photos.table({**rows, "all": sum(rows.values(), Score()), f"all, {SMALL_EDGE} px wide": small}))
    print(f"In {strays['photos']} photos without dice: {strays['dice']} dice and {strays['doubts']} doubts.")


if __name__ == "__main__":
    main()
