"""Measures the three card readers on real photos, and their speed.

    python -m benchmarks.cards [PHOTOS] [--half tuning] [--only 'custom-uno*'] [--mistakes]

PHOTOS holds the sources `custom-*` and `poker-*`; `dice-*` and `tokens-*` serve as pictures with no cards.
Without PHOTOS only speed and memory are measured. The baseline for speed needs the `onnx` package.
"""

import argparse
import resource
import statistics
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import cycle
from pathlib import Path

import cv2
import numpy as np

from benchmarks import poker_deck
from benchmarks.photos import HALVES, Photo, Score, halves, mistakes, photos, score, sources, table
from companion.simulator.card_art import box_card
from training.taught import trials
from vision.imaging.pictures import load_picture
from vision.numbered import NumberedReader
from vision.poker import PokerReader
from vision.poker.classifier import RANKS, SUITS
from vision.scenes.observations import CardReader, Frame
from vision.taught import Deck, DeckError, TaughtReader, cut_card, open_reader
from vision.taught.fit import fitted

FANS, UNO, DESIGNER_DECKS = "custom-fans", "custom-uno-overlaps", "poker-tongjintao"
SMALL_CARD = 150
FOLDS = 5


@dataclass(frozen=True)
class Trial:
    """A reader, and the photos that it reads."""

    name: str
    reader: CardReader
    scenes: dict[str, list[Photo]]
    """By half."""
    load: Callable[[Photo], Frame]
    deck: Deck | None = None

    def score(self, half: str) -> Score:
        shots = self.scenes[half]
        return sum((score(photo.cards, self.reader.read(self.load(photo))) for photo in shots), Score())


def as_taken(photo: Photo) -> Frame:
    return load_picture(photo.path).frame


def as_negative(photo: Photo) -> Frame:
    return 255 - as_taken(photo)


def as_small(reader: PokerReader, photo: Photo) -> Frame:
    """The photo shrunk until its cards are 150 px long, in the middle of a 1080p frame.

    Labels give no sizes, so the length is the reader's own estimate. The large frame matters: the
    reader halves it before searching, as it does a camera's, and would not halve the small photo alone.
    """
    frame = as_taken(photo)
    lengths = [max(card.box[2:]) for card in reader.read(frame).cards] or [max(frame.shape) / 3]
    height, width = frame.shape[:2]
    factor = min(1, SMALL_CARD / statistics.median(lengths), 1920 / width, 1080 / height)
    small = cv2.resize(frame, (int(width * factor), int(height * factor)), interpolation=cv2.INTER_AREA)
    rows, columns = 1080 - small.shape[0], 1920 - small.shape[1]
    borders = rows // 2, rows - rows // 2, columns // 2, columns - columns // 2
    return cv2.copyMakeBorder(small, *borders, cv2.BORDER_CONSTANT, value=cv2.mean(small))


def taught_trial(source: Path, load: Callable[[Photo], Frame] = as_taken, note: str = "") -> Trial:
    deck = Deck()
    for photo in photos(source):
        if photo.role == "reference":
            try:
                deck = deck.with_card(photo.cards[0], cut_card(load(photo)))
            except DeckError as error:
                print(f"not taught: {photo.source}/{photo.path.name}: {error.code}")
    scenes = halves([photo for photo in photos(source) if photo.role == "scene"])
    return Trial(f"{source.name}, taught{note}", TaughtReader(deck), scenes, load, deck)


def numbered_trial(source: Path) -> Trial:
    """Of labels such as `r_7`, only the numerals from 1 to 9 are to be found. Any other name is wrong."""
    scenes = [
        replace(photo, cards=tuple(label[2] for label in photo.cards if label[2:] in set("123456789")))
        for photo in photos(source)
        if photo.role == "scene"
    ]
    return Trial(f"{source.name}, numbered", NumberedReader(), halves(scenes), as_taken)


def all_trials(root: Path, pattern: str, small: bool) -> Iterator[Trial]:
    poker = PokerReader()
    for source in sources(root, pattern):
        if source.name.startswith("custom-"):
            yield taught_trial(source)
        if source.name == FANS:
            yield taught_trial(source, as_negative, " as negatives")
        if source.name == UNO:
            yield numbered_trial(source)
        if source.name.startswith("poker-"):
            name = source.name if source.name == DESIGNER_DECKS else "the other poker photos"
            yield Trial(name, poker, halves(photos(source)), as_taken)
            if small:
                yield Trial(f"{name}, small", poker, halves(photos(source)), partial(as_small, poker))


def withheld(deck: Deck, scenes: list[Photo], load: Callable[[Photo], Frame]) -> tuple[int, int]:
    """Of the cards in view whose label was withheld, how many got a name; and how many there were.

    Each fifth of the labels is left out in turn.
    """
    named = total = 0
    fit = fitted(deck, {})
    for fold in range(FOLDS):
        left_out = sorted(deck.labels)[fold::FOLDS]
        reader = TaughtReader(Deck(tuple(card for card in deck.cards if card.label not in left_out)), fit)
        for photo in scenes:
            if count := sum(label in left_out for label in photo.cards):
                result = score(photo.cards, reader.read(load(photo)))
                named, total = named + min(count, result.reported - result.right), total + count
    return named, total


def print_accuracy(options: argparse.Namespace) -> None:
    rows: dict[str, Score] = defaultdict(Score)
    notes = []
    for trial in all_trials(options.photos, options.only, options.small):
        for half in options.half:
            for photo in trial.scenes[half]:
                reading = trial.reader.read(trial.load(photo))
                rows[f"{trial.name}, {half}"] += score(photo.cards, reading)
                if options.mistakes and half == HALVES[0] and (wrong := mistakes(photo.cards, reading)):
                    print(f"{trial.name}, {photo.source}/{photo.path.name}: {wrong}")
            if trial.deck:
                named, total = withheld(trial.deck, trial.scenes[half], trial.load)
                notes.append(f"{trial.name}, {half}: {named}/{total} withheld cards named")
    print(table(dict(sorted(rows.items()))), "", *notes, "", sep="\n", flush=True)


def print_without_cards(root: Path, pattern: str, readers: dict[str, CardReader]) -> None:
    shots = [photo for source in sources(root, pattern) for photo in photos(source) if not photo.cards]
    for name, reader in readers.items() if shots else ():
        total = sum((score((), reader.read(as_taken(photo))) for photo in shots), Score())
        unsure = len(shots) - total.sure
        print(f"{name}, {len(shots)} pictures with no cards: {total.reported} reported, {unsure} unsure")


def box_cards() -> trials.Cards:
    """The simulator's deck, labelled by number and suit."""
    return {
        f"{card}/{suit}": box_card(card, suit)
        for card in range(1, 16)
        for suit in range(4 if card < 14 else 1)
    }


def box_deck() -> Deck:
    deck = Deck()
    for key, card in box_cards().items():
        deck = deck.with_card(key.split("/")[0], np.ascontiguousarray(card[..., :3]))
    return deck


def poker_cards() -> trials.Cards:
    faces = {rank + suit: poker_deck.card(rank, suit) for rank in RANKS for suit in SUITS}
    return {
        key: cv2.cvtColor(np.asarray(card.convert("RGBA")), cv2.COLOR_RGBA2BGRA)
        for key, card in faces.items()
    }


def print_fitting(deck: Deck) -> None:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "box.deck")
        path.write_bytes(deck.to_bytes())
        for what in (f"Fitting {len(deck.cards)} cards", "Opening the deck again"):
            started = time.process_time()
            open_reader(path)
            print(f"{what}: {time.process_time() - started:.2f} s of CPU")


def print_speed(deck: Deck) -> None:
    """The frame with a play added follows one that has all but the last three of its cards."""
    from benchmarks.baseline import Baseline

    jobs: dict[str, Callable[[], object]] = {"the YOLOv8n-shaped baseline": Baseline()}
    unclocked: dict[str, Callable[[], object]] = {}
    makers = {"poker": PokerReader, "taught": partial(TaughtReader, deck), "numbered": NumberedReader}
    numbered = {key: card for key, card in box_cards().items() if not key.startswith("15")}
    for name, make in makers.items():
        for layout in ("in a fan", "apart"):
            cards = poker_cards() if name == "poker" else numbered
            before, frame = (trials.twenty(cards, layout == "in a fan", count) for count in (17, 20))
            reader, incremental = make(), make(incremental=True)
            job = f"{name}, 20 cards {layout} ({len(reader.read(frame).cards)} read)"
            jobs[job] = partial(reader.read, frame)
            jobs[f"{job}, of which 3 are new"] = partial(incremental.read, frame)
            unclocked[f"{job}, of which 3 are new"] = partial(incremental.read, before)
    times = defaultdict(list)
    for _, name in zip(range(12 * len(jobs)), cycle(jobs)):
        unclocked.get(name, lambda: None)()
        started = time.process_time()
        jobs[name]()
        times[name].append(1000 * (time.process_time() - started))
    print(f"\n| 1080p, one thread, OpenCV {cv2.__version__} | median ms of CPU |\n|---|---|")
    for name, taken in times.items():
        print(f"| {name} | {statistics.median(taken):.0f} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("photos", type=Path, nargs="?", help="a folder of labelled sources, or one source")
    parser.add_argument(
        "--only", default="*", help="a pattern for the names of sources; speed is then skipped"
    )
    parser.add_argument("--half", choices=HALVES, nargs="+", default=HALVES)
    parser.add_argument("--small", action="store_true", help=f"also shrink poker cards to {SMALL_CARD} px")
    parser.add_argument("--mistakes", action="store_true", help="list those of the tuning half")
    options = parser.parse_args()
    if options.photos and not sources(options.photos):
        parser.error(f"{options.photos} holds no labels.json, and no folder with one")
    cv2.setNumThreads(1)
    deck = box_deck()
    readers = {"poker": PokerReader(), "taught": TaughtReader(deck), "numbered": NumberedReader()}
    readers["taught"].read(trials.twenty(box_cards(), fanned=False))
    print(
        f"Peak memory after one taught frame: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024} MB\n"
    )
    if options.photos:
        print_accuracy(options)
        print_without_cards(options.photos, options.only, readers)
    if options.only == "*":
        print_fitting(deck)
        print_speed(deck)


if __name__ == "__main__":
    main()
