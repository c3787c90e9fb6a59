"""The simulator's two decks. Their lettering is Pillow's own font, which no net was trained on."""

import math
import random
from functools import cache

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from vision.scenes.observations import Frame

CARD_WIDTH, CARD_LENGTH = 130, 190
_KING, _RED_JOKER = 13, 15
"""Cards are numbered from the ace, 1, to the king, and then come the black joker and the red."""
_POKER_INDICES = ("A", *map(str, range(2, 11)), "J", "Q", "K")
_BOX_INDICES = (*map(str, range(1, 13)), "H", "P", "C")
_ZOOM = 4
_W, _H = CARD_WIDTH * _ZOOM, CARD_LENGTH * _ZOOM
_RED, _BLACK, _PAPER = (196, 28, 40), (24, 24, 30), (250, 248, 240)
_BOX_INKS = ((20, 120, 70), (35, 35, 45), (30, 80, 170), (190, 35, 40))
_BEAST_INKS = ((120, 60, 150), (205, 110, 20))

# How far down the card each pip is. The upper half's pips are mirrored into the lower.
_SIDE_PIPS: dict[int, tuple[float, ...]] = dict.fromkeys(range(4, 9), (0.0,)) | dict.fromkeys(
    (9, 10), (0.0, 1 / 3)
)
_MIDDLE_PIPS = {2: (0.0,), 3: (0.0,), 8: (0.25,), 10: (1 / 6,)}
_WAIST = ((170.0, 0.5), (_W - 170.0, 0.5))
_UNMIRRORED_PIPS = {6: _WAIST, 7: (*_WAIST, (_W / 2, 0.25)), 8: _WAIST} | dict.fromkeys(
    (1, 3, 5, 9), ((_W / 2, 0.5),)
)

Colour = tuple[int, int, int]
Pen = ImageDraw.ImageDraw


def _letter(pen: Pen, x: float, y: float, text: str, size: float, ink: Colour) -> None:
    font = ImageFont.load_default(round(size))
    step = 0.46 * size
    for index, sign in enumerate(text):
        across = x + step * (index - (len(text) - 1) / 2)
        pen.text((across, y), sign, ink, font, "mm", stroke_width=round(size / 40), stroke_fill=ink)


def _star(
    x: float, y: float, radius: float, points: int, depth: float, turn: float = 0.0
) -> list[tuple[float, float]]:
    angles = (turn + math.pi * step / points for step in range(2 * points))
    return [
        (
            x + radius * (depth if step % 2 else 1) * math.sin(angle),
            y - radius * (depth if step % 2 else 1) * math.cos(angle),
        )
        for step, angle in enumerate(angles)
    ]


def _pip(pen: Pen, x: float, y: float, radius: float, suit: int) -> None:
    """Suits are clubs, diamonds, hearts and spades."""
    ink = _RED if suit in (1, 2) else _BLACK
    if suit == 1:
        pen.polygon([(x, y - radius), (x + 0.75 * radius, y), (x, y + radius), (x - 0.75 * radius, y)], ink)
    elif suit == 0:
        for dx, dy in ((0, -0.52), (-0.48, 0.15), (0.48, 0.15)):
            pen.circle((x + dx * radius, y + dy * radius), 0.44 * radius, ink)
    else:
        up = 1 if suit == 2 else -0.85
        turns = np.linspace(0, 2 * math.pi, 40)
        heights = 13 * np.cos(turns) - 5 * np.cos(2 * turns) - 2 * np.cos(3 * turns) - np.cos(4 * turns) + 2
        outline = zip(
            x + 0.9 * radius * np.sin(turns) ** 3,
            y - up * radius * heights / 15 - (suit == 3) * radius / 7,
            strict=True,
        )
        pen.polygon(list(outline), ink)
    if suit in (0, 3):
        pen.polygon(
            [(x, y - 0.2 * radius), (x + 0.3 * radius, y + radius), (x - 0.3 * radius, y + radius)], ink
        )


def _picture(pen: Pen, seed: int, box: tuple[float, float, float, float], inks: list[Colour]) -> None:
    """A figure made of stars, always the same for one seed."""
    chance = random.Random(seed)
    left, top, right, bottom = box
    for layer in range(9):
        radius = (right - left) * (0.42 - 0.035 * layer)
        x, y = chance.uniform(left + radius, right - radius), chance.uniform(top + radius, bottom - radius)
        shape = _star(x, y, radius, chance.randint(3, 9), chance.uniform(0.4, 0.95), chance.uniform(0, 6))
        pen.polygon(shape, inks[(layer + seed) % len(inks)], _BLACK, 3)


def _finished(half: Image.Image, once: Image.Image | None = None) -> Frame:
    """Prints `half` a second time upside down, on paper with round corners."""
    card = Image.new("RGBA", (_W, _H), (*_PAPER, 0))
    ImageDraw.Draw(card).rounded_rectangle((0, 0, _W - 1, _H - 1), 34, _PAPER, (170, 168, 160), 3)
    card.alpha_composite(half)
    card.alpha_composite(half.rotate(180))
    if once:
        card.alpha_composite(once)
    small = cv2.resize(np.asarray(card), (CARD_WIDTH, CARD_LENGTH), interpolation=cv2.INTER_AREA)
    return cv2.cvtColor(small, cv2.COLOR_RGBA2BGRA)


@cache
def poker_card(card: int, suit: int) -> Frame:
    half = Image.new("RGBA", (_W, _H))
    pen = ImageDraw.Draw(half)
    if card > _KING:
        ink = _RED if card == _RED_JOKER else _BLACK
        for line, sign in enumerate("JOKER"):
            _letter(pen, 52, 56 + 56 * line, sign, 66, ink)
        _picture(
            pen,
            card,
            (110, 130, _W - 110, _H / 2 + 90),
            [ink, (225, 190, 60) if card == _RED_JOKER else (150, 150, 150)],
        )
        return _finished(half)
    _letter(pen, 58, 70, _POKER_INDICES[card - 1], 100, _RED if suit in (1, 2) else _BLACK)
    _pip(pen, 58, 152, 31, suit)
    if card > 10:
        pen.rectangle((112, 100, _W - 112, _H - 100), outline=(40, 60, 140), width=4)
        _picture(
            pen,
            card * 4 + suit,
            (116, 104, _W - 116, _H / 2 + 40),
            [_RED, (225, 190, 60), (40, 60, 140), _PAPER],
        )
        return _finished(half)
    for x, rows in ((170.0, _SIDE_PIPS), (_W - 170.0, _SIDE_PIPS), (_W / 2, _MIDDLE_PIPS)):
        for row in rows.get(card, ()):
            _pip(pen, x, 150 + row * (_H - 300), 50, suit)
    once = Image.new("RGBA", (_W, _H))
    for x, row in _UNMIRRORED_PIPS.get(card, ()):
        _pip(ImageDraw.Draw(once), x, 150 + row * (_H - 300), 50, suit)
    return _finished(half, once)


@cache
def box_card(card: int, suit: int) -> Frame:
    """Our own design, in the manner of a picture deck: a tinted face, a badge, and a figure for each number."""
    ink: Colour = _BOX_INKS[suit] if card <= _KING else _BEAST_INKS[card - _KING - 1]
    red, green, blue = (round(0.25 * part + 185) for part in ink)
    half = Image.new("RGBA", (_W, _H))
    pen = ImageDraw.Draw(half)
    pen.rounded_rectangle(
        (16, 16, _W - 17, _H / 2), 24, (red, green, blue), corners=(True, True, False, False)
    )
    pen.rounded_rectangle((16, 16, 116, 200), 24, ink)
    _letter(pen, 66, 72, _BOX_INDICES[card - 1], 92, _PAPER)
    pen.polygon(_star(66, 156, 30, 3 + suit, 0.55), (240, 205, 90))
    _picture(pen, 100 + card, (124, 40, _W - 40, _H / 2), [ink, (240, 205, 90), _PAPER, (90, 160, 170)])
    return _finished(half)


@cache
def card_back(design: int) -> Frame:
    """A lattice in one ink, inside a white border."""
    ink = _BOX_INKS[design % len(_BOX_INKS)]
    half = Image.new("RGBA", (_W, _H))
    pen = ImageDraw.Draw(half)
    pen.rectangle((30, 30, _W - 31, _H / 2), ink)
    for y in range(80, _H // 2 + 1, 60):
        for x in range(80, _W - 60, 60):
            pen.polygon(_star(x, y, 26, 4, 0.4), _PAPER)
    return _finished(half)


@cache
def score_pad() -> Frame:
    """A sheet with three columns of pencilled numbers."""
    sheet = Image.new("RGBA", (200, 280), _PAPER)
    pen = ImageDraw.Draw(sheet)
    for row, numbers in enumerate(
        (("A", "B", "C"), ("40", "10", "5"), ("20", "85", "35"), ("90", "65", "70"))
    ):
        pen.line((8, 48 + 44 * row, 192, 48 + 44 * row), (150, 170, 210))
        for column, number in enumerate(numbers):
            _letter(pen, 38 + 62 * column, 30 + 44 * row, number, 26, (70, 70, 80))
    return cv2.cvtColor(np.asarray(sheet), cv2.COLOR_RGBA2BGRA)
