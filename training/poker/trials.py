"""Renders a test from decks that no net was trained on, in the format that `benchmarks.cards` reads.

    python -m training.poker.trials WORK FOLDER

The decks are those of GNOME's card games that are lettered A, J, Q, K. Needs `apt-get`, `dpkg` and
`rsvg-convert`.
"""

import argparse
import json
import math
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator

from training.common import camera, clutter
from training.common.paint import lay, pick, placement, projected, resized, rounded_mask
from training.common.tables import table
from training.poker.materials import debian, rendered
from vision.poker.classifier import RANKS

# For each deck, the share of a card's width that must show for every index to be whole, and whether
# its jokers say in a corner what they are.
DECKS = {
    "anglo": (0.17, True),
    "anglo_modern": (0.17, True),
    "anglo_poker": (0.17, True),
    "atlasnye": (0.18, True),
    "bellot": (0.2, False),
    "dondorf": (0.2, False),
    "neoclassical": (0.19, True),
    "ornamental": (0.32, True),
    "plastic": (0.24, True),
    "simplistic": (0.19, True),
    "tango": (0.3, True),
    "tigullio": (0.17, True),
}
HEIGHT, WIDTH = 1080, 1920
_SHEET_SIDE = 13 * 220
_BACK = 54


def _cards(sheet_path: Path) -> list[np.ndarray]:
    """Four suits from ace to king, two jokers and a back, without the black rim that a screen needs."""
    sheet = rendered(sheet_path.read_bytes(), _SHEET_SIDE)
    height, width = sheet.shape[0] / 5, sheet.shape[1] / 13
    cards = []
    for row, column in (divmod(i, 13) for i in range(_BACK + 1)):
        left, top = round(column * width), round(row * height)
        card = sheet[top + 4 : top + int(height) - 4, left + 4 : left + int(width) - 4]
        cover = card[..., 3:] / 255
        card = (card[..., :3] * cover + 255 * (1 - cover)).astype(np.uint8)
        card[rounded_mask(card.shape[1], len(card), 0.075 * height) < 255] = np.median(card[3], 0)
        cards.append(cv2.copyMakeBorder(card, 4, 4, 4, 4, cv2.BORDER_REPLICATE))
    return cards


def _spread(rng: Generator, width: int, length: int, strip: float) -> list[np.ndarray]:
    """A fan or a row of up to 20, about the origin. Each matrix places a card's top left corner."""
    count, step = int(rng.integers(2, 21)), strip * width * rng.uniform(1.1, 1.6)
    step = min(step, 4.2 * length / count) if count * strip * width < 3.8 * length else step
    bend = pick(rng, (0, 1, 1)) * min(step / (length * rng.uniform(1.2, 4)), 1.9 / count)
    places = [placement(0, 0)]
    while len(places) < count and len(places) * step < 4.2 * length:
        places.append(places[-1] @ placement(step * rng.uniform(0.97, 1.15), rng.normal(0, 1.5), bend))
    origin = placement(0, 0, rng.uniform(0, 2 * math.pi)) @ placement(-width / 2, -length / 2)
    return [origin @ np.linalg.inv(places[len(places) // 2]) @ place for place in places]


def _apart(rng: Generator, width: int, length: int) -> list[np.ndarray]:
    cells = [(x, y) for x in (-2, -1, 0, 1, 2) for y in (-1, 0, 1)]
    centred = placement(-width / 2, -length / 2)
    return [
        placement(*np.multiply(cells[i], 1.22 * length), rng.uniform(0, 2 * math.pi)) @ centred
        for i in rng.permutation(len(cells))[: rng.integers(1, 13)]
    ]


def _scene(rng: Generator, deck: str, art: list[np.ndarray], apart: bool) -> tuple[bytes, list[str]]:
    """A 1080p frame with cards 150 to 260 px long, tilted by up to 35 degrees, and its labels."""
    strip, jokers = DECKS[deck]
    length, width = art[0].shape[:2]
    zoom = rng.uniform(150, 260) / length
    view = camera.viewpoint(rng, HEIGHT, WIDTH, 35) @ placement(0, 0, 0, zoom)
    picture = resized(table(rng, HEIGHT // 2, WIDTH // 2), WIDTH, HEIGHT)
    shadow = (*rng.normal(0, 0.7, 2), rng.uniform(0.6, 1.6), rng.uniform(0.25, 0.6))
    mask = rounded_mask(width, length, 0.045 * length)
    for _ in range(rng.integers(0, 4)):
        maker = pick(rng, (clutter.hand, clutter.phone, clutter.mug, None))
        thing = maker(rng, round(1.4 * length)) if maker else (art[_BACK], mask)
        side = pick(rng, (-1, 1)) * rng.uniform(3.2, 4) * length
        lay(picture, *thing, view @ placement(side, rng.normal(0, length), rng.uniform(0, 6.3)), shadow)
    labels = []
    places = _apart(rng, width, length) if apart else _spread(rng, width, length, strip)
    for number, place in zip(rng.permutation(52 + 2 * jokers), places, strict=False):
        corners = projected(view @ place, [(0, 0), (width, 0), (width, length), (0, length)])
        if ((corners > 0) & (corners < (WIDTH, HEIGHT))).all():
            soft = cv2.GaussianBlur(art[number], (0, 0), 0.35 / zoom)
            lay(picture, soft, mask, view @ place, shadow)
            labels.append(RANKS[number % 13] if number < 52 else "joker")
    return camera.jpeg(rng, camera.photographed(rng, picture, blur=1.0)), labels


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--pictures", type=int, default=18, help="of each deck; a third have cards apart")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    cv2.setNumThreads(1)
    rng = np.random.default_rng(arguments.seed)
    sheets = debian("gnome-cards-data", arguments.work.resolve() / "downloads") / "aisleriot/cards"
    for deck in DECKS:
        source = arguments.folder / f"poker-{deck}"
        source.mkdir(parents=True, exist_ok=True)
        art, images = _cards(sheets / f"{deck}.svgz"), []
        for number in range(arguments.pictures):
            layout, name = "overlap" if number % 3 else "apart", f"{number:03}.jpg"
            jpeg, cards = _scene(rng, deck, art, layout == "apart")
            (source / name).write_bytes(jpeg)
            images.append({"file": name, "role": "scene", "layout": layout, "cards": cards})
        (source / "labels.json").write_text(json.dumps({"images": images}), encoding="utf-8")


if __name__ == "__main__":
    main()
