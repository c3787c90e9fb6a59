"""Whole frames for measuring, made of decks that the net was not trained on."""

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from training.common.paint import filled, placement, rounded_mask
from training.taught import layouts, scenes

HEIGHT, WIDTH = 1080, 1920
_CLOTH = (70, 95, 60)
Cards = dict[str, np.ndarray]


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


def twenty(cards: Cards, fanned: bool, dealt_so_far: int = 20) -> np.ndarray:
    """A well-lit frame of twenty cards 190 px long, or the first of them, for timing."""
    rng, faces = np.random.default_rng(0), list(cards.values())
    aspect = faces[0].shape[1] / len(faces[0])
    places = [(1.3 * (n % 7 - 3), 1.6 * (n // 7 - 1)) for n in range(20)]
    apart = [layouts.upright(aspect) @ layouts.turn(0.6 * n) + place for n, place in enumerate(places)]
    layout = layouts.fan(rng, aspect, 20, 0.18, 0.05) if fanned else apart
    quads = scenes.placed(layout, placement(WIDTH / 2, HEIGHT / 2), 190, 0, (0, 0))
    dealt = [faces[n] for n in rng.permutation(len(faces))[:dealt_so_far]]
    picture = scenes.deal(rng, filled(HEIGHT, WIDTH, _CLOTH), dealt, quads[:dealt_so_far]).picture
    return cv2.add(cv2.GaussianBlur(picture, (0, 0), 0.7), rng.integers(0, 6, picture.shape, np.uint8))
