"""Draws labelled scenes of cards on tables.

python -m training.indices.scenes WORK --shards 0 16
"""

import argparse
import math
import pickle
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator

from training.common import camera, clutter
from training.common.paint import filled, lay, log_uniform, pick, placement, projected, resized
from training.indices.designs import BoxedDeck
from training.poker import materials as material_store
from training.poker.decks import Deck, Face
from training.poker.materials import Materials
from training.poker.strays import stray, table_top
from vision.poker.classifier import JOKER, UNREADABLE

SIDE = 448
SCENES_OF_A_DECK = 3
"""They follow one another in a shard."""
DECKS_OF_A_SHARD = 300

_POKER_SHARE = 0.36
_MIRROR = np.diag([-1, 1, 1])

INDEX = np.dtype(
    [
        ("pose", "f4", 4),  # x, y, then the vector from the top of the glyph to its bottom
        ("centre", "f4", 2),  # of its card
        ("kind", "i1"),  # the same for all copies of a card, in all the scenes of its deck
        ("text", "U2"),  # empty unless it is a numeral or a letter
        ("label", "i1"),  # this and the suit are for poker decks
        ("suit", "i1"),
        ("right", "?"),  # whether it is in the top right corner, as four-index decks have it
        ("visible", "f4"),
        ("suit_visible", "f4"),
        ("card", "u1"),
    ]
)
_GRID = np.stack(np.meshgrid(np.linspace(-0.44, 0.44, 7), np.linspace(-0.42, 0.42, 5)), -1).reshape(-1, 2)


@dataclass(frozen=True)
class Scene:
    jpeg: bytes
    faces_png: bytes
    """Where face-up cards show, at a quarter of the size."""
    size: float
    """The height of a rank glyph at the centre."""
    indices: np.ndarray
    poker: bool

    def picture(self) -> np.ndarray:
        return cv2.imdecode(np.frombuffer(self.jpeg, np.uint8), cv2.IMREAD_COLOR)

    def faces(self) -> np.ndarray:
        return cv2.imdecode(np.frombuffer(self.faces_png, np.uint8), cv2.IMREAD_GRAYSCALE)


def load(work: Path) -> list[Scene]:
    shards = sorted(work.glob("scenes-*.pickle"))
    return [Scene(**fields) for shard in shards for fields in pickle.loads(shard.read_bytes())]


def _fan(rng: Generator, deck: Deck | BoxedDeck) -> Iterator[np.ndarray]:
    """A fan, a row or a column, about the origin. Each matrix places a card's top left corner."""
    count = int(rng.integers(3, 15))
    step = deck.strip * (rng.uniform(0.95, 1.5) if rng.random() < 0.65 else rng.uniform(1.5, 3.5))
    kind = rng.random()
    slope = rng.normal(0, 0.2)
    bend = 0 if kind < 0.35 else pick(rng, (1, 1, 1, -0.5)) / (deck.length * log_uniform(rng, 0.75, 5))
    sloppy = rng.random() ** 2
    here, places = placement(0, 0), []
    for _ in range(count if bend == 0 else min(count, 2 + int(2.6 / abs(bend * step)))):
        places.append(
            here @ placement(0, rng.normal(0, 0.3 * sloppy) * deck.size, rng.normal(0, 0.04 * sloppy))
        )
        stride = step * math.exp(rng.normal(0.08, 0.25) * sloppy)
        if kind < 0.05:
            here = here @ placement(slope * stride, 1.7 * stride)
        else:
            here = here @ placement(stride, slope * stride * (1 if bend == 0 else 0.3), bend * stride)
    origin = np.linalg.inv(places[len(places) // 2])
    return (origin @ place for place in places)


def _heap(rng: Generator, deck: Deck | BoxedDeck) -> Iterator[np.ndarray]:
    reach, disorder = deck.length * rng.uniform(0.1, 0.6), pick(rng, (0.15, 0.5, 3))
    for _ in range(rng.integers(2, 8)):
        centred = placement(-deck.width / 2, -deck.length / 2)
        yield placement(*rng.normal(0, reach, 2), rng.normal(0, disorder)) @ centred


def _apart(rng: Generator, deck: Deck | BoxedDeck) -> Iterator[np.ndarray]:
    gap, disorder = deck.length * rng.uniform(0.01, 0.4), pick(rng, (0.02, 0.1, 0.5))
    for row in (-1, 0, 1):
        for column in (-2, -1, 0, 1):
            if rng.random() < 0.7:
                x, y = (column + 0.5) * (deck.width + gap), (row + 0.3) * (deck.length + gap)
                yield placement(x, y, rng.normal(0, disorder)) @ placement(-deck.width / 2, -deck.length / 2)


class _Stage:
    """A table as the camera sees it, and which card is on top at each pixel."""

    def __init__(self, rng: Generator, top: np.ndarray, size: float, zoom: float) -> None:
        self.picture = top
        self._shrink = min(1, 1.3 * zoom)
        self.owner = np.zeros(top.shape[:2], np.uint8)
        self._shadow = (
            *rng.normal(0, 0.05 * size, 2),
            rng.uniform(0.5, 0.6 + 0.07 * size),
            pick(rng, (0, rng.uniform(0, 0.2), rng.uniform(0.1, 0.65))),
        )
        self._cards: list[tuple[Face, int, np.ndarray]] = []

    def put(self, picture: np.ndarray, mask: np.ndarray, matrix: np.ndarray, owner: int = 0) -> None:
        if laid := lay(self.picture, picture, mask, matrix, self._shadow):
            region, cover = laid
            self.owner[region][cover > 127] = owner

    def put_card(self, face: Face, kind: int, mask: np.ndarray, matrix: np.ndarray) -> None:
        if face.face_up:
            self._cards.append((face, kind, matrix))
        length, width = mask.shape
        picture, mask = (
            resized(p, width * self._shrink, length * self._shrink) for p in (face.picture, mask)
        )
        enlarged = np.diag([width / mask.shape[1], length / len(mask), 1])
        matrix = matrix @ placement(-0.5, -0.5) @ enlarged @ placement(0.5, 0.5)
        self.put(picture, mask, matrix, len(self._cards) if face.face_up else 0)

    def indices(self) -> np.ndarray:
        rows = []
        for number, (face, kind, matrix) in enumerate(self._cards, 1):
            length, width = face.picture.shape[:2]
            # Indices are placed from the edges of pixels, and warps count from their centres.
            upright = matrix @ placement(-0.5, -0.5)
            centre = projected(upright, (width / 2, length / 2))
            for way in (upright, upright @ placement(width, length, math.pi))[: 1 + face.both_ends]:
                for index in face.indices:
                    at = np.array([index.x, index.y])
                    visible = self._share(number, projected(way, at + _GRID * (index.width, index.size)))
                    if visible > 0:
                        top, bottom = projected(way, at + np.outer((-0.5, 0.5), (0, index.size)))
                        suit_visible = self._share(
                            number, projected(way, index.suit_at + _GRID * 0.6 * index.size)
                        )
                        pose, right = (*(top + bottom) / 2, *(bottom - top)), index.x > width / 2
                        printed = kind, face.text, face.label, face.suit
                        rows.append((pose, centre, *printed, right, visible, suit_visible, number))
        return np.array(rows, INDEX)

    def _share(self, number: int, points: np.ndarray) -> float:
        points = np.rint(points).astype(int)
        x, y = points[((points >= 0) & (points < self.owner.shape[::-1])).all(1)].T
        return np.count_nonzero(self.owner[y, x] == number) / len(points)


class PokerDeck(Deck):
    """A poker design, cut down to a few ranks in every suit, a joker and a card with a strange index."""

    right_handed = False

    def __init__(self, rng: Generator, materials: Materials, size: float) -> None:
        super().__init__(rng, materials, size)
        self._cards = [(int(rank), suit) for rank in rng.permutation(JOKER)[:4] for suit in range(4)]
        self._cards += [(JOKER, 0), (JOKER, 1), (pick(rng, (JOKER, UNREADABLE)), 2)]
        self._faces: dict[int, Face] = {}
        self.kinds = len(self._cards)

    def card(self, kind: int) -> Face:
        if kind not in self._faces:
            self._faces[kind] = self.face(*self._cards[kind])
        return self._faces[kind]


def draw_deck(rng: Generator, materials: Materials) -> tuple[PokerDeck | BoxedDeck, list[Scene]]:
    """A new deck and its scenes, each with its own table, light and distance."""
    ranges = ((9, 20),) * 34 + ((20, 32),) * 5 + ((32, 60),)
    sizes = [log_uniform(rng, *pick(rng, ranges)) for _ in range(SCENES_OF_A_DECK)]
    # Cards are drawn larger than they are shown, so that their print does not sit on whole pixels.
    drawn = min(max(sizes) * rng.uniform(1.1, 1.45), 40)
    deck = (PokerDeck if rng.random() < _POKER_SHARE else BoxedDeck)(rng, materials, drawn)
    back = (deck if isinstance(deck, Deck) else Deck(rng, materials, 16)).back()
    back = Face(resized(back.picture, deck.width, deck.length))
    return deck, [_draw(rng, materials, deck, back, size) for size in sizes]


def _draw(
    rng: Generator, materials: Materials, deck: PokerDeck | BoxedDeck, back: Face, size: float
) -> Scene:
    zoom = size / deck.size
    # On a table as white as the cards, not even the outer edges of a fan show.
    white = filled(SIDE, SIDE, (rng.uniform(225, 255),) * 3)
    stage = _Stage(rng, white if rng.random() < 0.08 else table_top(rng, materials, SIDE), size, zoom)
    view = camera.viewpoint(rng, SIDE, SIDE, 42 if rng.random() < 0.8 else 64)

    def anywhere(reach: float, scale: float = 1) -> np.ndarray:
        return view @ placement(*rng.uniform(-reach, reach, 2) * SIDE, rng.uniform(0, 2 * math.pi), scale)

    def scatter(count: int, thing: clutter.Cutout | None = None) -> None:
        for _ in range(count):
            picture, mask = thing or stray(rng, materials, deck.length * zoom)
            stage.put(picture, mask, anywhere(0.5) @ placement(-mask.shape[1] / 2, -mask.shape[0] / 2))

    groups = pick(rng, (1, 2, 2, 3)) + (deck.length * zoom < 130) if rng.random() < 0.95 else 0
    scatter(pick(rng, (0, 0, 1, 2, 3, 5)) + 4 * (groups == 0))
    for group in range(groups):
        layout = _apart if group == 0 and rng.random() < 0.3 else pick(rng, (_fan, _fan, _heap))
        origin = anywhere(0.33, zoom)
        backs = pick(rng, (0,) * 12 + (0.15, 0.15, 1))
        for place in layout(rng, deck):
            if deck.right_handed:
                place = _MIRROR @ place @ placement(deck.width, 0) @ _MIRROR
            middle = projected(origin @ place, (deck.width / 2, deck.length / 2))
            if np.abs(middle - SIDE / 2).max() < SIDE / 2 + 0.35 * deck.length * zoom:
                kind = int(rng.integers(deck.kinds))
                stage.put_card(
                    back if rng.random() < backs else deck.card(kind), kind, deck.mask, origin @ place
                )
        if layout is _apart and rng.random() < 0.6:
            break
    if rng.random() < 0.2:
        size_of_hand = min(round(1.5 * deck.length * zoom), 400)
        scatter(1, pick(rng, (clutter.hand(rng, size_of_hand), clutter.cable(rng, 400), None)))

    picture = camera.photographed(rng, stage.picture, blur=min(0.085 * size, 3))
    faces = resized(cv2.compare(stage.owner, 0, cv2.CMP_GT), SIDE / 4, SIDE / 4)
    faces_png = cv2.imencode(".png", faces)[1].tobytes()
    return Scene(camera.jpeg(rng, picture), faces_png, size, stage.indices(), isinstance(deck, PokerDeck))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path)
    parser.add_argument("--shards", type=int, nargs=2, default=(0, 16), help="a range; each is its own seed")
    parser.add_argument("--decks", type=int, default=DECKS_OF_A_SHARD, help="in each shard")
    arguments = parser.parse_args()
    cv2.setNumThreads(1)
    materials = material_store.load(arguments.work)
    for shard in range(*arguments.shards):
        rng = np.random.default_rng(shard)
        scenes = [vars(scene) for _ in range(arguments.decks) for scene in draw_deck(rng, materials)[1]]
        (arguments.work / f"scenes-{shard:03}.pickle").write_bytes(pickle.dumps(scenes))
        print(f"shard {shard}: {sum(len(scene['indices']) for scene in scenes)} indices", flush=True)


if __name__ == "__main__":
    main()
