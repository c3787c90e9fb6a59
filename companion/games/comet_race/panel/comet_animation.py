"""A comet falls on a shop, in about a second."""

import math

from PIL import Image, ImageDraw

from companion.panel import font
from companion.panel.screen import HEIGHT, WIDTH

DURATION = 1.4
_IMPACT = 0.5
"""As a share of the duration."""
_GROUND = HEIGHT - font.ROW - 2
_SHOP = (36, _GROUND - 12)


def frame(age: float, shop: str) -> Image.Image:
    """The picture `age` seconds after the fall began. It leaves the keys' labels in sight."""
    image = Image.new("1", (WIDTH, _GROUND + 1))
    pen, share = ImageDraw.Draw(image), age / DURATION
    pen.line((0, _GROUND, WIDTH, _GROUND), 255)
    pen.point([(x * 37 % WIDTH, x * 23 % 30) for x in range(1, 14)], 255)
    if share < _IMPACT:
        _shop(pen)
        _comet(pen, share / _IMPACT)
    else:
        _burst(pen, (share - _IMPACT) / (1 - _IMPACT))
    name = font.fit(shop, WIDTH // 2 + 4)
    font.write(image, WIDTH - font.width(name), _GROUND - font.ROW - 1, name)
    return image


def _shop(pen: ImageDraw.ImageDraw) -> None:
    x, y = _SHOP
    pen.rectangle((x - 12, y - 4, x + 12, _GROUND), 0, 255)
    pen.polygon((x - 15, y - 4, x - 11, y - 11, x + 11, y - 11, x + 15, y - 4), 255)
    pen.rectangle((x - 8, y + 2, x - 3, _GROUND), 255)
    pen.rectangle((x + 2, y + 1, x + 8, y + 6), 255)


def _comet(pen: ImageDraw.ImageDraw, share: float) -> None:
    x, y = WIDTH + (_SHOP[0] + 8 - WIDTH) * share, (_SHOP[1] - 12) * share
    for offset, length in ((-4, 22), (0, 36), (4, 26)):
        pen.line((x, y + offset, x + length, y + offset / 2 - length * 0.3), 255)
    pen.ellipse((x - 5, y - 5, x + 5, y + 5), 255)


def _burst(pen: ImageDraw.ImageDraw, share: float) -> None:
    x, near, far = _SHOP[0], 6 + 26 * share, 16 + 24 * share
    for ray in range(1, 10):
        across, up = math.cos(math.pi * ray / 10), math.sin(math.pi * ray / 10)
        pen.line((x + near * across, _GROUND - near * up, x + far * across, _GROUND - far * up), 255, 2)
    rubble = ((-14, 0), (-9, 7), (-4, 3), (1, 9), (7, 2), (10, 5), (14, 0))
    pen.polygon([(x + across, _GROUND - up) for across, up in rubble], 255)
