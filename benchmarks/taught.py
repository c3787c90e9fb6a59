"""Measures the reader of taught decks: python -m benchmarks.taught [PHOTOS] [--sheets SHEET...].

It always renders the simulator's deck and a deck of worded cards, and times a frame of twenty cards.
"""

import argparse
import importlib.util
import subprocess
import sys
import tempfile
import zlib
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from benchmarks.photos import Photo, Score, mistakes, photos, score, sources, table
from companion.simulator.card_art import box_card
from training.taught import real_rows, trials
from vision.imaging.pictures import load_picture, shrunk
from vision.scenes.observations import Frame
from vision.taught import Deck, DeckError, TaughtReader, card_outlines, cut_card, cut_cards

SMALL_CARD = 150
FOLDS = 5
_MEMORY = """
import pathlib, re, sys, cv2
from vision.taught import Deck, TaughtReader
cv2.setNumThreads(1)
TaughtReader(Deck.from_bytes(pathlib.Path(sys.argv[1]).read_bytes())).read(cv2.imread(sys.argv[2]))
print(int(re.search(r"VmHWM:\\s*(\\d+)", pathlib.Path("/proc/self/status").read_text())[1]) // 1024)
"""


@dataclass(frozen=True)
class Scene:
    layout: str
    name: str
    frame: Frame
    cards: list[str]


@dataclass(frozen=True)
class Trial:
    """One deck, and the pictures to read with it."""

    name: str
    deck: Deck
    scenes: list[Scene]
    rendered: bool = False


def photo_trial(source: Path) -> Trial | None:
    """Teaches from the references; failing those, from photos that each show four cards of one label."""
    shots = [photo for photo in photos(source) if photo.cards]
    lessons = [photo for photo in shots if photo.role == "reference"]
    if not lessons:
        fours = [one for one in shots if not one.overlapping and one.cards == one.cards[:1] * 4]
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
    return Trial(
        source.name, deck, [_scene(one, "overlapping" if one.overlapping else "apart") for one in rest]
    )


def rows_trial(source: Path) -> Trial:
    """The two cards that lie on top are taught whole. The ten of spades is in only one of the photos."""
    shots = {photo.path.name: photo for photo in photos(source)}
    teaching, other = shots[real_rows.TEACHING_PHOTO], shots[real_rows.OTHER_PHOTO]
    deck = Deck()
    for label, card in zip(teaching.cards, real_rows.pasted_cards(_frame(teaching)), strict=True):
        deck = deck.with_card(label, card)
    for label, card in real_rows.top_cards(_frame(other)).items():
        deck = deck.with_card(label, card)
    return Trial(source.name, deck, [_scene(teaching, "the rows taught from"), _scene(other, "other rows")])


def rendered_trial(name: str, cards: trials.Cards, fans: int, apart: int) -> Trial:
    """A card's label is its key, up to any slash."""
    rng, deck = np.random.default_rng(zlib.crc32(name.encode())), Deck()
    for key, card in cards.items():
        try:
            deck = deck.with_card(key.split("/")[0], cut_card(trials.teaching_picture(rng, card)))
        except DeckError as error:
            print(f"not taught: {name} {key}: {error.code}")
    scenes = [
        Scene(layout, f"{layout} {number}", frame, [key.split("/")[0] for key in keys])
        for layout, count in (("fans", fans), ("apart", apart))
        for number, (frame, keys) in enumerate(trials.frames(rng, cards, layout == "fans", count))
    ]
    return Trial(f"rendered {name}", deck, scenes, rendered=True)


def box_cards() -> trials.Cards:
    """The simulator's deck, labelled by number as Chimera is."""
    return {
        f"{card}/{suit}": box_card(card, suit)
        for card in range(1, 16)
        for suit in range(4 if card < 14 else 1)
    }


def all_trials(options: argparse.Namespace) -> Iterator[Trial]:
    for source in sources(options.photos, options.only) if options.photos else ():
        if source.name == real_rows.SOURCE:
            yield rows_trial(source)
        elif trial := photo_trial(source):
            yield trial
    if count := options.frames:
        yield rendered_trial("simulator deck", box_cards(), count, count // 2)
        yield rendered_trial("80 worded cards", trials.event_cards(80), 0, count)
        for sheet in options.sheets:
            yield rendered_trial(sheet.stem, trials.sheet_cards(sheet), count, count // 2)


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
        for scene in trial.scenes[fold::FOLDS] if trial.rendered else trial.scenes:
            if count := sum(label in left_out for label in scene.cards):
                result = score(scene.cards, reader.read(scene.frame))
                named, total = named + min(count, result.reported - result.right), total + count
    return named, total


def print_accuracy(options: argparse.Namespace) -> None:
    rows: dict[str, Score] = defaultdict(Score)
    notes = []
    for trial in all_trials(options):
        reader = TaughtReader(trial.deck)
        for scene in trial.scenes:
            reading = reader.read(scene.frame)
            rows[f"{trial.name}, {scene.layout}"] += score(scene.cards, reading)
            if options.mistakes and (wrong := mistakes(scene.cards, reading)):
                print(f"{trial.name}, {scene.name}: {wrong}")
            if trial.rendered:
                rows[f"rendered, all {scene.layout}"] += score(scene.cards, reading)
            elif options.small:
                rows[f"{trial.name}, shrunk"] += score(scene.cards, reader.read(made_small(scene.frame)))
        notes.append("{}: {}/{} withheld cards named".format(trial.name, *withheld(trial)))
    print(table(dict(sorted(rows.items()))), "", *notes, sep="\n")


def print_without_cards(root: Path, reader: TaughtReader) -> None:
    shots = [photo for source in sources(root) for photo in photos(source) if not photo.cards]
    total = sum((score((), reader.read(_frame(photo))) for photo in shots), Score())
    print(
        f"{len(shots)} pictures with no cards: {total.reported} cards reported, {len(shots) - total.sure} unsure"
    )


def print_costs(deck: Deck, cards: trials.Cards) -> None:
    frames = {name: trials.twenty(cards, name == "in a fan") for name in ("in a fan", "apart")}
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "deck").write_bytes(deck.to_bytes())
        cv2.imwrite(f"{folder}/frame.png", frames["apart"])
        command = [sys.executable, "-c", _MEMORY, f"{folder}/deck", f"{folder}/frame.png"]
        print(f"Peak memory of a process that reads one frame: {int(subprocess.check_output(command))} MB")
    if importlib.util.find_spec("onnx") is None:
        print("Speed was not measured: the baseline needs `pip install onnx`.")
        return
    from benchmarks.baseline import race

    reader = TaughtReader(deck)
    for name, frame in frames.items():
        ours, baseline = race(lambda frame=frame: reader.read(frame), 9)
        read = len(reader.read(frame).cards)
        print(f"20 cards {name}, {read} read: {ours.cpu:.0f} ms of CPU, baseline {baseline.cpu:.0f}")


def _scene(photo: Photo, layout: str) -> Scene:
    return Scene(layout, photo.path.name, _frame(photo), list(photo.cards))


def _frame(photo: Photo) -> Frame:
    return load_picture(photo.path).frame


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("photos", type=Path, nargs="?", help="a folder of labelled sources, or one source")
    parser.add_argument("--only", default="*", help="a pattern for the names of sources")
    parser.add_argument("--sheets", type=Path, nargs="*", default=[], help="AisleRiot card sheets to render")
    parser.add_argument("--frames", type=int, default=10, help="fans to render from each deck")
    parser.add_argument(
        "--small", action="store_true", help=f"also shrink photos until cards are {SMALL_CARD} px"
    )
    parser.add_argument("--mistakes", action="store_true", help="list each picture that is wrong or unsure")
    options = parser.parse_args()
    if options.photos and not sources(options.photos):
        parser.error(f"{options.photos} holds no labels.json, and no folder with one")
    cv2.setNumThreads(1)
    print_accuracy(options)
    cards, deck = box_cards(), Deck()
    for key, card in cards.items():
        deck = deck.with_card(key.split("/")[0], np.ascontiguousarray(card[..., :3]))
    if options.photos:
        print_without_cards(options.photos, TaughtReader(deck))
    print_costs(deck, cards)


if __name__ == "__main__":
    main()
