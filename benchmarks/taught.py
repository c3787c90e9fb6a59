"""Measures the reader of taught decks: python -m benchmarks.taught PHOTOS [--sheets SHEET...]."""

import argparse
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from benchmarks.photos import Photo, Score, mistakes, photos, score, sources, table
from training.taught import real_rows, trials
from vision.observations import Frame
from vision.pictures import load_picture, shrunk
from vision.taught import Deck, DeckError, TaughtReader, card_outlines, confusable, cut_card, cut_cards

SMALL_CARD = 150
FOLDS = 5


@dataclass(frozen=True)
class Scene:
    row: str
    name: str
    frame: Frame
    cards: list[str]


@dataclass(frozen=True)
class Trial:
    """One deck, and the pictures to read with it."""

    name: str
    deck: Deck
    scenes: list[Scene]


def photo_trial(source: Path) -> Trial | None:
    """Teaches from the references; failing those, from photos that each show four cards of one label."""
    shots = [photo for photo in photos(source) if photo.cards]
    lessons = [photo for photo in shots if photo.role == "reference"]
    if not lessons:
        fours = [
            one
            for one in shots
            if not one.overlapping and Counter(one.cards)[one.cards[0]] == len(one.cards) == 4
        ]
        lessons = list({photo.cards[0]: photo for photo in reversed(fours)}.values())
    rest = [photo for photo in shots if photo not in lessons]
    if not rest or not lessons:
        return None
    deck = Deck()
    for photo in lessons:
        try:
            for card in [cut_card(_frame(photo))] if photo.role == "reference" else cut_cards(_frame(photo)):
                deck = deck.with_card(photo.cards[0], card)
        except DeckError as error:
            print(f"not taught: {photo.source}/{photo.path.name}: {error.code}")
    scenes = []
    for photo in rest:
        row = f"{source.name}, {'overlapping' if photo.overlapping else 'apart'}"
        scenes.append(Scene(row, photo.path.name, _frame(photo), list(photo.cards)))
    return Trial(source.name, deck, scenes)


def rows_trial(source: Path) -> Trial:
    """The two cards that lie on top are taught whole. The ten of spades is in only one of the photos."""
    shots = {photo.path.name: photo for photo in photos(source)}
    teaching, other = shots[real_rows.TEACHING_PHOTO], shots[real_rows.OTHER_PHOTO]
    deck = Deck()
    for label, card in zip(teaching.cards, real_rows.pasted_cards(_frame(teaching)), strict=True):
        deck = deck.with_card(label, card)
    for label, card in zip(("8", "K"), cut_cards(_frame(other)), strict=False):
        deck = deck.with_card(label, card)
    scenes = [
        Scene("real rows, the photo taught from", teaching.path.name, _frame(teaching), list(teaching.cards)),
        Scene("real rows, another photo", other.path.name, _frame(other), list(other.cards)),
    ]
    return Trial("real rows", deck, scenes)


def rendered_trial(name: str, cards: trials.Cards, count: int) -> Trial:
    rng, deck = np.random.default_rng(zlib.crc32(name.encode())), Deck()
    for label, card in cards.items():
        try:
            deck = deck.with_card(label, cut_card(trials.teaching_picture(rng, card)))
        except DeckError as error:
            print(f"not taught: {name} {label}: {error.code}")
    scenes = [
        Scene(f"rendered {name}, {kind}", f"{kind} {number}", frame, labels)
        for kind, share in (("fans", 1), ("apart", 3))
        for number, (frame, labels) in enumerate(trials.frames(rng, cards, kind == "fans", count // share))
    ]
    return Trial(f"rendered {name}", deck, scenes)


def all_trials(options: argparse.Namespace) -> Iterator[Trial]:
    for source in sources(options.photos, options.only):
        if source.name == real_rows.SOURCE:
            yield rows_trial(source)
        elif trial := photo_trial(source):
            yield trial
    for sheet in options.sheets:
        yield rendered_trial(sheet.stem, trials.sheet_cards(sheet)[0], options.frames)


def made_small(frame: Frame) -> Frame:
    lengths = [outline.length for outline in card_outlines(frame)]
    return shrunk(frame, round(max(frame.shape) * SMALL_CARD / np.median(lengths))) if lengths else frame


def withheld(trial: Trial) -> tuple[int, int]:
    """Of the cards in view whose label was withheld, how many got a name; and how many there were.

    Each scene is read with one fifth of the labels left out: every fifth in turn for photos, one for renders.
    """
    named = total = 0
    for fold in range(FOLDS):
        deck, left_out = trial.deck, sorted(trial.deck.labels)[fold::FOLDS]
        for label in left_out:
            deck = deck.without(label)
        reader = TaughtReader(deck)
        for scene in trial.scenes[fold::FOLDS] if trial.name.startswith("rendered") else trial.scenes:
            if count := sum(label in left_out for label in scene.cards):
                result = score(scene.cards, reader.read(scene.frame))
                named, total = named + min(count, result.reported - result.right), total + count
    return named, total


def without_cards(root: Path, reader: TaughtReader) -> str:
    shots = [photo for source in sources(root) for photo in photos(source) if not photo.cards]
    readings = [reader.read(_frame(photo)) for photo in shots]
    cards, unsure = sum(len(one.cards) for one in readings), sum(not one.sure for one in readings)
    return f"{len(shots)} pictures with no cards: {cards} cards reported, {unsure} pictures unsure"


def speed(trial: Trial) -> str:
    from benchmarks.baseline import race  # Only this needs the onnx package.

    reader = TaughtReader(trial.deck)
    scene = max(trial.scenes, key=lambda scene: len(scene.cards))
    ours, baseline = race(lambda: reader.read(scene.frame), 7)
    return (
        f"{trial.name}, {len(scene.cards)} cards: {ours.cpu:.0f} ms of CPU ({ours.wall:.0f} by the clock);"
        f" baseline {baseline.cpu:.0f} ({baseline.wall:.0f})"
    )


def _frame(photo: Photo) -> Frame:
    return load_picture(photo.path).frame


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("photos", type=Path, help="a folder of labelled sources, or one source")
    parser.add_argument("--only", default="*", help="a pattern for the names of sources")
    parser.add_argument("--sheets", type=Path, nargs="*", default=[], help="AisleRiot card sheets to render")
    parser.add_argument("--frames", type=int, default=15, help="fans to render from each sheet")
    parser.add_argument(
        "--mistakes", action="store_true", help="list the pictures that are not sure and exact"
    )
    parser.add_argument("--no-speed", action="store_true")
    options = parser.parse_args()
    cv2.setNumThreads(1)
    rows: dict[str, Score] = defaultdict(Score)
    notes, reader = [], None
    for trial in all_trials(options):
        reader = TaughtReader(trial.deck)
        for scene in trial.scenes:
            reading = reader.read(scene.frame)
            rows[scene.row] += score(scene.cards, reading)
            if options.mistakes and (wrong := mistakes(scene.cards, reading)):
                print(f"{trial.name}, {scene.name}: {wrong}")
            if trial.name.startswith("rendered"):
                rows[f"all rendered, {scene.row.split()[-1]}"] += score(scene.cards, reading)
            else:
                rows[f"all photos, cards {SMALL_CARD} px or less"] += score(
                    scene.cards, reader.read(made_small(scene.frame))
                )
        named, total = withheld(trial)
        notes.append(
            f"{trial.name}: {named}/{total} withheld cards named, {len(confusable(trial.deck))} confusable pairs"
        )
        if not options.no_speed:
            notes.append(speed(trial))
    if reader:
        notes.append(without_cards(options.photos, reader))
    print(table(dict(sorted(rows.items()))), "", *notes, sep="\n")


if __name__ == "__main__":
    main()
