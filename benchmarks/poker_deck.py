"""A plain poker deck for timing and for tests, lettered in Pillow's own font, which no net was trained on."""

import math

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from vision.scenes.observations import Frame

WIDTH, LENGTH = 250, 350
RED, BLACK, PAPER = (200, 25, 35), (25, 25, 30), (246, 244, 238)


def _pip(draw: ImageDraw.ImageDraw, suit: str, x: float, y: float, r: float, ink: tuple) -> None:
    def polygon(*points: tuple[float, float]) -> None:
        draw.polygon([(x + r * dx, y + r * dy) for dx, dy in points], ink)

    def disc(dx: float, dy: float, radius: float) -> None:
        draw.circle((x + r * dx, y + r * dy), r * radius, ink)

    if suit == "diamonds":
        polygon((0, -1), (0.75, 0), (0, 1), (-0.75, 0))
    elif suit == "clubs":
        for dx, dy in ((0, -0.55), (-0.5, 0.17), (0.5, 0.17)):
            disc(dx, dy, 0.43)
        polygon((0, -0.3), (0.25, 1), (-0.25, 1))
    else:
        lobes, tip = (-0.5, 1) if suit == "hearts" else (0.27, -1)
        for dx in (-0.42, 0.42):
            disc(dx, lobes, 0.45)
        polygon((-0.8, lobes + 0.22 * tip), (0, lobes), (0.8, lobes + 0.22 * tip), (0, tip))
        if suit == "spades":
            polygon((0, 0.2), (0.25, 1), (-0.25, 1))


def _blank() -> Image.Image:
    image = Image.new("RGBA", (WIDTH, LENGTH), (*PAPER, 0))
    ImageDraw.Draw(image).rounded_rectangle((0, 0, WIDTH - 1, LENGTH - 1), 14, PAPER, (150, 150, 150), 2)
    return image


def card(face: str, suit: str, four_index: bool = False) -> Image.Image:
    """A joker's suit is `red` or `black`. An empty `face` leaves the corners bare."""
    image, ink = _blank(), RED if suit in ("diamonds", "hearts", "red") else BLACK
    for _ in range(2):
        draw = ImageDraw.Draw(image)
        for x in (24, WIDTH - 24)[: 1 + four_index]:
            if face == "joker":
                for row, letter in enumerate("JOKER"):
                    draw.text(
                        (x, 28 + 26 * row), letter, ink, ImageFont.load_default(28), "mm", stroke_width=1
                    )
            elif face:
                font = ImageFont.load_default(34 if face == "10" else 44)
                draw.text((x, 34), face, ink, font, "mm", stroke_width=1)
                _pip(draw, suit, x, 72, 14, ink)
        if face == "joker":
            draw.regular_polygon((WIDTH / 2, LENGTH / 2, 60), 3, fill=ink)
        else:
            for x in (80, WIDTH - 80):
                _pip(draw, suit, x, 90, 28, ink)
        image = image.rotate(180)
    return image


def back() -> Image.Image:
    image = _blank()
    draw = ImageDraw.Draw(image)
    draw.rectangle((15, 15, WIDTH - 16, LENGTH - 16), (30, 60, 150))
    for x in range(35, WIDTH - 20, 20):
        for y in range(35, LENGTH - 20, 20):
            draw.regular_polygon((x, y, 9), 4, 45, outline=PAPER, width=2)
    return image


def felt(width: int = 1920, height: int = 1080) -> Frame:
    grain = np.random.default_rng(0).integers(0, 12, (height, width, 1), np.uint8)
    return grain + np.array([60, 105, 35], np.uint8)


def put(
    frame: Frame, image: Image.Image, x: float, y: float, degrees: float = 0, length: float = 190
) -> None:
    """Lays a card with its centre at (x, y), turned clockwise."""
    scale = length / LENGTH
    small = image.resize((round(WIDTH * scale), round(length)), Image.Resampling.LANCZOS)
    turned = small.rotate(-degrees, Image.Resampling.BICUBIC, expand=True)
    table = Image.fromarray(cv2.cvtColor(frame, cv2.COLOR_BGR2RGB))
    table.paste(turned, (round(x - turned.width / 2), round(y - turned.height / 2)), turned)
    frame[:] = cv2.cvtColor(np.asarray(table), cv2.COLOR_RGB2BGR)


def fan(
    frame: Frame, images: list[Image.Image], x: float, y: float, degrees: float = 0, length: float = 190
) -> None:
    """Spreads cards along an arc about (x, y), each showing little more than its index."""
    radius = 2.2 * length
    step = 0.15 * length / (radius + 0.4 * length)
    middle = math.radians(degrees)
    for i, image in enumerate(images):
        angle = middle + (i - (len(images) - 1) / 2) * step
        dx, dy = math.sin(angle) - math.sin(middle), math.cos(middle) - math.cos(angle)
        put(frame, image, x + radius * dx, y + radius * dy, math.degrees(angle), length)
