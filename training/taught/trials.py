"""Whole frames for measuring, made of published decks that no net was trained on."""

import subprocess
from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np

from training.common import tables
from training.common.camera import jpeg, photographed, viewpoint
from training.common.paint import pick, resized
from training.taught import layouts, scenes

HEIGHT, WIDTH = 1080, 1920
RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"]
Cards = dict[str, np.ndarray]


def sheet_cards(path: Path) -> tuple[Cards, np.ndarray]:
    """The 52 faces and the back in an AisleRiot card sheet. Needs the program `rsvg-convert`."""
    png = subprocess.run(["rsvg-convert", "--height=1800", path], check=True, capture_output=True).stdout
    sheet = cv2.imdecode(np.frombuffer(png, np.uint8), cv2.IMREAD_UNCHANGED)

    def card(row: int, column: int) -> np.ndarray:
        cell = np.array_split(np.array_split(sheet, 5)[row], 13, axis=1)[column]
        x, y, width, height = cv2.boundingRect(np.uint8(cell[..., 3] > 200))
        return cell[y : y + height, x : x + width].copy()

    faces = {rank + suit: card(row, n) for row, suit in enumerate("CDHS") for n, rank in enumerate(RANKS)}
    return faces, card(4, 2)


def teaching_picture(rng: np.random.Generator, card: np.ndarray) -> np.ndarray:
    """One card on a table, a little askew, in good light."""
    layout = [layouts.upright(card.shape[1] / len(card))]
    quads = scenes.placed(
        layout, viewpoint(rng, 480, 480, 12), rng.uniform(220, 340), rng.normal(0, 0.1), (0, 0)
    )
    table = np.full((480, 480, 3), (70, 95, 60), np.uint8)
    picture = cv2.GaussianBlur(scenes.deal(rng, table, [card], quads).picture, (0, 0), 0.7)
    return _stored(rng, cv2.multiply(picture, (*rng.uniform(0.8, 1, 3), 0)))


def frames(
    rng: np.random.Generator, cards: Cards, fanned: bool, count: int
) -> Iterator[tuple[np.ndarray, list[str]]]:
    """Frames and their labels, with cards 150 to 240 px long and the camera tilted by up to 30 degrees.

    A fan or row has 2 to 20 cards, each showing 0.15 to 0.22 of a card's length at its index.
    """
    labels, aspect = list(cards), np.median([card.shape[1] / len(card) for card in cards.values()])
    for _ in range(count):
        dealt = [labels[n] for n in rng.permutation(len(labels))[: rng.integers(2, 21 if fanned else 13)]]
        if fanned:
            step = rng.uniform(0.15, 0.22)
            bend = pick(rng, [0, 0, 0.03, 0.06, 0.1, 0.16])
            layout = layouts.fan(rng, aspect, len(dealt), step, min(bend, 2.2 / len(dealt)))
        else:
            layout = layouts.apart(rng, aspect, len(dealt))
        quads = _fitted(rng, layout)
        table = resized(tables.table(rng, HEIGHT // 2, WIDTH // 2), WIDTH, HEIGHT)
        scene = scenes.deal(rng, table, [cards[label] for label in dealt], quads)
        yield _stored(rng, photographed(rng, scene.picture, 1.1)), dealt


def _fitted(rng: np.random.Generator, layout: list[np.ndarray]) -> np.ndarray:
    while True:
        view = viewpoint(rng, HEIGHT, WIDTH, 30)
        quads = scenes.placed(
            layout, view, rng.uniform(150, 240), rng.uniform(0, 2 * np.pi), rng.normal(0, 90, 2)
        )
        if (quads > 5).all() and (quads < (WIDTH - 5, HEIGHT - 5)).all():
            return quads


def _stored(rng: np.random.Generator, picture: np.ndarray) -> np.ndarray:
    return cv2.imdecode(np.frombuffer(jpeg(rng, picture), np.uint8), cv2.IMREAD_COLOR)
