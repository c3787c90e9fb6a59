"""Whole frames for measuring, made of decks that the net was not trained on."""

import subprocess
from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from training.board.store import decoded
from training.common import tables
from training.common.camera import jpeg, photographed, viewpoint
from training.common.paint import filled, pick, placement, resized, rounded_mask
from training.taught import layouts, scenes

HEIGHT, WIDTH = 1080, 1920
RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"]
_CLOTH = (70, 95, 60)
Cards = dict[str, np.ndarray]


def sheet_cards(path: Path) -> Cards:
    """The 52 faces in an AisleRiot card sheet. Needs the program `rsvg-convert`."""
    png = subprocess.run(["rsvg-convert", "--height=1800", path], check=True, capture_output=True).stdout
    sheet = cv2.imdecode(np.frombuffer(png, np.uint8), cv2.IMREAD_UNCHANGED)

    def card(row: int, column: int) -> np.ndarray:
        cell = np.array_split(np.array_split(sheet, 5)[row], 13, axis=1)[column]
        x, y, width, height = cv2.boundingRect(np.uint8(cell[..., 3] > 200))
        return cell[y : y + height, x : x + width].copy()

    return {rank + suit: card(row, n) for row, suit in enumerate("CDHS") for n, rank in enumerate(RANKS)}


def event_cards(count: int) -> Cards:
    """Text under one of eight pictures, in Pillow's own font. Many differ in one word or one digit."""
    cards = {}
    for number in range(count):
        verb, steps, kind = ("Move", "Lose", "Take")[number // 8 % 3], 2 + number // 24, number % 8
        rng, card = np.random.default_rng(kind), Image.new("RGBA", (260, 380), (244, 240, 228))
        pen = ImageDraw.Draw(card)
        pen.rectangle((12, 12, 247, 200), (20, 30, 70))
        for x, y, radius in rng.uniform((55, 55, 8), (205, 160, 40), (7, 3)):
            pen.ellipse(
                (x - radius, y - radius, x + radius, y + radius), tuple(rng.integers(70, 256, 3).tolist())
            )
        pen.text((130, 240), f"{verb} {steps}", (25, 25, 25), ImageFont.load_default(36), "mm")
        pen.text(
            (130, 310), "Play this at once,\nthen discard it.", (60, 60, 60), ImageFont.load_default(20), "mm"
        )
        card.putalpha(Image.fromarray(rounded_mask(260, 380, 16)))
        cards[f"{kind} {verb} {steps}"] = cv2.cvtColor(np.asarray(card), cv2.COLOR_RGBA2BGRA)
    return cards


def teaching_picture(rng: np.random.Generator, card: np.ndarray) -> np.ndarray:
    """One card on a table, a little askew, in good light."""
    layout = [layouts.upright(card.shape[1] / len(card))]
    quads = scenes.placed(
        layout, viewpoint(rng, 480, 480, 12), rng.uniform(220, 340), rng.normal(0, 0.1), (0, 0)
    )
    table = filled(480, 480, _CLOTH)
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


def twenty(cards: Cards, fanned: bool) -> np.ndarray:
    """A well-lit frame of twenty cards 190 px long, for timing."""
    rng, faces = np.random.default_rng(0), list(cards.values())
    aspect = faces[0].shape[1] / len(faces[0])
    places = [(1.3 * (n % 7 - 3), 1.6 * (n // 7 - 1)) for n in range(20)]
    apart = [layouts.upright(aspect) @ layouts.turn(0.6 * n) + place for n, place in enumerate(places)]
    layout = layouts.fan(rng, aspect, 20, 0.18, 0.05) if fanned else apart
    quads = scenes.placed(layout, placement(WIDTH / 2, HEIGHT / 2), 190, 0, (0, 0))
    dealt = [faces[n] for n in rng.permutation(len(faces))[:20]]
    picture = scenes.deal(rng, filled(HEIGHT, WIDTH, _CLOTH), dealt, quads).picture
    return cv2.add(cv2.GaussianBlur(picture, (0, 0), 0.7), rng.integers(0, 6, picture.shape, np.uint8))


def _fitted(rng: np.random.Generator, layout: list[np.ndarray]) -> np.ndarray:
    while True:
        view = viewpoint(rng, HEIGHT, WIDTH, 30)
        quads = scenes.placed(
            layout, view, rng.uniform(150, 240), rng.uniform(0, 2 * np.pi), rng.normal(0, 90, 2)
        )
        if (quads > 5).all() and (quads < (WIDTH - 5, HEIGHT - 5)).all():
            return quads


def _stored(rng: np.random.Generator, picture: np.ndarray) -> np.ndarray:
    return decoded(jpeg(rng, picture))
