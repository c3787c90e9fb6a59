"""The simulator's cards: a frame for each type, a title, a picture and small print. They are not the box's."""

import random
import textwrap
from functools import cache

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from companion.games.comet_race.rules.cards import EQUIPMENT
from companion.games.comet_race.wording.cards import card_effect, card_name
from companion.i18n import speaking
from vision.scenes.observations import Frame

WIDTH, LENGTH = 156, 218
_ZOOM = 3
_W, _L = WIDTH * _ZOOM, LENGTH * _ZOOM
_PAPER, _INK = (248, 244, 232), (40, 34, 52)


@cache
def card_face(card: str) -> Frame:
    """The six Abracadabras share a picture, and differ only in their number."""
    face = Image.new("RGBA", (_W, _L), (*_PAPER, 0))
    pen, luck = ImageDraw.Draw(face), random.Random(card.rstrip("123456"))
    pen.rounded_rectangle((0, 0, _W - 1, _L - 1), 26, _PAPER)
    pen.rounded_rectangle(
        (14, 14, _W - 15, _L - 15), 18, (236, 168, 60) if card in EQUIPMENT else (120, 96, 186)
    )
    pen.rounded_rectangle((34, 450, _W - 35, _L - 35), 12, _PAPER)
    picture = Image.new("RGB", (_W - 68, 330), _pastel(luck))
    brush = ImageDraw.Draw(picture)
    for size in range(130, 30, -11):
        colour = luck.randrange(256), luck.randrange(256), luck.randrange(256)
        circle = luck.uniform(60, picture.width - 60), luck.uniform(50, picture.height - 50), size
        brush.regular_polygon(circle, luck.choice((3, 4, 5, 6, 40)), luck.randrange(360), colour, _INK, 4)
    if card[-1].isdigit():
        brush.text((200, 165), card[-1], _PAPER, _font(240), "mm", stroke_width=9, stroke_fill=_INK)
    face.paste(picture, (34, 104))
    with speaking("en"):
        title, effect = card_name(card), textwrap.fill(card_effect(card), 30)
    pen.text((_W / 2, 60), title, _INK, _font(44), "mm", stroke_width=1, stroke_fill=_INK)
    pen.multiline_text((_W / 2, 535), effect, _INK, _font(25), "mm", align="center")
    small = cv2.resize(np.asarray(face), (WIDTH, LENGTH), interpolation=cv2.INTER_AREA)
    return cv2.cvtColor(small, cv2.COLOR_RGBA2BGRA)


def _pastel(luck: random.Random) -> tuple[int, int, int]:
    return luck.randrange(150, 256), luck.randrange(150, 256), luck.randrange(150, 256)


@cache
def _font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size)
